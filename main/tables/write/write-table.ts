import { basename, extname } from 'node:path';
import { UserError } from '../../common/errors.ts';
import { type Task, unwatched } from '../../common/task.ts';
import { writeWholeFile } from '../../common/whole-file.ts';
import type { Cell, Column, Table, TableWriter } from './types.ts';

export type { Cell, Column, Table };

const FORMATS = new Map<string, () => Promise<{ write: TableWriter }>>([
  ['.csv', () => import('./csv.ts')],
  ['.xlsx', () => import('./xlsx.ts')],
  ['.parquet', () => import('./parquet.ts')],
  ['.jsonl', () => import('./json-lines.ts')],
]);

const ROWS_A_REPORT = 1000;

/** Fails unless the path's ending names a format. Call it before long work whose result goes to `writeTable`. */
export function checkTablePath(path: string): () => Promise<{ write: TableWriter }> {
  const load = FORMATS.get(extname(path).toLowerCase());
  if (load) return load;
  throw new UserError(
    `The ending of "${basename(path)}" must say which format to write: ${[...FORMATS.keys()].join(', ')}.`,
  );
}

/** Users name some columns. A name that is taken, in any letter case, gets `_2`, `_3` and so on. */
function withDistinctNames(columns: Column[]): Column[] {
  const taken = new Set<string>();
  return columns.map((column) => {
    let name = column.name;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${column.name}_${copy}`;
    taken.add(name.toLowerCase());
    return { ...column, name };
  });
}

function withoutUndefinedNumbers(row: Cell[]): Cell[] {
  let cells = row;
  for (let index = 0; index < row.length; index++) {
    const cell = row[index];
    if (typeof cell === 'number' && !Number.isFinite(cell)) cells = cells.with(index, null);
  }
  return cells;
}

/**
 * The one way to save rows for the user, in the format that the path's ending names. The file appears whole or
 * not at all. NaN and infinities are written as unknown.
 */
export async function writeTable(
  path: string,
  table: Table,
  task: Task = unwatched,
): Promise<{ path: string; rows: number; leftOut?: string[] }> {
  const { write } = await checkTablePath(path)();
  let written = 0;
  function* rows(): Generator<Cell[]> {
    for (const row of table.rows) {
      if (written++ % ROWS_A_REPORT === 0) task.report('Writing rows', written, table.count);
      yield withoutUndefinedNumbers(row);
    }
  }
  const columns = withDistinctNames(table.columns);
  await writeWholeFile(path, (draft) => write(draft, { columns, rows: rows(), count: table.count }));
  return { path, rows: written, ...(table.leftOut && { leftOut: table.leftOut }) };
}
