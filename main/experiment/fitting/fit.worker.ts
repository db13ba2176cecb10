import { Tinypool, type Transferable } from 'tinypool';
import { type FitOrder, fitNow } from './fit.ts';

/** Weights can take hundreds of megabytes, so they are handed over and not copied. */
export default function fitInThread(order: FitOrder) {
  const outcome = fitNow(order);
  const parcel = { [Tinypool.transferableSymbol]: [outcome.weights.buffer], [Tinypool.valueSymbol]: outcome };
  return Tinypool.move(parcel as unknown as Transferable);
}
