import type { Groups } from './groups.ts';

/** A number for each row, or with `level` a 1 for the rows that have that value. */
export interface Predictor {
  values: Float64Array;
  level?: number;
}

/** A predictor without its zeros. Most are a yes or no, so this more than halves the work. */
export interface Column {
  rows: Int32Array;
  values: Float64Array;
  /** From its least value to its greatest. */
  spread: number;
}

export function columnOf({ values: all, level }: Predictor, used: Int32Array): Column {
  // Memory is claimed only where it is written, so the room that a sparse column leaves costs nothing.
  const rows = new Int32Array(used.length);
  const values = new Float64Array(used.length);
  let count = 0;
  let least = Infinity;
  let greatest = -Infinity;
  for (let row = 0; row < used.length; row++) {
    const value = level === undefined ? all[used[row]] : Number(all[used[row]] === level);
    if (value < least) least = value;
    if (value > greatest) greatest = value;
    rows[count] = row;
    values[count] = value;
    count += Number(value !== 0);
  }
  // Far from zero, as a time is, its variation would be lost in rounding. The intercepts take up the shift.
  if (count === used.length) for (let at = 0; at < count; at++) values[at] -= (least + greatest) / 2;
  return { rows: rows.subarray(0, count), values: values.subarray(0, count), spread: greatest - least };
}

export function dot({ rows, values }: Column, byRow: Float64Array): number {
  let even = 0;
  let odd = 0;
  for (let at = 1; at < rows.length; at += 2) {
    even += values[at - 1] * byRow[rows[at - 1]];
    odd += values[at] * byRow[rows[at]];
  }
  return even + odd + (rows.length % 2 ? values[rows.length - 1] * byRow[rows[rows.length - 1]] : 0);
}

export function addTimes(byRow: Float64Array, { rows, values }: Column, times: number): void {
  if (times === 0) return;
  if (rows.length === byRow.length) return addScaled(byRow, values, times);
  for (let at = 0; at < rows.length; at++) byRow[rows[at]] += times * values[at];
}

/**
 * Sets `byRow` to the weighted values at a column's rows, and adds them to their groups' totals. Gives the weighted sum
 * of squares. As in `totalsBy`, a run of one group is summed in a register.
 */
export function weighInto(
  byRow: Float64Array,
  totals: Float64Array,
  { rows, values }: Column,
  weights: Float64Array,
  { of }: Groups,
): number {
  if (rows.length < byRow.length) byRow.fill(0);
  let squares = 0;
  for (let at = 0; at < rows.length;) {
    const group = of[rows[at]];
    let total = 0;
    for (; at < rows.length && of[rows[at]] === group; at++) {
      const weighted = (byRow[rows[at]] = values[at] * weights[rows[at]]);
      total += weighted;
      squares += weighted * values[at];
    }
    totals[group] += total;
  }
  return squares;
}

/** Adds the values at a column's rows to their groups' totals. */
export function addByGroup(
  totals: Float64Array,
  { rows }: Column,
  byRow: Float64Array,
  { of }: Groups,
): void {
  for (let at = 0; at < rows.length; at++) totals[of[rows[at]]] += byRow[rows[at]];
}

export function inner(one: ArrayLike<number>, other: ArrayLike<number>): number {
  let total = 0;
  for (let at = 0; at < one.length; at++) total += one[at] * other[at];
  return total;
}

/** `target` gains `times` × `added`. */
export function addScaled(target: Float64Array, added: ArrayLike<number>, times: number): void {
  for (let at = 0; at < target.length; at++) target[at] += times * added[at];
}
