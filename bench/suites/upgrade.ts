import Database from 'better-sqlite3';
import { migrate } from '../../main/store/migrate.ts';
import { MIGRATIONS } from '../../main/store/migrations/index.ts';
import { openStudy } from '../../main/store/open.ts';
import { type BenchOptions, type Measurement, Scaling, timeCommand } from '../harness.ts';
import { demoStudy } from '../studies.ts';

/** A study of format 1, with as much of a newer one's rows as it has columns for. */
function asFormat1(study: string): string {
  const path = `${study}.older.undertone`;
  const db = new Database(path);
  migrate(db, MIGRATIONS.slice(0, 1), true);
  db.exec('PRAGMA foreign_keys = OFF; PRAGMA journal_mode = OFF; PRAGMA cache_size = -262144');
  db.prepare('ATTACH ? AS newer').run(study);
  const tables = db.prepare<[], string>(
    `SELECT name FROM pragma_table_list WHERE schema = 'newer' AND type = 'table' AND name NOT GLOB 'sqlite_*'
     INTERSECT SELECT name FROM main.sqlite_schema`,
  );
  const shared = db.prepare<[object], string>(
    `SELECT name FROM pragma_table_info(@table, 'main') INTERSECT SELECT name FROM pragma_table_info(@table, 'newer')`,
  );
  for (const table of tables.pluck().all()) {
    const columns = shared.pluck().all({ table }).join();
    db.exec(
      `DELETE FROM main.${table}; INSERT INTO main.${table} (${columns}) SELECT ${columns} FROM newer.${table}`,
    );
  }
  db.exec(
    "DETACH newer; DELETE FROM settings WHERE name = 'languages settled'; PRAGMA journal_mode = WAL",
  ).close();
  return path;
}

/** Opening a study of version 0.1.0: the backup and the change of format, and then the new analysis of its texts. */
export default function* upgrade(options: BenchOptions): Generator<Measurement> {
  const scaling = new Scaling();
  for (const events of options.events) {
    const study = asFormat1(demoStudy(events, options));
    const start = performance.now();
    openStudy(study).close();
    yield* scaling.rows('upgrading a study of format 1', events, (performance.now() - start) / 1000);
    yield* scaling.rows('analysing its texts again', events, timeCommand('imports', study).seconds);
  }
}
