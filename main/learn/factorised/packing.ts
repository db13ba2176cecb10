import { type Dataset, rowCount, rowsOf, type Side, type SparseRows } from '../dataset.ts';
import type { Kernel } from '../kernel/kernel.ts';
import { blockBytes, fieldsOn, SIDES } from './layout.ts';
import type { Weights } from './weights.ts';

/** Bytes of a packed entry and a packed row; see kernel/assembly/memory.ts. */
export const ENTRY = 8;
export const ROW = 16;

interface Source extends SparseRows {
  places: Uint32Array;
  /** The address of the block at place 0, which does not exist. */
  base: number;
  stride: number;
}

/** Writes one side's records into the kernel's memory. The word before a record is its squared length. */
class RecordWriter {
  readonly #kernel: Kernel;
  readonly #fields: Source[][];
  readonly #sources: Source[];

  constructor({ kernel, layout, addresses }: Weights, data: Dataset, side: Side) {
    this.#kernel = kernel;
    this.#fields = fieldsOn(layout, side).map((field) =>
      layout.groups.flatMap((known, index) => {
        const group = data.groups.find(({ name }) => name === known.name);
        if (!group || known.side !== side || known.field !== field) return [];
        const { starts, features, values } = group;
        const stride = blockBytes(layout, known);
        return [{ starts, features, values, places: known.places, base: addresses[index] - stride, stride }];
      }),
    );
    this.#sources = this.#fields.flat();
  }

  get hasFeatures(): boolean {
    return this.#sources.length > 0;
  }

  write(row: number): number {
    const kernel = this.#kernel;
    const fields = this.#fields;
    const sources = this.#sources;
    let most = 0;
    for (let at = 0; at < sources.length; at++) most += sources[at].starts[row + 1] - sources[at].starts[row];
    const record = (kernel.allocate(4 * (fields.length + 2) + ENTRY * most, 4) >>> 2) + 1;
    const { words, floats } = kernel;
    let next = record + fields.length + 1;
    let squaredLength = 0;
    for (let field = 0; field < fields.length; field++) {
      words[record + field] = 4 * next;
      for (let at = 0; at < fields[field].length; at++) {
        const { starts, features, values, places, base, stride } = fields[field][at];
        for (let entry = starts[row], end = starts[row + 1]; entry < end; entry++) {
          const feature = features[entry];
          const place = feature < places.length ? places[feature] : 0;
          if (place === 0) continue;
          const value = values[entry];
          words[next++] = base + place * stride;
          floats[next++] = value;
          squaredLength += value * value;
        }
      }
    }
    words[record + fields.length] = kernel.top = 4 * next;
    floats[record - 1] = squaredLength;
    return 4 * record;
  }
}

/** What multiplies a row's values. */
export function scaleOf(normalise: boolean, squaredLength: number): number {
  return normalise && squaredLength > 0 ? 1 / Math.sqrt(squaredLength) : 1;
}

/** Packs events as rows for the kernel, each reader and tweet once, and gives the first row's address. */
export function packRows(weights: Weights, data: Dataset, events: Uint32Array): number {
  const { kernel, layout, settings } = weights;
  const rows = kernel.allocate(ROW * events.length) >>> 2;
  const squaredLengths = new Float32Array(events.length);
  for (const [sideIndex, side] of SIDES.entries()) {
    if (fieldsOn(layout, side).length === 0) continue;
    const writer = new RecordWriter(weights, data, side);
    const isShared = side !== 'event' && writer.hasFeatures;
    const written = new Uint32Array(isShared ? rowCount(data, side) : 0);
    const own = rowsOf(data.events, side, events);
    for (let index = 0; index < events.length; index++) {
      const row = own[index];
      const record = isShared ? (written[row] ||= writer.write(row)) : writer.write(row);
      kernel.words[rows + 4 * index + sideIndex] = record;
      squaredLengths[index] += kernel.floats[(record >>> 2) - 1];
    }
  }
  for (let index = 0; index < events.length; index++) {
    kernel.floats[rows + 4 * index + 3] = scaleOf(settings.normalise, squaredLengths[index]);
  }
  return 4 * rows;
}

/** Gives packed rows their labels, which only training may see. */
export function labelRows(kernel: Kernel, rows: number, labels: Uint8Array, events: Uint32Array): void {
  for (let index = 0; index < events.length; index++) {
    if (!labels[events[index]]) kernel.floats[(rows >>> 2) + 4 * index + 3] *= -1;
  }
}

const BATCH = 2 ** 16;

/** Packs events a batch at a time, and frees each batch, with whatever `use` allocated, afterwards. */
export function inBatches(
  weights: Weights,
  data: Dataset,
  events: Uint32Array,
  use: (rows: number, first: number, count: number) => void,
): void {
  for (let first = 0; first < events.length; first += BATCH) {
    const batch = events.subarray(first, first + BATCH);
    weights.kernel.borrow(() => use(packRows(weights, data, batch), first, batch.length));
  }
}
