import { type Task, unwatched } from '../../common/task.ts';
import { readKeys } from '../bulk.ts';
import { writeInSteps } from '../in-slices.ts';
import type { Study } from '../study.ts';
import { parseQuery } from './query.ts';
import { indexedWords } from './words.ts';

const BATCH = 200;

/** About how many tweets the index has yet to take in. */
export function searchBacklog(study: Study): number {
  const select = `SELECT max(0, coalesce((SELECT max(key) FROM tweets), 0) - last_key)
    + (SELECT count(*) FROM search_changes) FROM search_progress`;
  return study.sql<number>(select).pluck().get() ?? 0;
}

/** Tells whether it found any, as `indexNew` does. */
function reindexChanged(study: Study): boolean {
  const take = study.sql<number>('DELETE FROM search_changes RETURNING tweet LIMIT ?').pluck();
  const textOf = study.sql<string | null>('SELECT text FROM tweets WHERE key = ?').pluck();
  const remove = study.sql('DELETE FROM tweet_search WHERE rowid = ?');
  const keys = take.all(BATCH);
  for (const key of keys) {
    remove.run(key);
    addToIndex(study, [[key, textOf.get(key) ?? null]]);
  }
  return keys.length > 0;
}

function addToIndex(study: Study, tweets: [number, string | null][]): void {
  const insert = study.sql('INSERT OR REPLACE INTO tweet_search (rowid, words) VALUES (?, ?)');
  for (const [key, text] of tweets) if (text) insert.run(BigInt(key), indexedWords(text));
}

function indexNew(study: Study): boolean {
  const select =
    'SELECT key, text FROM tweets WHERE key > (SELECT last_key FROM search_progress) ORDER BY key LIMIT ?';
  const tweets = study.sql<[number, string | null]>(select).raw().all(BATCH);
  addToIndex(study, tweets);
  if (tweets.length > 0)
    study.sql('UPDATE search_progress SET last_key = ?').run(tweets[tweets.length - 1][0]);
  return tweets.length > 0;
}

/** Brings the index up to date, in steps that are each complete. No result changes, so no revision moves. */
export function updateSearchIndex(study: Study, task: Task): void {
  const total = searchBacklog(study);
  if (total === 0) return;
  const step = (): boolean => reindexChanged(study) || indexNew(study);
  const between = (): void =>
    task.report('Indexing tweets for search', Math.max(0, total - searchBacklog(study)), total);
  writeInSteps(study, step, { topic: [], between });
}

/** The tweets that a search finds or, if `negated`, misses. Undefined for a search with nothing in it. */
export function searchTweets(
  study: Study,
  typed: string,
): { keys: Int32Array; negated: boolean } | undefined {
  const query = parseQuery(typed);
  if (!query) return undefined;
  const keys = study.cached(['search', query.expression], () => {
    updateSearchIndex(study, unwatched);
    return readKeys(
      study,
      'SELECT rowid AS key FROM tweet_search WHERE tweet_search MATCH ?',
      query.expression,
    );
  });
  return { keys, negated: query.negated };
}
