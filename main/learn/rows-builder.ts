import type { SparseRows } from './dataset.ts';

interface ArrayKind<Values> {
  new (buffer: SharedArrayBuffer): Values;
  BYTES_PER_ELEMENT: number;
}

/** A zeroed typed array that threads share instead of copying: `sharedArray(Uint32Array, 10)`. */
export function sharedArray<Values>(Kind: ArrayKind<Values>, length: number): Values {
  return new Kind(new SharedArrayBuffer(length * Kind.BYTES_PER_ELEMENT));
}

/** The first `length` values in shared memory, with no copy if they are there already and fill most of it. */
function shared<Values extends Uint32Array | Float32Array>(
  Kind: ArrayKind<Values>,
  values: Values,
  length: number,
): Values {
  const used = values.subarray(0, length) as Values;
  if (values.buffer instanceof SharedArrayBuffer && length >= 0.75 * values.length) return used;
  const copy = sharedArray(Kind, length);
  copy.set(used);
  return copy;
}

const FIRST_ROOM = 1024;

/** Collects sparse rows in order: `add` a row's features, then `endRow`. */
export class RowsBuilder {
  #starts: Uint32Array;
  #features: Uint32Array;
  #values: Float32Array;
  #rows = 0;
  #entries = 0;

  /** To know the `most` that there can be spares all copying. */
  constructor(most?: { rows: number; entries: number }) {
    this.#starts = most ? sharedArray(Uint32Array, most.rows + 1) : new Uint32Array(FIRST_ROOM);
    this.#features = most ? sharedArray(Uint32Array, most.entries) : new Uint32Array(FIRST_ROOM);
    this.#values = most ? sharedArray(Float32Array, most.entries) : new Float32Array(FIRST_ROOM);
  }

  add(feature: number, value = 1): void {
    if (this.#entries === this.#features.length) {
      this.#features = doubled(this.#features, new Uint32Array(2 * this.#entries));
      this.#values = doubled(this.#values, new Float32Array(2 * this.#entries));
    }
    this.#features[this.#entries] = feature;
    this.#values[this.#entries++] = value;
  }

  endRow(): void {
    if (++this.#rows === this.#starts.length) {
      this.#starts = doubled(this.#starts, new Uint32Array(2 * this.#rows));
    }
    this.#starts[this.#rows] = this.#entries;
  }

  /** The rows so far, in shared memory. */
  finish(): SparseRows {
    return {
      starts: shared(Uint32Array, this.#starts, this.#rows + 1),
      features: shared(Uint32Array, this.#features, this.#entries),
      values: shared(Float32Array, this.#values, this.#entries),
    };
  }
}

function doubled<Values extends Uint32Array | Float32Array>(values: Values, larger: Values): Values {
  larger.set(values);
  return larger;
}
