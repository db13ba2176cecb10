import { asMeasure, USUAL_MEASURE } from '../../variables/sentiment.ts';
import { columnOf } from '../../variables/values.ts';
import type { TestEvents } from '../../store/runs/test-events.ts';
import type { Study } from '../../store/study.ts';
import { readLexicon } from '../../store/text/lexicon.ts';
import type { FeatureMaker } from '../features/maker.ts';
import { meanAp, readerAps } from '../fitting/evaluate.ts';
import { summarise } from '../timelines/summary.ts';
import type { Experiment, Sources } from './experiment.ts';
import { codesBasisOf, type RunInput } from './shape.ts';

/** By key: 1 for a sentiment tweet. By another measure than VADER, that is one which is not neutral. */
function sentimentTweets(study: Study, id: string): Float64Array {
  if (id === USUAL_MEASURE) return columnOf(study, 'has_sentiment');
  const { variable, toneOf } = asMeasure(study, id);
  return columnOf(study, variable).map((score) =>
    Number.isNaN(score) ? NaN : Number(toneOf(score) !== 'neutral'),
  );
}

/** The paper's Eq. 12, over each reader's training retweets. Those of unknown sentiment do not count. */
function sentimentShares(study: Study, { selection }: FeatureMaker, measure: string): Float64Array {
  const { readerKeys, tweetKeys, events, train } = selection;
  const hasSentiment = sentimentTweets(study, measure);
  const [withSentiment, all] = [new Float64Array(readerKeys.length), new Float64Array(readerKeys.length)];
  for (const row of train) {
    const isSentiment = hasSentiment[tweetKeys[events.tweet[row]]];
    if (!events.label[row] || Number.isNaN(isSentiment)) continue;
    withSentiment[events.reader[row]] += isSentiment;
    all[events.reader[row]]++;
  }
  return withSentiment.map((count, reader) => count / all[reader]);
}

export function testEventsOf(study: Study, { maker, settings }: Experiment & Sources): TestEvents {
  const { events, heldOut, tweetKeys } = maker.selection;
  const places = new Int32Array(tweetKeys.length).fill(-1);
  const tweetIds: string[] = [];
  const tweet = heldOut.rows.map((row) => {
    const number = events.tweet[row];
    if (places[number] < 0) places[number] = tweetIds.push(maker.documents.tweetId.terms[number]) - 1;
    return places[number];
  });
  const sentimentShare = sentimentShares(study, maker, settings.sentiment);
  return {
    readerIds: maker.readerIds,
    sentimentShare,
    start: heldOut.start,
    tweetIds,
    tweet,
    retweeted: heldOut.label,
  };
}

export function inputOf(study: Study, { timelines, maker, rows }: Experiment & Sources): RunInput {
  const { heldOut, tweetKeys } = maker.selection;
  const { objects, concepts } = maker.documents;
  const tied = readerAps(heldOut, new Float32Array(heldOut.rows.length));
  const readersLeftOut = tied.filter(Number.isNaN).length;
  const withImages = tweetKeys.filter((_, row) =>
    [objects, concepts].some(({ starts }) => starts[row + 1] > starts[row]),
  );
  return {
    timelines: summarise(timelines),
    chance: meanAp(tied) ?? 0,
    readersEvaluated: tied.length - readersLeftOut,
    readersLeftOut,
    tweets: tweetKeys.length,
    imageShare: withImages.length / tweetKeys.length,
    lexicon: [...readLexicon(study)],
    codesBasis: codesBasisOf(rows.map(({ features }) => features)),
  };
}
