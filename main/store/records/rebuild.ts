import { UserError } from '../../common/errors.ts';
import type { Task } from '../../common/task.ts';
import { Censor } from '../removal/censor.ts';
import { Erasures } from '../removal/erasures.ts';
import { Leftovers, type Rebuilt } from '../removal/leftovers.ts';
import type { Study } from '../study.ts';
import { packRecords } from './imports.ts';
import { writeInSlices } from '../in-slices.ts';
import { restoreOwnValues } from './own-values.ts';
import { censoredBatch, type Replay, replayImports } from './replay.ts';

type Row = Record<string, string | number | null>;

/** The tables that imports fill, with their primary keys. A row comes after those that it points at. */
const TABLES = {
  accounts: ['key'],
  joined_handles: ['id'],
  tweets: ['key'],
  joined_stand_ins: ['id'],
  tweet_media: ['tweet', 'location'],
  retweets: ['reader', 'tweet'],
  follows: ['follower', 'followee'],
};
type Table = keyof typeof TABLES;

export class BusyError extends UserError {
  override name = 'BusyError';
}

/** Changes when an import or a removal writes. */
const STAMP = `SELECT json_group_array(seq ORDER BY name) FROM sqlite_sequence WHERE name IN ('import_batches', 'removals')`;

export interface RebuildPlan {
  /** An import that is about to be taken back. */
  leaving?: number;
  erasures?: Erasures;
}

/**
 * Makes the study what it would be had it only ever had the imports that stay, less all that is erased. Making one
 * takes most of the time and changes nothing. Rows that stay keep their keys.
 */
export class Rebuild {
  readonly #study: Study;
  readonly #censor: Censor;
  readonly #onText: (key: number) => void;
  readonly #leftovers: Leftovers;
  readonly #replay: Replay;
  #stamp: unknown;

  constructor(study: Study, task: Task, onText: (key: number) => void, plan: RebuildPlan = {}) {
    this.#study = study;
    const erasures = plan.erasures ?? new Erasures(study);
    this.#censor = new Censor(erasures);
    this.#onText = onText;
    this.#leftovers = new Leftovers(study, erasures, onText);
    this.#stamp = study.sql(STAMP).pluck().get();
    erasures.hold();
    this.#replay = replayImports(study, task, this.#censor, plan.leaving);
  }

  [Symbol.dispose](): void {
    this.#replay.merged.close();
  }

  /** Makes a change of the caller's own in one transaction, unless others have written since the replay began. */
  commit(change: () => void): void {
    this.#study.write('data', () => {
      this.#checkCurrent();
      change();
      this.#stamp = this.#study.sql(STAMP).pluck().get();
    });
  }

  /** It can be stopped anywhere, and another rebuild then does the rest. */
  apply(task: Task): Rebuilt {
    const tables = Object.keys(TABLES) as Table[];
    for (const table of tables) this.#copyChanges(table, task);
    restoreOwnValues(this.#study, (query, change) => this.#forEach(query, task, change));
    for (const table of tables.toReversed()) this.#removeExtras(table, task);
    this.#reviseBatches(task);
    return this.#leftovers.result;
  }

  #checkCurrent(): void {
    if (this.#study.sql(STAMP).pluck().get() !== this.#stamp)
      throw new BusyError('Another import is writing to this study. Try again when it ends.');
  }

  #slicing(task: Task) {
    const between = (): void => {
      task.report('Bringing the study up to date');
      this.#checkCurrent();
    };
    return { between };
  }

  #reviseBatches(task: Task): void {
    const study = this.#study;
    const rewrite = (key: number): void => {
      const records = JSON.stringify(censoredBatch(study, this.#censor, key).records);
      study.sql('UPDATE import_batches SET records = ? WHERE key = ?').run(packRecords(records), key);
    };
    writeInSlices(study, this.#replay.censored, rewrite, this.#slicing(task));
    const leaving = study.sql<number>(
      "SELECT key FROM import_batches WHERE import IN (SELECT key FROM imports WHERE state = 'leaving')",
    );
    const remove = study.sql('DELETE FROM import_batches WHERE key = ?');
    writeInSlices(study, leaving.pluck().all(), (key) => remove.run(key), this.#slicing(task));
    study.write('data', () => study.sql("DELETE FROM imports WHERE state = 'leaving'").run());
  }

  /** Gives the study each row that the replay has and it lacks, or has otherwise. */
  #copyChanges(table: Table, task: Task): void {
    const columns = this.#replay.merged
      .sql(`SELECT * FROM main.${table}`)
      .columns()
      .map(({ name }) => name);
    const same = columns.map((column) => `theirs.${column} IS ours.${column} COLLATE BINARY`).join(' AND ');
    const upsert = this.#study.sql(
      `INSERT INTO ${table} VALUES (${columns.map((column) => `@${column}`).join()})
       ON CONFLICT DO UPDATE SET ${columns
         .filter((column) => column !== 'key')
         .map((column) => `${column} = @${column}`)
         .join()}`,
    );
    const differing = `SELECT * FROM main.${table} ours
      WHERE NOT EXISTS (SELECT 1 FROM live.${table} theirs WHERE ${this.#sameRow(table)} AND ${same})`;
    this.#forEach(differing, task, (row) => {
      upsert.run(row);
      if (table === 'tweets') this.#onText(row.key as number);
    });
  }

  /** Removes each row that the replay lacks. */
  #removeExtras(table: Table, task: Task): void {
    const key = TABLES[table];
    // The links to a departing tweet's photos go with it, or stay with it.
    const ofStayingTweet = table === 'tweet_media' ? 'AND theirs.tweet IN (SELECT key FROM main.tweets)' : '';
    const extras = `SELECT ${key.join()} FROM live.${table} theirs
      WHERE NOT EXISTS (SELECT 1 FROM main.${table} ours WHERE ${this.#sameRow(table)}) ${ofStayingTweet}
      ORDER BY ${key.join()}`;
    const remove = `DELETE FROM ${table} WHERE ${key.map((column) => `${column} = @${column}`).join(' AND ')}`;
    this.#forEach(extras, task, (row) => {
      if (table === 'tweets') this.#leftovers.removeTweet(row.key as number);
      else if (table === 'accounts') this.#leftovers.removeAccount(row.key as number);
      else this.#study.sql(remove).run(row);
      if (table === 'retweets') this.#leftovers.result.removedRetweets++;
    });
  }

  #sameRow(table: Table): string {
    return TABLES[table].map((column) => `theirs.${column} = ours.${column}`).join(' AND ');
  }

  #forEach(query: string, task: Task, change: (row: Row) => void): void {
    const { db } = this.#replay.merged;
    // Found first, since the study's log cannot be emptied while a query reads the study.
    db.exec(`DROP TABLE IF EXISTS temp.found; CREATE TEMP TABLE found AS ${query}`);
    const rows = db.prepare<[], Row>('SELECT * FROM temp.found').iterate();
    writeInSlices(this.#study, rows, change, this.#slicing(task));
  }
}
