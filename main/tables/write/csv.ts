import { isoTime, writeRowsAsText } from './text-file.ts';
import type { TableWriter } from './types.ts';

/** Without it, Excel reads the file in the system's code page. R and pandas skip it. */
const BYTE_ORDER_MARK = '\uFEFF';
/** A spreadsheet would run such text, also where the sign is a full-width one. */
const FORMULA = /^[=+\-@\t\r＝＋－＠]/;
const [COMMA, QUOTE] = Buffer.from(',"');

const escaped = (text: string): string =>
  (FORMULA.test(text) ? "'" : '') + (text.includes('"') ? text.replaceAll('"', '""') : text);

export const write: TableWriter = (path, { columns, rows }) => {
  const isTime = columns.map(({ type }) => type === 'time');
  const heading = `${BYTE_ORDER_MARK}${columns.map(({ name }) => `"${escaped(name)}"`).join()}\r\n`;
  return writeRowsAsText(path, heading, rows, (bytes, row) => {
    for (let index = 0; index < row.length; index++) {
      const cell = row[index];
      if (index > 0) bytes.byte(COMMA);
      if (cell === null) continue;
      if (typeof cell === 'number' && !isTime[index]) {
        bytes.numeral(cell);
        continue;
      }
      // Quoting every string keeps a semicolon or tab within its cell in any spreadsheet, and empty text apart from unknown.
      bytes.byte(QUOTE);
      bytes.text(typeof cell === 'string' ? escaped(cell) : isoTime(cell));
      bytes.byte(QUOTE);
    }
    bytes.text('\r\n');
  });
};
