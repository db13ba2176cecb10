import { setImmediate } from 'node:timers/promises';
import type { Task } from '../../common/task.ts';
import type { TweetScorer } from '../../learn/scorer.ts';
import { accountWithId } from '../../store/accounts/find.ts';
import { keysInMask, matchMask } from '../../variables/filter/match.ts';
import type { TweetFilter } from '../../variables/filter/schema.ts';
import { tweetsWithText } from '../../store/runs/tweet-facts.ts';
import type { Study } from '../../store/study.ts';
import { inputRevisions } from '../runs/read.ts';
import { timelinesOf } from '../timelines/timelines.ts';
import type { ModelChoice } from './choice.ts';
import { rankerOf } from './ranker.ts';
import type { ScoredTweets } from './test-list.ts';

/** Tweets are prepared a block at a time, and other queries are answered between slow blocks. */
const BLOCK = 2 ** 14;
const SLICE_MS = 50;
/** Up to this many tweets are scored as they are, which is quicker than preparing the blocks that they lie in. */
const FEW = 2000;

/** Clears from the mask what the account wrote or retweeted, and its events in the run. */
function dropSeen(study: Study, { run }: ModelChoice, account: number, mask: Uint8Array): void {
  const { corpus, readers, start, tweet } = timelinesOf(study, run.settings.timelines);
  const { retweets, publisher } = corpus;
  const reader = readers.indexOf(account);
  if (reader >= 0) for (const key of tweet.subarray(start[reader], start[reader + 1])) mask[key] = 0;
  for (const key of retweets.tweet.subarray(retweets.start[account], retweets.start[account + 1]))
    mask[key] = 0;
  for (let key = 0; key < mask.length; key++) {
    if (publisher[key] === account || (publisher[key] >= 0 && corpus.isExcluded[publisher[key]]))
      mask[key] = 0;
  }
}

const rankedTweets = (study: Study): Int32Array =>
  study.cached('tweets with text', () => tweetsWithText(study));

/** The blocks that are `wanted`, each with its scorer. A block is prepared once for a model. */
async function* preparedBlocks(
  study: Study,
  choice: ModelChoice,
  wanted: (keys: Int32Array) => boolean,
  task: Task,
): AsyncGenerator<[keys: Int32Array, scoresFor: TweetScorer]> {
  const [ranker, all] = [rankerOf(study, choice), rankedTweets(study)];
  const unprepared = (): TweetScorer[] => {
    // The blocks are filled later, from all that features are made of.
    inputRevisions(study);
    return [];
  };
  const blocks = study.cached(['prepared tweets', choice.fit], unprepared, 1);
  let restedAt = performance.now();
  for (let block = 0; block * BLOCK < all.length; block++) {
    const keys = all.subarray(block * BLOCK, (block + 1) * BLOCK);
    if (!wanted(keys)) continue;
    if (performance.now() - restedAt > SLICE_MS) {
      task.report('Scoring the tweets', block * BLOCK, all.length);
      await setImmediate();
      restedAt = performance.now();
    }
    yield [keys, (blocks[block] ??= ranker.prepare(ranker.read(keys)))];
  }
}

/** Does the slow part of a first list before it is asked for. */
export async function prepareUnseen(study: Study, choice: ModelChoice, task: Task): Promise<void> {
  await Array.fromAsync(preparedBlocks(study, choice, () => true, task));
}

/** Copies the scores of the tweets that the mask holds, from `filled` on, and gives the new count. */
function takeMasked(
  keys: Int32Array,
  scores: Float32Array,
  mask: Uint8Array,
  into: Float32Array,
  filled: number,
): number {
  for (let place = 0; place < keys.length; place++) if (mask[keys[place]]) into[filled++] = scores[place];
  return filled;
}

/** Scores, in id order, the tweets of a filter that a reader has not seen. */
export async function scoredUnseen(
  study: Study,
  choice: ModelChoice,
  readerId: string,
  filter: TweetFilter,
  task: Task,
): Promise<ScoredTweets> {
  const ranker = rankerOf(study, choice);
  const reader = ranker.readerOf(readerId);
  const mask = matchMask(study, filter);
  const account = accountWithId(study, readerId);
  if (account) dropSeen(study, choice, account.key, mask);
  const tweet = keysInMask(rankedTweets(study), mask);
  if (tweet.length <= FEW)
    return { tweet, score: ranker.scoreAll(ranker.datasetFor(ranker.read(tweet), reader)) };

  const score = new Float32Array(tweet.length);
  const isWanted = (keys: Int32Array): boolean => keys.some((key) => mask[key]);
  let filled = 0;
  for await (const [keys, scoresFor] of preparedBlocks(study, choice, isWanted, task))
    filled = takeMasked(keys, scoresFor(reader), mask, score, filled);
  return { tweet, score };
}
