import { isoTime, writeRowsAsText } from './text-file.ts';
import type { TableWriter } from './types.ts';

export const write: TableWriter = (path, { columns, rows }) => {
  const keys = columns.map(({ name }, index) => `${index > 0 ? ',' : ''}${JSON.stringify(name)}:`);
  const [known, unknown] = ['', 'null'].map((value) => keys.map((key) => Buffer.from(key + value)));
  const isTime = columns.map(({ type }) => type === 'time');
  return writeRowsAsText(path, '', rows, (bytes, row) => {
    bytes.text('{');
    for (let index = 0; index < row.length; index++) {
      const cell = row[index];
      bytes.copy((cell === null ? unknown : known)[index]);
      if (cell === null) continue;
      if (typeof cell === 'number' && !isTime[index]) bytes.numeral(cell);
      else bytes.text(JSON.stringify(isTime[index] ? isoTime(cell) : cell));
    }
    bytes.text('}\n');
  });
};
