import { minIndex } from 'd3-array';
import { Tinypool } from 'tinypool';
import { siblingModule } from '../../common/paths.ts';
import type { FitOrder, FitOutcome } from './fit.ts';

/** One fit a thread. The events and features are in shared memory, so an order is cheap to send. */
export class FitPool {
  readonly #pool: Tinypool;
  readonly #signal: AbortSignal;
  readonly #waiting: { turn: number; start(): void }[] = [];
  readonly #onAbort = (): void => void this.#stop();
  #idle: number;

  constructor(threads: number, signal: AbortSignal) {
    const filename = siblingModule(import.meta.url, './fit.worker').href;
    this.#pool = new Tinypool({ filename, minThreads: 0, maxThreads: threads, idleTimeout: 60_000 });
    this.#signal = signal;
    this.#idle = threads;
    signal.addEventListener('abort', this.#onAbort);
  }

  /** Fits under way fail, and those waiting never start. */
  #stop(): Promise<void> {
    this.#waiting.length = 0;
    this.#idle = 0;
    return this.#pool.destroy();
  }

  /** Of the waiting orders, the one with the lowest `turn` gets the next free thread. */
  async fit(order: FitOrder, turn = 0): Promise<FitOutcome> {
    this.#signal.throwIfAborted();
    if (this.#idle > 0) this.#idle--;
    else await new Promise<void>((start) => this.#waiting.push({ turn, start }));
    this.#signal.throwIfAborted();
    const outcome = (await this.#pool.run(order)) as FitOutcome;
    const [next] = this.#waiting.splice(
      minIndex(this.#waiting, (waiting) => waiting.turn),
      1,
    );
    if (next) next.start();
    else this.#idle++;
    return outcome;
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#signal.removeEventListener('abort', this.#onAbort);
    await this.#stop();
  }
}
