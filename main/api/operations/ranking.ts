import { z } from 'zod';
import { checked } from '../../common/checked.ts';
import { unwatched } from '../../common/task.ts';
import { rowLabel } from '../../experiment/inference/wording.ts';
import {
  bestForText,
  chooseModel,
  isPrepared,
  nearestModel,
  readsTypedTone,
  wantedModel,
} from '../../experiment/ranking/choice.ts';
import {
  chosenReaders,
  contributionsOf,
  listOptions,
  rankedList,
  readerChoice,
} from '../../experiment/ranking/list.ts';
import { readersOf } from '../../experiment/ranking/readers.ts';
import { prepareUnseen } from '../../experiment/ranking/unseen.ts';
import { findResult } from '../../experiment/runs/read.ts';
import { tweetCards } from '../../explore/cards.ts';
import { sharingSchema } from '../../sharing/share-table.ts';
import { MODELS } from '../../learn/settings.ts';
import { action, job, query } from '../operation.ts';

/** Of a filter's unseen tweets, unless more are asked for: there may be millions for each reader. */
const USUAL_TOP = 100;

/** The model that ranks, and the run's others; null while the study has no result. */
export const model = action(
  wantedModel.extend({ forText: z.boolean().optional() }),
  ({ forText, ...wanted }, { study }) => {
    const nearest = nearestModel(study, wanted);
    if (!nearest) return null;
    const { run } = nearest.choice;
    const best = (forText ? bestForText(run) : findResult(run)).key;
    const isAsked = nearest.choice.result.key === wanted.result;
    const choice = isAsked ? nearest.choice : chooseModel(study, { run: run.id, result: best });
    const { result } = choice;
    return {
      instead: nearest.instead,
      run: run.id,
      runName: run.name,
      result: result.key,
      label: rowLabel(result),
      factors: result.factors,
      usesFactors: MODELS[result.model].usesFactors,
      /** Of the seed that ranks. */
      map: result.seeds[0].map,
      readsTypedTone: readsTypedTone(run, result),
      chance: run.input.chance,
      studyChanged: run.studyChanged,
      isPrepared: isPrepared(study, choice),
      offered: run.results
        .filter(({ control }) => control !== 'placebo')
        .map((row) => ({ key: row.key, label: rowLabel(row), isBest: row.key === best })),
    };
  },
);

export const prepare = job('Preparing the model', wantedModel, async (wanted, { study, task }) => {
  const choice = chooseModel(study, wanted);
  if (isPrepared(study, choice)) return;
  const { prepareModel } = await import('../../experiment/ranking/prepare.ts');
  await prepareModel(study, choice, task);
});

export const readers = query(wantedModel, (wanted, { study }) =>
  readersOf(study, chooseModel(study, wanted)),
);

/** In a large study the first list of unseen tweets takes seconds, most of which can be spent before it is asked for. */
export const readAhead = query(wantedModel, async (wanted, { study }) => {
  const choice = chooseModel(study, wanted);
  if (isPrepared(study, choice)) await prepareUnseen(study, choice, unwatched);
});

/** A page of one reader's list. Rows have their contributions where the model is prepared. */
export const list = query(
  wantedModel.extend({
    reader: z.string(),
    unseen: listOptions.shape.unseen,
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).max(500).default(25),
  }),
  async ({ reader, unseen, offset, limit, ...wanted }, { study }) => {
    const choice = chooseModel(study, wanted);
    const [id] = chosenReaders(study, choice, { readers: [reader] });
    const ranked = await rankedList(study, choice, id, { unseen, top: unseen && offset + limit }, unwatched);
    const keys = ranked.tweet.subarray(offset, offset + limit);
    const splits = isPrepared(study, choice)
      ? contributionsOf(study, choice, id, {
          tweet: keys,
          score: ranked.score.subarray(offset, offset + limit),
        })
      : [];
    return {
      total: ranked.candidates,
      /** For test events: where in the whole list the reader's retweets stand. */
      retweetRanks: [...(ranked.retweeted ?? [])].flatMap((isRetweet, place) => (isRetweet ? place + 1 : [])),
      rows: tweetCards(study, keys).map((tweet, index) => ({
        rank: offset + index + 1,
        tweet,
        score: ranked.score[offset + index],
        retweeted: ranked.retweeted ? ranked.retweeted[offset + index] === 1 : null,
        contributions: splits.at(index) ?? null,
      })),
    };
  },
);

/** A page of the tweets behind a mark of the feed audit, each with the number of readers whose feed has it. */
export const feed = query(
  z.object({
    options: z.record(z.string(), z.unknown()),
    part: z.unknown(),
    offset: z.int().min(0),
    limit: z.int().min(1).max(500),
  }),
  async ({ options, part, offset, limit }, { study }) => {
    const { auditOptions } = await import('../../analyses/audit/feeds.ts');
    const { feedPart, tweetsOfPart } = await import('../../analyses/audit/tweets.ts');
    const { tweets, ...about } = tweetsOfPart(study, checked(auditOptions, options), checked(feedPart, part));
    const page = tweets.slice(offset, offset + limit);
    const cards = tweetCards(
      study,
      page.map(([key]) => key),
    );
    return {
      ...about,
      total: tweets.length,
      rows: cards.map((tweet, place) => ({ tweet, readers: page[place][1] })),
    };
  },
  // Where the audit has left its feeds.
  () => 'estimating',
);

export const save = job(
  'Exporting ranked lists',
  wantedModel.extend({
    ...readerChoice.shape,
    ...listOptions.shape,
    contributions: z.boolean().default(false),
    sharing: sharingSchema,
    path: z.string().min(1),
  }),
  async (input, context) => {
    const { study, task } = context;
    const { checkTablePath, writeTable } = await import('../../tables/write/write-table.ts');
    const { shareTable } = await import('../../sharing/share-table.ts');
    const { rankedListsTable } = await import('../../experiment/ranking/tables.ts');
    checkTablePath(input.path);
    const choice = chooseModel(study, input);
    const readerIds = chosenReaders(study, choice, input);
    if (input.unseen || input.contributions) await prepare.run(input, context);
    const top = input.top ?? (input.unseen && USUAL_TOP);
    const table = await rankedListsTable(study, choice, readerIds, { ...input, top }, task);
    const written = await writeTable(input.path, shareTable(study, table, input.sharing, task), task);
    const { run, result } = choice;
    return {
      ...written,
      readers: readerIds.length,
      run: run.id,
      result: result.key,
      label: rowLabel(result),
    };
  },
);
