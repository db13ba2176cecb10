import { allRows, type Dataset, rowCount, type Side } from '../dataset.ts';
import { fieldsOn, LANES, type Layout, LINEAR, SIDES, VECTOR } from './layout.ts';
import { inBatches, ROW } from './packing.ts';
import type { Weights } from './weights.ts';

/** What each reader or tweet brings to a score alone, unscaled, and the sums with which it meets the other side. */
export interface Table {
  pairs: Float32Array;
  linear: Float32Array;
  squaredLength: Float32Array;
  /** For each row, the wanted vectors. */
  sums: Float32Array;
}

/** `wanted` are addresses among the plan's sums. */
export function tabulate(weights: Weights, data: Dataset, side: Side, wanted: number[]): Table {
  const { kernel, plan, layout } = weights;
  const all = allRows(rowCount(data, side));
  const [pairs, linear, squaredLength] = [0, 1, 2].map(() => new Float32Array(all.length));
  const sums = new Float32Array(all.length * wanted.length * LANES);
  const linearSums = layout.blocks.flatMap((block, field) =>
    block.at(0)?.target === LINEAR ? [plan.sums[field][0]] : [],
  );
  const columns = [...wanted, ...linearSums];
  const alone = {
    ...data,
    groups: data.groups.filter((group) => group.side === side),
    events: { reader: all, tweet: all, label: new Uint8Array() },
  };
  const { bias } = weights;
  const sideIndex = SIDES.indexOf(side);
  const hasRecords = fieldsOn(layout, side).length > 0;

  inBatches(weights, alone, all, (rows, first, count) => {
    const scores = kernel.allocate(4 * count);
    const cells = kernel.allocate(count * columns.length * VECTOR);
    const list = kernel.store(columns);
    const { words, floats } = kernel;
    for (let row = 0; row < count; row++) floats[(rows + row * ROW + 12) >>> 2] = 1;
    kernel.run.tabulateRows(plan.address, rows, count, scores, list, columns.length, cells);
    let target = first * wanted.length * LANES;
    for (let row = 0, cell = cells >>> 2; row < count; row++) {
      for (let lane = 0; lane < wanted.length * LANES; lane++) sums[target++] = floats[cell++];
      for (let term = 0; term < linearSums.length; term++, cell += LANES) linear[first + row] += floats[cell];
      pairs[first + row] = floats[(scores >>> 2) + row] - bias - linear[first + row];
      if (hasRecords)
        squaredLength[first + row] = floats[(words[((rows + row * ROW) >>> 2) + sideIndex] >>> 2) - 1];
    }
  });
  return { pairs, linear, squaredLength, sums };
}

/** The vectors with which the fields of one side meet those of another: each one's field and place in its block. */
export function meetingsOf(layout: Layout, side: Side, other: Side): { field: number; index: number }[] {
  const targets = fieldsOn(layout, other);
  return fieldsOn(layout, side).flatMap((field) =>
    layout.blocks[field].flatMap(({ target }, index) => (targets.includes(target) ? [{ field, index }] : [])),
  );
}

/** A table is copied to the kernel in parts, which are then read from the processor's cache. */
const ROWS_IN_CACHE = 512;

/** The product of each of a table's `count` rows with one row of as many vectors. */
export function multiply(
  { kernel }: Weights,
  table: Float32Array,
  count: number,
  row: ArrayLike<number>,
): Float32Array {
  return kernel.borrow(() => {
    const [right, products] = [kernel.storeFloats(row), kernel.allocate(4 * count)];
    for (let first = 0; first < count; first += ROWS_IN_CACHE) {
      const rows = Math.min(ROWS_IN_CACHE, count - first);
      kernel.borrow(() => {
        const left = kernel.storeFloats(table.subarray(first * row.length, (first + rows) * row.length));
        kernel.run.multiplyTable(left, rows, row.length / LANES, right, products + 4 * first);
      });
    }
    return kernel.floatsAt(products, count).slice();
  });
}
