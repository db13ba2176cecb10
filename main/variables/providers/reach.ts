import type { Study } from '../../store/study.ts';
import { keyLimit, readColumn, tweetColumn } from '../../store/tweets/columns.ts';
import { oneFrom } from '../reading.ts';
import type { Provider, Variable } from '../variable.ts';

const REACH = { section: 'Reach', describes: 'tweet', revealsRetweets: true } as const;

const COUNTS = {
  retweet_count: 'Retweets',
  like_count: 'Likes',
  reply_count: 'Replies',
  quote_count: 'Quotes',
  view_count: 'Views',
};

/** In one pass for them all: to find that a study lacks a count means reading every tweet. */
function tweetsWithCounts(study: Study): Record<string, number> | undefined {
  const columns = Object.keys(COUNTS).map((id) => `count(${id}) AS ${id}`);
  return study.cached('tweets with counts', () =>
    study.sql<Record<string, number>>(`SELECT ${columns.join()} FROM tweets`).get(),
  );
}

function networkCount([id, label]: [string, string]): Variable {
  const select = `SELECT key, ${id} AS value FROM tweets`;
  const help = `The network’s own count of ${label.toLowerCase()}, when the tweet was collected.`;
  const isPresent = (study: Study): boolean => Boolean(tweetsWithCounts(study)?.[id]);
  return {
    ...REACH,
    id,
    label,
    help,
    kind: 'number',
    isWhole: true,
    read: (study: Study) =>
      isPresent(study) ? readColumn(study, { select }) : new Float64Array(keyLimit(study)).fill(NaN),
    isPresent,
    onCard: oneFrom(select),
  };
}

export const reachVariables: Provider = () => [
  {
    ...REACH,
    id: 'is_retweeted',
    label: 'Retweeted',
    help: 'By any account of the study; in an account’s own lists, by that account.',
    kind: 'boolean',
    read: (study: Study) => tweetColumn(study, 'retweets').map(Math.sign),
  },
  {
    ...REACH,
    id: 'retweets_in_study',
    label: 'Retweets in this study',
    help: 'How many accounts of the study retweeted it.',
    kind: 'number',
    isWhole: true,
    sharing: 'category',
    read: (study: Study) => tweetColumn(study, 'retweets'),
  },
  ...Object.entries(COUNTS).map(networkCount),
  {
    ...REACH,
    id: 'retweeted',
    label: 'Retweeted by the reader',
    help: 'The reader retweeted it, rather than passing it over.',
    describes: 'event',
    kind: 'boolean',
    sharing: 'category',
    read: (_, { retweeted }) => ({ values: new Float64Array(retweeted) }),
  },
];
