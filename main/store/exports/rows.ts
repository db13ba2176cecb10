import { readPairs } from '../bulk.ts';
import type { Study } from '../study.ts';
import { keyLimit } from '../tweets/columns.ts';

const KEYS_A_QUERY = 2000;

type Value = string | number | null;

/** In batches, so that no statement is left open while a file is written. `?` is a JSON list of keys. */
function* rowsFor<Row>(study: Study, select: string, keys: Int32Array): Generator<Row> {
  for (let start = 0; start < keys.length; start += KEYS_A_QUERY) {
    const batch = `[${keys.subarray(start, start + KEYS_A_QUERY).join()}]`;
    yield* study.sql<Row>(select).raw().all(batch);
  }
}

const TWEET_FIELDS = {
  tweet_id: 'tweets.id',
  publisher_id: 'publisher.id',
  publisher_handle: 'publisher.handle',
  created_at: 'tweets.created_at',
  text: 'tweets.text',
  reply_to_id: 'tweets.reply_to_id',
  quoted_id: 'tweets.quoted_id',
  quoted_text: 'tweets.quoted_text',
  url: 'tweets.url',
  image_urls: "(SELECT group_concat(location, ' ') FROM tweet_media WHERE tweet = tweets.key)",
};
export type TweetField = keyof typeof TWEET_FIELDS;

/** The chosen fields of each tweet, after its key and its publisher's. */
export function tweetRows(study: Study, keys: Int32Array, fields: TweetField[]) {
  const select = `
    SELECT tweets.key, tweets.publisher, ${fields.map((field) => TWEET_FIELDS[field]).join()}
    FROM json_each(?) AS chosen CROSS JOIN tweets ON tweets.key = chosen.value
    LEFT JOIN accounts AS publisher ON publisher.key = tweets.publisher`;
  return rowsFor<[key: number, publisher: number | null, ...fields: Value[]]>(study, select, keys);
}

export function idsByKey(study: Study, table: 'tweets' | 'accounts'): string[] {
  const [keys, own] = readPairs<string>(study, `SELECT key, id AS value FROM ${table}`);
  const ids = new Array<string>(keyLimit(study, table));
  keys.forEach((key, row) => (ids[key] = own[row]));
  return ids;
}

type RetweetRow = [
  reader: number,
  readerId: string,
  tweetId: string,
  handle: string | null,
  time: number | null,
];

/** Every retweet of these tweets. */
export function retweetRows(study: Study, keys: Int32Array): Generator<RetweetRow> {
  const select = `
    SELECT accounts.key, accounts.id, tweets.id, accounts.handle, retweets.created_at
    FROM json_each(?) AS chosen CROSS JOIN tweets ON tweets.key = chosen.value
    CROSS JOIN retweets ON retweets.tweet = tweets.key CROSS JOIN accounts ON accounts.key = retweets.reader`;
  return rowsFor(study, select, keys);
}
