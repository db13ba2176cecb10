import { readKeys } from '../bulk.ts';
import type { Study } from '../study.ts';

/** All that the paper's features of some tweets are made from, images aside, as columns. Null is unknown. */
export interface TweetFacts {
  ids: (string | null)[];
  /** Account keys. */
  publishers: (number | null)[];
  /** UTF-8, with a line of tokens for each tweet. */
  words: Buffer;
  hashtags: Buffer;
  sentimentWords: Buffer;
  /** VADER's shares, in thousandths, which is all the precision that it gives. */
  positive: (number | null)[];
  negative: (number | null)[];
  neutral: (number | null)[];
}

export type Profile = [
  id: string,
  verified: number | null,
  tweets: number | null,
  listed: number | null,
  followees: number | null,
  followers: number | null,
];

const lines = (column: string): string =>
  `CAST(group_concat(coalesce(${column}, ''), char(10)) || char(10) AS BLOB)`;
const thousandths = (column: string): string => `json_group_array(CAST(${column} * 1000 + 0.5 AS INTEGER))`;

/**
 * In the order of `keys`, of which there must be one or more. A tweet's own retweet and like counts would give the
 * label away, and are not read.
 */
export function readTweetFacts(study: Study, keys: Int32Array): TweetFacts {
  const select = `
    SELECT json_group_array(tweets.id) AS ids, json_group_array(publisher) AS publishers,
      ${lines('words')} AS words, ${lines('hashtags')} AS hashtags, ${lines('sentiment_words')} AS sentimentWords,
      ${thousandths('pos')} AS positive, ${thousandths('neg')} AS negative, ${thousandths('neu')} AS neutral
    FROM json_each(?) AS wanted
    LEFT JOIN tweets ON tweets.key = wanted.value
    LEFT JOIN tweet_tokens ON tweet_tokens.tweet = wanted.value
    LEFT JOIN tweet_sentiment ON tweet_sentiment.tweet = wanted.value`;
  const [columns] = study.sql<Record<string, string | Buffer>>(select).all(`[${keys.join()}]`);
  const parsed = Object.entries(columns).map(([name, column]) => [
    name,
    typeof column === 'string' ? (JSON.parse(column) as unknown) : column,
  ]);
  return Object.fromEntries(parsed) as TweetFacts;
}

export function readProfile(study: Study, account: number): Profile | undefined {
  const select =
    'SELECT id, verified, tweet_count, listed_count, followee_count, follower_count FROM accounts WHERE key = ?';
  return study.sql<Profile>(select).raw().get(account);
}

/** In the order of `keys`. */
export function accountIdsOf(study: Study, keys: Int32Array): string[] {
  const select =
    'SELECT accounts.id FROM json_each(?) AS wanted CROSS JOIN accounts ON accounts.key = wanted.value';
  return study.sql<string>(select).pluck().all(`[${keys.join()}]`);
}

function keysOf(study: Study, table: 'tweets' | 'accounts', ids: string[]): Int32Array {
  const select = `SELECT coalesce(found.key, -1) AS key FROM json_each(?) AS wanted
    LEFT JOIN ${table} AS found ON found.id = wanted.value`;
  return readKeys(study, select, JSON.stringify(ids));
}

/** In the order of `ids`; -1 for one that has left the study. */
export const tweetKeysOf = (study: Study, ids: string[]): Int32Array => keysOf(study, 'tweets', ids);
export const accountKeysOf = (study: Study, ids: string[]): Int32Array => keysOf(study, 'accounts', ids);

/** The tweets whose text is known: any other would be ranked on no evidence. */
export function tweetsWithText(study: Study): Int32Array {
  return readKeys(study, 'SELECT key FROM tweets WHERE text NOT NULL ORDER BY length(id), id');
}

/** The texts of one publisher's latest tweets, or of everyone's, of those collected in their own right. */
export function latestTexts(study: Study, count: number, publisherId?: string): string[] {
  const own =
    publisherId === undefined ? '' : 'AND publisher = (SELECT key FROM accounts WHERE id = :publisherId)';
  const select = `SELECT text FROM tweets WHERE text NOT NULL AND NOT referenced ${own} ORDER BY created_at DESC, id LIMIT :count`;
  return study.sql<string>(select).pluck().all({ count, publisherId });
}
