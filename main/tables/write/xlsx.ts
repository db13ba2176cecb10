import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';
import { countOf, formatCount } from '../../../resources/format.ts';
import { UserError } from '../../common/errors.ts';
import { isoTime } from './text-file.ts';
import type { Cell, Column, Table, TableWriter } from './types.ts';
import { SHEET, SHEET_NAMESPACE, STYLES, WORKBOOK_PARTS } from './xlsx-parts.ts';

/** Excel's own limits; the header takes one row. */
const MOST_ROWS = 1_048_575;
const MOST_COLUMNS = 16_384;
const LONGEST_TEXT = 32_767;

const ROWS_A_WRITE = 500;

const WAY_OUT = 'Save it as .csv, .parquet or .jsonl, or export less.';
const WIDTHS: Record<Column['type'], number> = { id: 22, text: 30, integer: 12, number: 12, time: 25 };

function checkSize(count: number, most: number, what: string): void {
  if (count > most)
    throw new UserError(`An Excel sheet holds ${countOf(most, what)}, and this table has more. ${WAY_OUT}`);
}

/** XML cannot hold most control characters. Excel has _x000B_ for them, so text that looks like that is escaped too. */
const SPECIAL = /[&<>\r\uFFFE\uFFFF]|[^\t\n -\uFFFF]|_(?=x[\da-fA-F]{4}_)/g;
const escaped = (sign: string): string =>
  '&<>\r'.includes(sign)
    ? `&#${sign.charCodeAt(0)};`
    : `_x${sign.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

const lettersOf = (column: number): string =>
  (column >= 26 ? lettersOf(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));

function* sheetOf({ columns, rows }: Table): Generator<string> {
  const letters = columns.map((_, index) => lettersOf(index));
  let number = 0;
  function rowOf(cells: Cell[]): string {
    checkSize(number++, MOST_ROWS, 'row');
    let xml = `<row r="${number}">`;
    cells.forEach((own, index) => {
      if (own === null) return;
      const cell = number > 1 && columns[index].type === 'time' ? isoTime(own) : own;
      xml += `<c r="${letters[index]}${number}"`;
      if (typeof cell === 'number') return void (xml += `><v>${cell}</v></c>`);
      if (cell.length > LONGEST_TEXT) {
        throw new UserError(
          `An Excel cell holds ${formatCount(LONGEST_TEXT)} characters, and one in "${columns[index].name}" has more. ${WAY_OUT}`,
        );
      }
      const style = number > 1 ? STYLES.text : STYLES.heading;
      xml += ` s="${style}" t="inlineStr"><is><t xml:space="preserve">${cell.replace(SPECIAL, escaped)}</t></is></c>`;
    });
    return `${xml}</row>`;
  }
  const widths = columns.map(
    ({ name, type }, index) =>
      `<col min="${index + 1}" max="${index + 1}" width="${Math.min(80, Math.max(WIDTHS[type], name.length + 2))}" customWidth="1"/>`,
  );
  yield (
    `<worksheet xmlns="${SHEET_NAMESPACE}"><sheetViews><sheetView workbookViewId="0">` +
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>' +
    `<cols>${widths.join('')}</cols><sheetData>${rowOf(columns.map(({ name }) => name))}`
  );
  const batch: string[] = [];
  for (const row of rows) if (batch.push(rowOf(row)) === ROWS_A_WRITE) yield batch.splice(0).join('');
  yield `${batch.join('')}</sheetData></worksheet>`;
}

/** Each text stands in its cell, and not in a table of strings, so that nothing needs to be kept in memory. */
export const write: TableWriter = async (path, table) => {
  checkSize(table.count ?? 0, MOST_ROWS, 'row');
  checkSize(table.columns.length, MOST_COLUMNS, 'column');
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  for (const [name, xml] of Object.entries(WORKBOOK_PARTS)) zip.addBuffer(Buffer.from(xml), name);
  const sheet = Readable.from(sheetOf(table), { objectMode: false }).on('error', (error) =>
    output.destroy(error),
  );
  zip.addReadStream(sheet, SHEET, { compressionLevel: 3 });
  zip.end();
  await pipeline(output, createWriteStream(path)).finally(() => sheet.destroy());
};
