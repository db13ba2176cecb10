import { writeFile } from 'node:fs/promises';
import { Bytes } from './bytes.ts';

const BYTES_A_WRITE = 2 ** 20;

/** Writes `heading`, then what `addLine` makes of each row. */
export async function writeRowsAsText<Row>(
  path: string,
  heading: string,
  rows: Iterable<Row>,
  addLine: (bytes: Bytes, row: Row) => void,
): Promise<void> {
  function* pieces(): Generator<Buffer> {
    const bytes = new Bytes();
    bytes.text(heading);
    for (const row of rows) {
      addLine(bytes, row);
      if (bytes.length >= BYTES_A_WRITE) yield bytes.take();
    }
    yield bytes.take();
  }
  await writeFile(path, pieces());
}

/** A time as text formats hold it. */
export const isoTime = (time: number | string): string => new Date(time).toISOString();
