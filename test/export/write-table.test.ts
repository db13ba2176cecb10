import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { zstdDecompressSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { readSheet } from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { writeTable } from '../../main/tables/write/write-table.ts';
import { newStudy, scratch } from '../support/scratch.ts';

const ID = '1307500000000000001';
const TIME = '2020-09-20T12:30:00.000Z';
const FORMULA = '=1+1, "né"\n😀';
const columns = [
  { name: 'tweet_id', type: 'id' },
  { name: 'text', type: 'text' },
  { name: 'likes', type: 'integer' },
  { name: 'compound', type: 'number' },
  { name: 'created_at', type: 'time' },
];
const rows = [
  [ID, FORMULA, 3, -0.25, Date.parse(TIME)],
  ['007', null, null, NaN, null],
];

async function written(name, table = { columns, rows }) {
  return (await writeTable(scratch(name), table)).path;
}
const readLines = (path) => readFileSync(path, 'utf8').split('\n').slice(0, -1).map(JSON.parse);

test('CSV is marked as UTF-8, and guards text that looks like a formula but not a negative number', async () => {
  expect(readFileSync(await written('table.CSV'), 'utf8')).toBe(
    '\uFEFF"tweet_id","text","likes","compound","created_at"\r\n' +
      `"${ID}","'=1+1, ""né""\n😀",3,-0.25,"${TIME}"\r\n"007",,,,\r\n`,
  );
});

test('XLSX keeps ids and formula-like text as text', async () => {
  expect((await readSheet(await written('table.xlsx'))).slice(1)).toEqual([
    [ID, FORMULA, 3, -0.25, TIME],
    ['007', null, null, null, null],
  ]);
});

test('XLSX holds any text, in any column', async () => {
  const texts = [
    '<a & b>',
    ' padded\r\n',
    'bell\x07',
    '_x0041_',
    ...Array.from({ length: 700 }, (_, at) => `t${at}`),
  ];
  const table = { columns: texts.map((_, at) => ({ name: `c${at}`, type: 'text' })), rows: [texts] };
  const [, row] = await readSheet(await written('table.xlsx', table), { trim: false });
  const unescaped = (cell) =>
    cell.replace(/_x([\dA-F]{4})_/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
  expect(row.map((cell, at) => (cell === texts[at] ? cell : unescaped(cell)))).toEqual(texts);
});

const read = async (path) =>
  parquetReadObjects({
    file: await asyncBufferFromFile(path),
    compressors: { ZSTD: (bytes) => new Uint8Array(zstdDecompressSync(bytes)) },
  });

test('Parquet has typed columns, also when it has no rows', async () => {
  expect(await read(await written('table.parquet'))).toEqual([
    { tweet_id: ID, text: FORMULA, likes: 3n, compound: -0.25, created_at: new Date(TIME) },
    { tweet_id: '007', text: null, likes: null, compound: null, created_at: null },
  ]);
  expect(await read(await written('empty.parquet', { columns, rows: [] }))).toEqual([]);
});

test('Parquet gives back any cells, over several groups of rows', async () => {
  const cells = [
    fc.string({ unit: 'grapheme', size: 'medium' }),
    fc.maxSafeInteger(),
    fc.float({ noNaN: true, min: -9, max: 9 }),
  ];
  const some = await fc.sample(fc.tuple(...cells.map((cell) => fc.option(cell))), { numRuns: 499, seed: 1 });
  const many = Array.from({ length: 40_003 }, (_, row) => [String(row), ...some[row % some.length]]);
  const back = await read(await written('table.parquet', { columns: columns.slice(0, 4), rows: many }));
  const plain = back.map((row) =>
    Object.values(row).map((cell) => (typeof cell === 'bigint' ? Number(cell) : cell)),
  );
  expect(JSON.stringify(plain)).toBe(JSON.stringify(many));
});

test('any number is written as JavaScript prints it', async () => {
  const decimal = fc.tuple(fc.integer(), fc.nat(9)).map(([whole, places]) => whole / 10 ** places);
  const numbers = [
    ...[
      0,
      -0,
      1e-6,
      -1e-6,
      1e-7,
      0.1 + 0.2,
      -3,
      2147.483647,
      2147.483648,
      2 ** 31,
      2 ** 32 - 1,
      2 ** 32,
      1e21,
    ],
    ...(await fc.sample(fc.oneof(decimal, fc.double({ noNaN: true, noDefaultInfinity: true })), {
      numRuns: 20_000,
      seed: 1,
    })),
  ];
  const table = { columns: [columns[3]], rows: numbers.map((number) => [number]) };
  expect(
    readFileSync(await written('table.csv', table), 'utf8')
      .split('\r\n')
      .slice(1, -1),
  ).toEqual(numbers.map(String));
});

test('any text comes back unchanged from JSON lines, and from CSV with at most a guard before it', async () => {
  const texts = await fc.sample(
    fc.oneof(fc.string({ unit: 'binary' }), fc.stringMatching(/^[-=+@\t\r\n",;a]+$/)),
    4500,
  );
  const table = { columns: columns.slice(0, 2), rows: texts.map((text, index) => [String(index), text]) };
  expect(readLines(await written('table.jsonl', table)).map((row) => row.text)).toEqual(texts);
  const cells = parse(readFileSync(await written('table.csv', table)), { bom: true, columns: true });
  expect(cells.map(({ text }, index) => (text === `'${texts[index]}` ? texts[index] : text))).toEqual(texts);
  expect(cells.filter(({ text }) => /^[-=+@\t\r]/.test(text))).toEqual([]);
});

test('a column whose name is taken keeps its values under another', async () => {
  const table = { columns: [columns[1], { name: 'Text', type: 'text' }], rows: [['one', 'two']] };
  expect(readLines(await written('table.jsonl', table))).toEqual([{ text: 'one', Text_2: 'two' }]);
});

test('what cannot be written is refused with the reason', async () => {
  await expect(written('table.docx')).rejects.toThrow('.csv, .xlsx, .parquet, .jsonl');
  await expect(written('table.xlsx', { columns, rows, count: 1_048_576 })).rejects.toThrow('1,048,575 rows');
  await expect(written('table.xlsx', { columns, rows: [[ID, 'a'.repeat(40_000)]] })).rejects.toThrow(
    '32,767',
  );
});

test.each(['csv', 'xlsx', 'parquet', 'jsonl'])(
  'a failure halfway leaves the earlier .%s file',
  async (ending) => {
    const path = scratch(`table.${ending}`, 'earlier');
    function* failing() {
      for (let row = 0; row < 21_000; row++) yield rows[0];
      throw new Error('halfway');
    }
    await expect(writeTable(path, { columns, rows: failing() })).rejects.toThrow('halfway');
    expect(readFileSync(path, 'utf8')).toBe('earlier');
    expect(readdirSync(dirname(path))).toHaveLength(1);
  },
);

test("a chart's figures are saved through the API", async () => {
  const { call } = await newStudy();
  const path = scratch('chart.jsonl');
  await call('analyses.save', {
    path,
    exhibit: {
      kind: 'table',
      id: 'map',
      title: 'MAP',
      numbers: { columns: ['factors', 'MAP'], rows: [['topic', 0.25], ['none']] },
    },
  });
  expect(readLines(path)).toEqual([
    { factors: 'topic', MAP: 0.25 },
    { factors: 'none', MAP: null },
  ]);
});
