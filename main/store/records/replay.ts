import Database from 'better-sqlite3';
import type { Task } from '../../common/task.ts';
import { migrate } from '../migrate.ts';
import { MIGRATIONS } from '../migrations/index.ts';
import type { Censor } from '../removal/censor.ts';
import { Study } from '../study.ts';
import { joinHandles } from './handles.ts';
import { unpackRecords } from './imports.ts';
import { joinStandIns } from './stand-ins.ts';
import { emptyTally } from './tally.ts';
import { RecordWriter } from './writer.ts';

export interface Replay {
  /** A temporary study, which the caller closes. The real one is attached to it, to be read only, as `live`. */
  merged: Study;
  /** The keys of the batches that hold something erased. */
  censored: number[];
}

export function censoredBatch(study: Study, censor: Censor, key: number) {
  const packed = study.sql<Buffer>('SELECT records FROM import_batches WHERE key = ?').pluck().get(key);
  // A batch that has gone meanwhile changes the stamp, so this replay will not be used.
  const stored = packed ? unpackRecords(packed) : [];
  const records = censor.records(stored);
  return { records, isChanged: records !== stored };
}

/** Merges the records of every import that stays into a temporary study, with the keys that they have in the real one. */
export function replayImports(study: Study, task: Task, censor: Censor, leaving?: number): Replay {
  using onFailure = new DisposableStack();
  const merged = onFailure.adopt(new Study(new Database('')), (opened) => opened.close());
  migrate(merged.db, MIGRATIONS, true);
  merged.db.exec(`PRAGMA trusted_schema = OFF; PRAGMA foreign_keys = OFF; PRAGMA cache_size = -65536;`);
  // Only the joins at the end need these, and they are made faster in one go.
  const indexes = merged
    .sql<{ name: string; sql: string }>(
      "SELECT name, sql FROM sqlite_schema WHERE type = 'index' AND sql NOT NULL AND tbl_name IN ('tweets', 'retweets')",
    )
    .all();
  for (const { name } of indexes) merged.db.exec(`DROP INDEX ${name}`);
  merged.sql('ATTACH ? AS live').run(study.path);
  for (const table of ['tweets', 'accounts']) {
    merged.db.exec(`
      INSERT INTO main.former_${table} SELECT key, id FROM live.${table};
      DELETE FROM main.sqlite_sequence WHERE name = '${table}';
      INSERT INTO main.sqlite_sequence SELECT * FROM live.sqlite_sequence WHERE name = '${table}';`);
  }
  const batches = study
    .sql<number>(
      `SELECT batch.key FROM import_batches batch JOIN imports ON imports.key = batch.import
       WHERE imports.state <> 'leaving' AND imports.key IS NOT ? ORDER BY batch.key`,
    )
    .pluck()
    .all(leaving);
  const writer = new RecordWriter(merged, () => undefined);
  const censored: number[] = [];
  // A deferred transaction, which takes no lock on the real study.
  merged.snapshot(() => {
    batches.forEach((key, index) => {
      task.report('Going through the imports', index, batches.length);
      const { records, isChanged } = censoredBatch(study, censor, key);
      if (isChanged) censored.push(key);
      writer.write(records, emptyTally());
    });
    for (const { sql } of indexes) merged.db.exec(sql);
    joinHandles(merged);
    joinStandIns(merged);
  });
  onFailure.move();
  return { merged, censored };
}
