import type { Study } from '../store/study.ts';
import type { Cell, Column } from '../tables/write/types.ts';
import { keyLimit } from '../store/tweets/columns.ts';
import { groupLabel } from '../variables/groups.ts';
import { pick } from '../variables/reading.ts';
import { columnOf, membersOf } from '../variables/values.ts';
import type { Naming, TweetVariable, Values, Variable } from '../variables/variable.ts';

const ROWS_A_BLOCK = 1000;

/** A variable's column in any export. A yes is 1 and a no is 0. */
export function columnFor(variable: Variable): Column {
  const type =
    variable.kind === 'category'
      ? 'text'
      : variable.kind === 'boolean' || variable.isWhole
        ? 'integer'
        : 'number';
  return { name: variable.id, type, holds: variable.sharing };
}

/** A tweet's several groups make one level, in which they are parted by semicolons. */
function levelled(study: Study, variable: TweetVariable & Naming): Values {
  const values = new Float64Array(keyLimit(study)).fill(NaN);
  const levels: string[] = [];
  for (const [value, keys] of membersOf(study, variable)) {
    const label = variable.exportsLabels ? groupLabel(study, variable, value) : value;
    const alone = levels.push(label) - 1;
    const joined = new Map<number, number>();
    for (const key of keys) {
      const before = values[key];
      if (before >= 0 && !joined.has(before))
        joined.set(before, levels.push(`${levels[before]}; ${label}`) - 1);
      values[key] = before >= 0 ? (joined.get(before) as number) : alone;
    }
  }
  return { values, levels };
}

/** Gives what a variable's column holds for some tweets. */
export function exportedValues(study: Study, variable: TweetVariable): (tweets: Int32Array) => Values {
  const { values, levels }: Values =
    variable.kind === 'category' ? levelled(study, variable) : { values: columnOf(study, variable) };
  return (tweets) => ({ values: pick(values, tweets), levels });
}

/** Rows in which nothing is known yet. */
export function emptyRows(count: number, width: number): Cell[][] {
  const empty = Array.from({ length: width }, (): Cell => null);
  return Array.from({ length: count }, () => empty.slice());
}

/** Rows are made in blocks, a column at a time: row by row, most of the time goes in waiting for memory. */
export function fillColumn(rows: Cell[][], column: number, { values, levels }: Values): void {
  for (let row = 0; row < rows.length; row++)
    if (!Number.isNaN(values[row])) rows[row][column] = levels ? levels[values[row]] : values[row];
}

/** As many rows as stay in the processor's cache. */
export function* inBlocks(all: Int32Array): Generator<Int32Array> {
  for (let start = 0; start < all.length; start += ROWS_A_BLOCK)
    yield all.subarray(start, start + ROWS_A_BLOCK);
}
