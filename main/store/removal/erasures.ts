import { hash } from 'node:crypto';
import type { Study } from '../study.ts';

/**
 * The user `erased` it, or its author `deleted` it. What is `withdrawn` may rightly return, as an undone retweet
 * can, so it is kept out only until it has been purged.
 */
export type Cause = 'erased' | 'deleted' | 'withdrawn';

/** Something to keep out of the study. Handles are in lower case. */
export type Mark =
  | [kind: 'tweet' | 'retweet' | 'account', id: string]
  /** `handle` is for records that give no id, and for mentions. `holder` is for any account that has the handle. */
  | [kind: 'handle' | 'holder', handle: string]
  /** A retweet that has no id. */
  | [kind: 'pair', readerId: string, tweetId: string]
  /** A tweet where it is quoted or retweeted without its id. */
  | [kind: 'words', handle: string, beginning: string]
  | [kind: 'image', tweetId: string, digest: string];

/** Fewer than a retweet's cut-off text keeps. */
const TELLING_LENGTH = 80;

export const wordsMark = (handle: string, text: string): Mark => [
  'words',
  handle.toLowerCase(),
  text.trim().slice(0, TELLING_LENGTH),
];

const digestOf = (mark: Mark): string => hash('sha256', JSON.stringify(mark)).slice(0, 32);

/** The study's marks, with any that are only planned so far. */
export class Erasures {
  readonly #study: Study;
  readonly #planned = new Map<string, Cause>();
  #held: Map<string, Cause> | undefined;

  constructor(study: Study) {
    this.#study = study;
  }

  /** Reads all the study's marks at once, for work that will ask about millions of things while no other adds any. */
  hold(): void {
    const select = this.#study.sql<[string, Cause]>('SELECT lower(hex(digest)), cause FROM erasures');
    this.#held = new Map(select.raw().all());
  }

  get isEmpty(): boolean {
    if (this.#planned.size > 0) return false;
    return this.#held ? this.#held.size === 0 : !this.#study.sql('SELECT 1 FROM erasures').get();
  }

  causeOf(mark: Mark): Cause | undefined {
    const digest = digestOf(mark);
    const planned = this.#planned.get(digest);
    if (planned) return planned;
    if (this.#held) return this.#held.get(digest);
    return this.#study.sql<Cause>('SELECT cause FROM erasures WHERE digest = unhex(?)').pluck().get(digest);
  }

  plan(mark: Mark, cause: Cause): void {
    this.#planned.set(digestOf(mark), cause);
  }

  /** Call inside `study.write`. */
  store(): void {
    const insert = this.#study.sql(
      `INSERT INTO erasures VALUES (unhex(?), ?)
       ON CONFLICT DO UPDATE SET cause = excluded.cause WHERE cause = 'withdrawn' OR excluded.cause = 'erased'`,
    );
    for (const [digest, cause] of this.#planned) insert.run(digest, cause);
    this.#planned.clear();
    if (this.#held) this.hold();
  }
}

export const hasMarks = (study: Study, cause: Cause): boolean =>
  study.sql('SELECT 1 FROM erasures WHERE cause = ?').get(cause) !== undefined;

/** Call inside `study.write`. Later imports may then bring these things again. */
export function liftMarks(study: Study, cause: Cause): void {
  study.sql('DELETE FROM erasures WHERE cause = ?').run(cause);
}
