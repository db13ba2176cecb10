import type { Study } from '../study.ts';

export interface Retweeter {
  key: number;
  id: string;
  description: string | null;
  posts: number;
  retweets: number;
  /** From the first retweet to the last, where their times are known. */
  retweetSpan: number | null;
}

const RETWEETERS = `
  SELECT key, id, description, (SELECT count(*) FROM tweets WHERE publisher = reader) AS posts, retweets, retweetSpan
  FROM (SELECT reader, count(*) AS retweets, max(created_at) - min(created_at) AS retweetSpan
        FROM retweets GROUP BY reader HAVING count(*) >= ?)
  JOIN accounts ON key = reader ORDER BY retweets DESC, handle NULLS LAST, id`;

/** The accounts with at least this many retweets, the busiest first. */
export const retweetersFrom = (study: Study, fewest: number): Retweeter[] =>
  study.sql<Retweeter>(RETWEETERS).all(fewest);
