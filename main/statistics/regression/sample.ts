import { type Column, columnOf, type Predictor } from './columns.ts';
import { type Groups, groupsAmong, pairsOf } from './groups.ts';

/** Some rows, with what fits have read of them. Preparing a fit takes as long as solving it, and a model's variants need much the same. */
export class Sample {
  readonly rows: Int32Array;
  readonly #kept = new WeakMap<object, unknown>();

  constructor(rows: Int32Array) {
    this.rows = rows;
  }

  #keep<Value>(source: object, make: () => Value, kept = this.#kept): Value {
    if (!kept.has(source)) kept.set(source, make());
    return kept.get(source) as Value;
  }

  groups(all: Groups): Groups & { former: number[] } {
    return this.#keep(all, () => groupsAmong(all, this.rows));
  }

  /** The combinations that occur of some groupings of these rows. */
  cells(groupings: Groups[]): Groups {
    return groupings.reduce((first, second) => {
      const withFirst = this.#keep(first, () => new WeakMap<object, unknown>());
      return this.#keep(second, () => pairsOf(first, second), withFirst);
    });
  }

  column(predictor: Predictor): Column {
    return this.#keep(predictor, () => columnOf(predictor, this.rows));
  }

  values(all: ArrayLike<number>): Float64Array {
    return this.#keep(all, () => {
      const { rows } = this;
      const values = new Float64Array(rows.length);
      for (let row = 0; row < rows.length; row++) values[row] = all[rows[row]];
      return values;
    });
  }
}

const bytesOf = ({ buffer, byteOffset, byteLength }: Int32Array): Buffer =>
  Buffer.from(buffer, byteOffset, byteLength);

/** Gives the last sample again while the rows stay the same. One of five million rows takes some 300 MB. */
export function sampler(): (rows: Int32Array) => Sample {
  let last: Sample | undefined;
  return (rows) => (last = last && bytesOf(last.rows).equals(bytesOf(rows)) ? last : new Sample(rows));
}
