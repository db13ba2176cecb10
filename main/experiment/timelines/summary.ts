import { snapshotFor } from '../../variables/filter/match.ts';
import { hasRemovalSince } from '../../store/removal/pending.ts';
import { readSetting, writeSetting } from '../../store/settings.ts';
import type { Study } from '../../store/study.ts';
import { type Topic, TOPICS, tracked } from '../../store/topics.ts';
import { z } from 'zod';
import { UserError } from '../../common/errors.ts';
import { VERSION } from '../../common/version.ts';
import { settingsOf, type TimelineChanges, timelineSettings } from './settings.ts';
import { shortfallOf } from './shortfall.ts';
import { type Timelines, timelinesOf } from './timelines.ts';

/** Below this the timelines are rebuilt faster than anyone notices, and a query need not write. */
const WORTH_STORING_EVENTS = 250_000;

const count = z.int().min(0);

export const timelineSummary = z.object({
  settings: timelineSettings.extend({ exposure: z.enum(['follows', 'stream']) }),
  readers: count,
  events: count,
  trainPositives: count,
  trainNegatives: count,
  testPositives: count,
  testNegatives: count,
  /** The time of the earliest test event. */
  testFrom: z.number().nullable(),
  /** All = usable + unusable + leftOut. */
  retweets: z.object({ all: count, usable: count, unusable: count, leftOut: count }),
  /** Accounts that retweet but were left out. */
  accountsWithoutFollowList: count,
  accountsExcluded: count,
  /** Set when the study is too thin to train on. */
  shortfall: z.object({ reason: z.string(), remedy: z.string() }).nullable(),
});
export type TimelineSummary = z.infer<typeof timelineSummary>;

export function summarise(timelines: Timelines): TimelineSummary {
  const { readers, start, testStart, retweeted, time, tally } = timelines;
  const counts = { trainPositives: 0, trainNegatives: 0, testPositives: 0, testNegatives: 0 };
  const positives = (from: number, to: number): number =>
    retweeted.subarray(from, to).reduce((a, b) => a + b, 0);
  let testFrom: number | null = null;
  testStart.forEach((cut, reader) => {
    const [train, test] = [positives(start[reader], cut), positives(cut, start[reader + 1])];
    counts.trainPositives += train;
    counts.trainNegatives += cut - start[reader] - train;
    counts.testPositives += test;
    counts.testNegatives += start[reader + 1] - cut - test;
    if (cut < start[reader + 1]) testFrom = Math.min(testFrom ?? Infinity, time[cut]);
  });
  return {
    settings: timelines.settings,
    readers: readers.length,
    events: retweeted.length,
    ...counts,
    testFrom,
    retweets: { all: tally.retweets, usable: tally.usable, unusable: tally.unusable, leftOut: tally.leftOut },
    accountsWithoutFollowList: tally.withoutFollowList,
    accountsExcluded: tally.excluded,
    shortfall: shortfallOf(timelines, counts),
  };
}

/** The timelines, unless they are too thin to train on: then the error says why, and what would help. */
export function trainableTimelines(study: Study, settings: TimelineChanges): Timelines {
  const timelines = timelinesOf(study, settings);
  const { shortfall } = summarise(timelines);
  if (shortfall)
    throw new UserError(`This study is too thin to train on. ${shortfall.reason} ${shortfall.remedy}`);
  return timelines;
}

const storedSummary = z.object({
  stamp: z.string(),
  topics: z.array(z.enum(TOPICS)),
  summary: timelineSummary,
});

/** The counts. Those of a large study under its own settings are stored, so that it opens without a rebuild. */
export function summaryOf(study: Study, changes?: TimelineChanges): TimelineSummary {
  const settings = settingsOf(study, changes);
  const stampOf = (topics: Iterable<Topic>): string =>
    JSON.stringify([VERSION, study.stampOf(topics), settings]);
  const stored = storedSummary.safeParse(readSetting(study, 'timeline summary')).data;
  if (stored && stored.stamp === stampOf(stored.topics)) return stored.summary;
  const { summary, topics, stamp, readAt } = snapshotFor(study, settings.scope, () => {
    const { value, topics } = tracked(() => summarise(timelinesOf(study, settings)));
    return { summary: value, topics: [...topics], stamp: stampOf(topics), readAt: study.revisions().data };
  });
  if (
    // A snapshot cannot write once another connection has.
    !study.db.inTransaction &&
    summary.events >= WORTH_STORING_EVENTS &&
    JSON.stringify(settings) === JSON.stringify(settingsOf(study))
  ) {
    study.write([], () => {
      if (!hasRemovalSince(study, readAt))
        writeSetting(study, 'timeline summary', { stamp, topics, summary });
    });
  }
  return summary;
}
