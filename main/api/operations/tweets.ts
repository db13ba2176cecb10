import { z } from 'zod';
import { tweetCards } from '../../explore/cards.ts';
import { pageOf } from '../../explore/listing/listing.ts';
import { stripOf } from '../../explore/listing/strip.ts';
import { testOrders as readTestOrders } from '../../explore/listing/test-orders.ts';
import { viewSchema } from '../../explore/listing/view.ts';
import { searchBacklog, updateSearchIndex } from '../../store/search/search.ts';
import { retweetersOf, tweetKey } from '../../store/tweets/rows.ts';
import { studyTotals } from '../../store/tweets/totals.ts';
import { action, job, type Lane, query } from '../operation.ts';

const MOST_CARDS = 500;

/** The whole study's tweets need no timelines, and so need not wait for them. */
const laneOf = ({ source }: Pick<z.output<typeof viewSchema>, 'source'>): Lane =>
  source.of === 'study' ? 'describing' : 'browsing';

export const cards = action(z.object({ ids: z.array(z.string()).max(MOST_CARDS) }), ({ ids }, { study }) =>
  tweetCards(
    study,
    ids.map((id) => tweetKey(study, id)),
  ),
);

export const page = query(
  z.object({
    view: viewSchema,
    offset: z.int().min(0).default(0),
    limit: z.int().min(0).max(MOST_CARDS).default(20),
  }),
  ({ view, offset, limit }, { study }) => pageOf(study, view, offset, limit),
  ({ view }) => laneOf(view),
);

export const strip = query(
  viewSchema.omit({ order: true }),
  (view, { study }) => stripOf(study, view),
  laneOf,
);

export const testOrders = query(z.object({ account: z.string() }), ({ account }, { study }) =>
  readTestOrders(study, account),
);

export const totals = action(z.object({}), (_, { study }) => studyTotals(study));

export const retweeters = action(z.object({ id: z.string() }), ({ id }, { study }) =>
  retweetersOf(study, tweetKey(study, id), 200),
);

export const unindexed = action(z.object({}), (_, { study }) => searchBacklog(study));

/** A search does this by itself, but then everything else in the engine waits for it. */
export const index = job('Preparing search', z.object({}), (_, { study, task }) =>
  updateSearchIndex(study, task),
);
