import type { SparseRows } from '../../learn/dataset.ts';
import { RowsBuilder } from '../../learn/rows-builder.ts';

/** Raw values by name, such as a count for each word of each tweet. A row's `features` index `terms`. */
export interface TermRows extends SparseRows {
  terms: string[];
}

const SLOT_BITS = 16;
/** A token of fewer bytes is its own key, as three whole numbers. */
const SHORT = 12;
const [NEW_LINE, SPACE] = [10, 32];

/** Collects rows in order: `add` a row's terms, then `endRow`. A term added twice to a row sums its values. */
export class TermRowsBuilder {
  readonly #rows = new RowsBuilder();
  readonly #numbers = new Map<string, number>();
  readonly #terms: string[] = [];
  /** By a short token's hash: the key and the number of the last one that had it. */
  #lastSeen: Int32Array | undefined;
  /** By term: its place among those of the open row, if it is there. */
  readonly #places: number[] = [];
  readonly #open: number[] = [];
  readonly #sums: number[] = [];
  #openCount = 0;

  #newNumber(term: string): number {
    this.#places.push(0);
    return this.#terms.push(term) - 1;
  }

  numberOf(term: string): number {
    let number = this.#numbers.get(term);
    if (number === undefined) this.#numbers.set(term, (number = this.#newNumber(term)));
    return number;
  }

  addNumber(number: number, value = 1): void {
    const place = this.#places[number];
    if (place < this.#openCount && this.#open[place] === number) {
      this.#sums[place] += value;
      return;
    }
    this.#places[number] = this.#openCount;
    this.#open[this.#openCount] = number;
    this.#sums[this.#openCount++] = value;
  }

  add(term: string, value = 1): void {
    this.addNumber(this.numberOf(term), value);
  }

  /** For an id, which is its own term and need not be looked up. */
  addNew(term: string): void {
    this.addNumber(this.#newNumber(term));
  }

  /** Adds a row for each line of tokens parted by spaces. Making a string of each token would take most of a read. */
  addLines(lines: Buffer): void {
    const lastSeen = (this.#lastSeen ??= new Int32Array(4 << SLOT_BITS));
    // The 1 ahead of a token's bytes tells its length.
    for (let from = 0, to = 0, high = 0, middle = 0, low = 1; to < lines.length; to++) {
      const byte = lines[to];
      if (byte !== SPACE && byte !== NEW_LINE) {
        high = (high << 8) | (middle >>> 24);
        middle = (middle << 8) | (low >>> 24);
        low = (low << 8) | byte;
        continue;
      }
      if (to - from >= SHORT) this.add(lines.toString('utf8', from, to));
      else if (to > from) {
        const hash = Math.imul(low ^ Math.imul(middle ^ Math.imul(high, 0x2c1b3c6d), 0x297a2d39), 0x9e3779b1);
        const slot = 4 * (hash >>> (32 - SLOT_BITS));
        if (lastSeen[slot] !== low || lastSeen[slot + 1] !== middle || lastSeen[slot + 2] !== high)
          lastSeen.set([low, middle, high, this.numberOf(lines.toString('utf8', from, to))], slot);
        this.addNumber(lastSeen[slot + 3]);
      }
      if (byte === NEW_LINE) this.endRow();
      from = to + 1;
      high = middle = 0;
      low = 1;
    }
  }

  endRow(): void {
    for (let place = 0; place < this.#openCount; place++)
      this.#rows.add(this.#open[place], this.#sums[place]);
    this.#openCount = 0;
    this.#rows.endRow();
  }

  finish(): TermRows {
    return { ...this.#rows.finish(), terms: this.#terms };
  }
}

/** For each term, how many of `rows` have it. */
export function documentFrequencies({ starts, features, terms }: TermRows, rows: Uint32Array): Uint32Array {
  const frequencies = new Uint32Array(terms.length);
  for (const row of rows)
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) frequencies[features[entry]]++;
  return frequencies;
}

/** Rows whose terms `fill` adds, one row after another. */
export function termRows(count: number, fill: (row: number, builder: TermRowsBuilder) => void): TermRows {
  const builder = new TermRowsBuilder();
  for (let row = 0; row < count; row++) {
    fill(row, builder);
    builder.endRow();
  }
  return builder.finish();
}

export const noTerms = (count: number): TermRows => termRows(count, () => undefined);

/** Row r of the result is row `source[r]` of `raw`, with only the features that `keeps`. */
export function rearranged(
  raw: SparseRows,
  source: Uint32Array,
  keeps: (feature: number) => boolean = () => true,
): SparseRows {
  let most = 0;
  for (let at = 0; at < source.length; at++) most += raw.starts[source[at] + 1] - raw.starts[source[at]];
  const builder = new RowsBuilder({ rows: source.length, entries: most });
  for (const row of source) {
    for (let entry = raw.starts[row]; entry < raw.starts[row + 1]; entry++) {
      if (keeps(raw.features[entry])) builder.add(raw.features[entry], raw.values[entry]);
    }
    builder.endRow();
  }
  return builder.finish();
}

/** Row r of the result is row `source[r]` of `over`, or its own where that is below zero. */
export function overlaid(rows: SparseRows, over: SparseRows, source: Int32Array): SparseRows {
  if (source.every((row) => row < 0)) return rows;
  const builder = new RowsBuilder();
  source.forEach((other, own) => {
    const { starts, features, values } = other < 0 ? rows : over;
    const row = other < 0 ? own : other;
    for (let entry = starts[row]; entry < starts[row + 1]; entry++)
      builder.add(features[entry], values[entry]);
    builder.endRow();
  });
  return builder.finish();
}
