/** What a group's rows stand for. A tweet's features are stored once, however many readers saw it. */
export type Side = 'reader' | 'tweet' | 'event';

/** Row `r` holds the entries from `starts[r]` up to `starts[r + 1]`. An empty row is an unknown value. */
export interface SparseRows {
  starts: Uint32Array;
  /** Numbered from 0 within the group. */
  features: Uint32Array;
  values: Float32Array;
}

/** Features that are switched on and off together, such as hashtags. */
export interface FeatureGroup extends SparseRows {
  name: string;
  /** The groups of one field share a side. */
  field: string;
  side: Side;
  /** One more than the highest feature. */
  size: number;
}

/** The groups from which the baselines learn who is who: at most one feature a row. */
export const ID_GROUPS = { reader: 'readerId', tweet: 'tweetId', publisher: 'publisherId' } as const;

/** `reader` and `tweet` are rows of the groups on those sides. `label` is 1 for a retweet, otherwise 0. */
export interface Events {
  reader: Uint32Array;
  tweet: Uint32Array;
  label: Uint8Array;
}

/**
 * All that a model sees. To switch a group off, leave it out of `groups`. A fitted model scores any dataset
 * whose groups have the same names and number their features in the same way.
 */
export interface Dataset {
  readerCount: number;
  tweetCount: number;
  groups: FeatureGroup[];
  events: Events;
}

export function rowCount(data: Dataset, side: Side): number {
  return { reader: data.readerCount, tweet: data.tweetCount, event: data.events.label.length }[side];
}

/** The row of a group on `side` that an event uses. */
export function rowOf(events: Events, side: Side, event: number): number {
  return side === 'event' ? event : events[side][event];
}

/** The same for each of a list of events. */
export function rowsOf(events: Events, side: Side, list: Uint32Array): Uint32Array {
  if (side === 'event') return list;
  const [column, rows] = [events[side], new Uint32Array(list.length)];
  for (let index = 0; index < list.length; index++) rows[index] = column[list[index]];
  return rows;
}

export function allRows(count: number): Uint32Array {
  const rows = new Uint32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}
