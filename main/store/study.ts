import type { Database, Statement } from 'better-sqlite3';
import { checkRoom } from './room.ts';
import { WriteGate } from './write-gate.ts';
import { dependOn, type Revisions, type Topic, TOPICS, topicsOfStatement, tracked } from './topics.ts';

type Tracked = ReturnType<typeof tracked>;

const RESULTS_OF_A_KIND = 4;
const CACHED_STATEMENTS = 500;

/** Looks a key up in a map that forgets its least recently used entry past `limit`. */
function recall<Value>(
  map: Map<string, Value>,
  key: string,
  limit: number,
  fresh: (old?: Value) => Value,
): Value {
  const value = fresh(map.get(key));
  map.delete(key);
  map.set(key, value);
  if (map.size > limit) map.delete(map.keys().next().value as string);
  return value;
}

/** One connection to a study file. The engine has one, and each running job has its own. */
export class Study {
  readonly db: Database;
  readonly gate: WriteGate;
  readonly #statements = new Map<string, { statement: Statement; topics: Topic[] }>();
  readonly #results = new Map<string, Map<string, Tracked>>();
  #resultsAt: Revisions | undefined;

  /** The window's own connection `goesFirst` when several want to write. */
  constructor(db: Database, goesFirst = false) {
    this.db = db;
    this.gate = new WriteGate(db, goesFirst);
  }

  get path(): string {
    return this.db.name;
  }

  /** A prepared statement, kept for the next call with the same text. `pluck` and `raw` stick to it. */
  sql<Row = unknown>(text: string): Statement<unknown[], Row> {
    // An import asks several times a tweet, too often to keep the statements in order of use.
    let kept = this.#statements.get(text);
    if (!kept || kept.statement.busy) {
      const fresh = { statement: this.db.prepare(text), topics: topicsOfStatement(text) };
      kept = recall(this.#statements, text, CACHED_STATEMENTS, () => fresh);
    }
    dependOn(kept.topics);
    return kept.statement as Statement<unknown[], Row>;
  }

  /** The one way to write. Keep `change` under about 30 ms, so that a code can be saved meanwhile: see `in-slices.ts`. */
  write<Result>(topics: Topic | Topic[], change: () => Result): Result {
    const transaction = this.db.transaction(() => {
      const result = change();
      for (const topic of [topics].flat()) {
        this.sql('INSERT INTO revisions VALUES (?, 1) ON CONFLICT DO UPDATE SET revision = revision + 1').run(
          topic,
        );
      }
      return result;
    });
    if (this.db.inTransaction) return transaction();
    checkRoom(this.db);
    return this.gate.pass(() => transaction.immediate());
  }

  /** Runs several queries on one state of the study, whatever is written meanwhile. */
  snapshot<Result>(read: () => Result): Result {
    return this.db.transaction(read).deferred();
  }

  revisions(): Revisions {
    const stored = new Map(this.sql<[Topic, number]>('SELECT topic, revision FROM revisions').raw().all());
    return Object.fromEntries(TOPICS.map((topic) => [topic, stored.get(topic) ?? 0])) as Revisions;
  }

  /** Changes whenever one of these topics is written. */
  stampOf(topics: Iterable<Topic>): string {
    const revisions = this.revisions();
    dependOn(topics);
    return [...topics].map((topic) => revisions[topic]).join();
  }

  /**
   * Keeps a result in this connection's memory until something that `compute` read is written. Treat it as
   * read-only. A key with inputs, such as `['search', query]`, keeps the last `keep` results of that kind.
   */
  cached<Value>(
    key: string | [kind: string, ...inputs: unknown[]],
    compute: () => Value,
    keep = RESULTS_OF_A_KIND,
  ): Value {
    this.#forgetStale();
    const [kind, ...inputs] = typeof key === 'string' ? [key] : key;
    const results = this.#results.get(kind) ?? new Map<string, Tracked>();
    this.#results.set(kind, results);
    const before = this.#resultsAt;
    const name = JSON.stringify(inputs);
    const { value, topics } = recall(results, name, keep, (old) => old ?? tracked(compute));
    // What was written while it was being worked out may or may not be in it.
    if ([...topics].some((topic) => before?.[topic] !== this.#resultsAt?.[topic])) results.delete(name);
    dependOn(topics);
    return value as Value;
  }

  /** Frees all that is cached, ahead of work that needs the memory. */
  forget(): void {
    this.#results.clear();
  }

  #forgetStale(): void {
    const now = this.revisions();
    const written = TOPICS.filter((topic) => now[topic] !== this.#resultsAt?.[topic]);
    this.#resultsAt = now;
    for (const results of written.length > 0 ? this.#results.values() : []) {
      for (const [name, { topics }] of results)
        if (written.some((topic) => topics.has(topic))) results.delete(name);
    }
  }

  close(): void {
    this.db.close();
  }
}
