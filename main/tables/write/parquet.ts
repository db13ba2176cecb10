import { promisify } from 'node:util';
import { constants, zstdCompress } from 'node:zlib';
import type { ParquetType } from 'hyparquet';
import {
  type BasicType,
  ByteWriter,
  fileWriter,
  ParquetWriter,
  schemaFromColumnData,
} from 'hyparquet-writer';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import { Bytes } from './bytes.ts';
import type { Cell, Column, TableWriter } from './types.ts';

const ROWS_A_GROUP = 20_000;

const TYPES: Record<Column['type'], BasicType> = {
  id: 'STRING',
  text: 'STRING',
  integer: 'INT64',
  number: 'DOUBLE',
  time: 'TIMESTAMP',
};

/** Given room for all of its output, Zstandard works on a thread of its own while the next rows are read. */
const compress = (bytes: Buffer): Promise<Buffer> =>
  promisify(zstdCompress)(bytes, {
    chunkSize: bytes.length + 1024,
    params: { [constants.ZSTD_c_compressionLevel]: 1 },
  });

/**
 * One column's cells in a group of rows, in Parquet's plain encoding. The library writes the headers and the footer;
 * its own pages go through an object for each cell, and take several times as long.
 */
class Page {
  readonly #type: BasicType;
  readonly #values = new Bytes();
  /** A bit for each row. */
  readonly #known = new Uint8Array(ROWS_A_GROUP / 8);

  constructor(type: BasicType) {
    this.#type = type;
  }

  add(row: number, cell: Cell): void {
    if (cell === null) return;
    this.#known[row >> 3] |= 1 << (row & 7);
    if (this.#type === 'STRING') this.#values.countedText(typeof cell === 'string' ? cell : String(cell));
    else if (this.#type === 'DOUBLE') this.#values.float64(Number(cell));
    else this.#values.int64(Number(cell));
  }

  /** The bits come first, after their length, as one packed run of definition levels. */
  take(rows: number): Buffer {
    const [levels, length, eights] = [new ByteWriter(), Buffer.alloc(4), Math.ceil(rows / 8)];
    levels.appendVarInt((eights << 1) | 1);
    levels.appendBytes(this.#known.subarray(0, eights));
    length.writeInt32LE(levels.offset);
    this.#known.fill(0);
    return Buffer.concat([length, levels.getBytes(), this.#values.take()]);
  }
}

async function writeGroup(file: ParquetWriter, pages: Buffer[], rows: number): Promise<void> {
  const { writer, schema } = file;
  const compressed = await Promise.all(pages.map(compress));
  let size = 0;
  const columns = compressed.map((bytes, index): ParquetWriter['row_groups'][number]['columns'][number] => {
    const [start, { name, type }] = [writer.offset, schema[index + 1]];
    writePageHeader(writer, {
      type: 'DATA_PAGE',
      uncompressed_page_size: pages[index].length,
      compressed_page_size: bytes.length,
      data_page_header: {
        num_values: rows,
        encoding: 'PLAIN',
        definition_level_encoding: 'RLE',
        repetition_level_encoding: 'RLE',
      },
    });
    const uncompressed = writer.offset - start + pages[index].length;
    size += uncompressed;
    writer.appendBytes(bytes);
    return {
      file_offset: BigInt(start),
      meta_data: {
        type: type as ParquetType,
        path_in_schema: [name],
        encodings: ['PLAIN', 'RLE'],
        codec: 'ZSTD',
        num_values: BigInt(rows),
        data_page_offset: BigInt(start),
        total_uncompressed_size: BigInt(uncompressed),
        total_compressed_size: BigInt(writer.offset - start),
      },
    };
  });
  file.row_groups.push({ columns, num_rows: BigInt(rows), total_byte_size: BigInt(size) });
  file.num_rows += BigInt(rows);
}

export const write: TableWriter = async (path, { columns, rows }) => {
  const columnData = columns.map(({ name, type }) => ({ name, type: TYPES[type], nullable: true, data: [] }));
  const file = new ParquetWriter({ writer: fileWriter(path), schema: schemaFromColumnData({ columnData }) });
  const pages = columnData.map(({ type }) => new Page(type));
  let [count, writing] = [0, Promise.resolve()];
  async function endGroup(): Promise<void> {
    await writing;
    writing = writeGroup(
      file,
      pages.map((page) => page.take(count)),
      count,
    );
    count = 0;
  }
  try {
    for (const row of rows) {
      for (let index = 0; index < pages.length; index++) pages[index].add(count, row[index]);
      if (++count === ROWS_A_GROUP) await endGroup();
    }
    if (count > 0) await endGroup();
  } finally {
    // After a cancel too: a late write would bring the draft back.
    await writing;
  }
  await file.finish();
};
