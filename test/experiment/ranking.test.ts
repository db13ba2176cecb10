import { sum } from 'd3-array';
import * as fc from 'fast-check';
import { beforeAll, expect, it, vi } from 'vitest';
import { unwatched } from '../../main/common/task.ts';
import { agreedSign } from '../../main/experiment/ranking/audience.ts';
import { bestForText, chooseModel } from '../../main/experiment/ranking/choice.ts';
import { rankerOf } from '../../main/experiment/ranking/ranker.ts';
import { topPlaces } from '../../main/experiment/ranking/list.ts';
import { scoredUnseen } from '../../main/experiment/ranking/unseen.ts';
import { timelinesOf } from '../../main/experiment/timelines/timelines.ts';
import { findAccount } from '../../main/store/accounts/find.ts';
import { attributeValues } from '../../main/store/accounts/attributes.ts';
import { cliJson } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { ALL_THREE, demoStudy, QUICK, readLines } from './support.ts';

const reader = 'reader_001';
let study, call, path, run;

beforeAll(async () => {
  ({ study, call, path } = await demoStudy({ events: 30_000 }));
  await call('runs.ablate', {
    ...QUICK,
    models: ['extended', 'fm', 'rate'],
    factorSets: [[...ALL_THREE, 'relationship']],
  });
  run = await call('runs.ablate', { ...QUICK, factorSets: [['publisher'], ALL_THREE] });
});

const outlookOf = (name) => attributeValues(study, 'outlook').get(findAccount(study, name).key);

it('finds the top of any list as a full sort does', async () => {
  const scores = fc.array(fc.integer({ min: -5, max: 5 }), { maxLength: 200, size: 'max' });
  await fc.assert(
    fc.property(scores, fc.integer({ min: 1, max: 30 }), (list, count) => {
      const sorted = [...list.keys()].sort((a, b) => list[b] - list[a]);
      expect(topPlaces(new Float32Array(list), count)).toEqual(sorted.slice(0, count));
    }),
  );
});

it('keeps the best model by validation MAP', async () => {
  const best = run.results.toSorted((a, b) => b.search.validationMap - a.search.validationMap)[0];
  expect(await call('ranking.model', {})).toMatchObject({ run: run.id, result: best.key, isPrepared: true });
  expect(await call('ranking.model', { result: 'ffm:publisher' })).toMatchObject({ isPrepared: false });
});

it('tries wordings on a model that reads them, even where the publisher alone predicts best', async () => {
  const rowOf = (factors, validationMap, control = null) => ({ factors, control, search: { validationMap } });
  const [publisher, topic, whole] = [
    rowOf(['publisher'], 0.9),
    rowOf(['publisher', 'topic'], 0.8),
    rowOf(['publisher', 'topic', 'sentiment'], 0.7),
  ];
  const others = [rowOf(['topic', 'sentiment'], 0.4), rowOf(whole.factors, 1, 'placebo')];
  const best = (...results) => bestForText({ ...run, results });
  expect(best(publisher, topic, ...others, whole)).toBe(whole);
  expect(best(publisher, topic)).toBe(topic);
  expect(best(publisher)).toBe(publisher);
  const asked = { forText: true, result: 'ffm:publisher' };
  expect(await call('ranking.model', asked)).toMatchObject({ result: 'ffm:publisher' });
});

it.each([
  ['2', 'ffm:publisher+topic+sentiment'],
  ['2', 'ffm:publisher'],
  ['1', 'extended:publisher+topic+sentiment+relationship'],
  ['1', 'fm:publisher+topic+sentiment+relationship'],
  ['1', 'rate:none'],
])('splits the stored scores of run %s, %s exactly', async (run, result) => {
  await call('ranking.prepare', { run, result });
  for (const { tweet, score, contributions } of (await call('ranking.list', { run, result, reader })).rows) {
    const why = await call('explain.score', { run, result, reader, subject: { tweetId: tweet.id } });
    expect(sum(Object.values(contributions))).toBeCloseTo(score, 4);
    expect(sum(why.parts, (part) => part.contribution)).toBeCloseTo(score, 4);
    for (const { part, contribution, features } of why.parts) {
      if (part !== 'base')
        expect(sum(features, (feature) => feature.contribution)).toBeCloseTo(contribution, 9);
    }
  }
});

it('scores a typed tweet as it scores the same tweet in the study', async () => {
  const { rows } = await call('ranking.list', { reader });
  const { tweet, score } = rows.find(
    (row) => !row.tweet.hasImages && row.tweet.sentiment && row.contributions.tweet === 0,
  );
  const { readers } = await call('audience.readers', {
    subject: { text: tweet.text, publisher: tweet.publisher.handle },
  });
  expect(readers.find(({ handle }) => handle === reader).score).toBeCloseTo(score, 4);
});

it('ranks only unseen tweets, with the scores that they get one by one', async () => {
  const choice = chooseModel(study);
  const { id, key } = findAccount(study, reader);
  const { tweet, score } = await scoredUnseen(study, choice, id, {}, unwatched);
  const { readers, start, tweet: events } = timelinesOf(study);
  const seen = new Set(events.subarray(start[readers.indexOf(key)], start[readers.indexOf(key) + 1]));
  expect(tweet.filter((each) => seen.has(each))).toHaveLength(0);
  expect(tweet.length + seen.size).toBe(
    study.sql('SELECT count(*) FROM tweets WHERE publisher <> ?').pluck().get(key),
  );
  const ranker = rankerOf(study, choice);
  const direct = ranker.scoreAll(ranker.datasetFor(ranker.read(tweet), ranker.readerOf(id)));
  expect(Math.max(...direct.map((value, place) => Math.abs(value - score[place])))).toBeLessThan(1e-4);
});

it('gives the same list after reading ahead, without reading any tweet for it', async () => {
  const listed = () => scoredUnseen(study, chooseModel(study), findAccount(study, reader).id, {}, unwatched);
  const before = await listed();
  study.forget();
  await call('ranking.readAhead', {});
  const read = vi.spyOn(rankerOf(study, chooseModel(study)), 'read');
  expect(await listed()).toEqual(before);
  expect(read).not.toHaveBeenCalled();
  read.mockRestore();
});

it("sends the paper's pair to readers of opposite outlook", () => {
  const cheerfulAmongTop = (word) => {
    const text = `The harbour policy is ${word}`;
    const list = cliJson('audience', path, '--text', text, '--publisher', reader);
    expect(list.map(({ lift }) => lift)).toEqual(list.map(({ lift }) => lift).sort((a, b) => b - a));
    return list.slice(0, 20).filter(({ reader_id }) => outlookOf(reader_id) === 'cheerful').length;
  };
  expect(cheerfulAmongTop('good')).toBeGreaterThan(cheerfulAmongTop('bad') + 4);
});

it('gives no credit to a wording that the model does not know, and counts a preference only where seeds agree', async () => {
  const ask = (text, more = {}) =>
    call('audience.readers', { run: '3', subject: { text, ...more.subject }, against: more.against });
  await call('runs.ablate', { ...QUICK, seeds: 3, factorSets: [ALL_THREE] });
  const nonsense = await ask('The zzqx');
  expect(nonsense.unknownWords).toEqual(['zzqx']);
  expect(new Set(nonsense.readers.flatMap(({ lift, leaning }) => [lift, leaning]))).toEqual(new Set([0]));
  for (const { lift, publisher, wording } of (await ask('zzqx', { subject: { publisher: reader } })).readers)
    expect([lift, wording]).toEqual([publisher, 0]);

  const { readers } = await ask('The policy is good', { against: { text: 'The policy is bad' } });
  const decided = readers.filter(({ leaning }) => leaning !== 0);
  const right = decided.filter(({ id, leaning }) => leaning > 0 === (outlookOf(id) === 'cheerful'));
  expect(decided.length).toBeGreaterThan(readers.length / 2);
  expect(right.length / decided.length).toBeGreaterThan(0.9);
  expect([[1, 2, 3], [-1, -2], [1, -1, 1], [0, 0], [5]].map(agreedSign)).toEqual([1, -1, 0, 0, 0]);

  // The AP beside a list is that list's, not the mean over the seeds.
  const [{ id, ap }] = await call('ranking.readers', { run: '3' });
  const { retweetRanks } = await call('ranking.list', { run: '3', reader: id });
  expect(ap).toBeCloseTo(sum(retweetRanks, (rank, above) => (above + 1) / rank) / retweetRanks.length, 6);
  await call('runs.remove', { run: '3' });
});

it('shows the nearest model for a link to a removed run or to a row that cannot rank', async () => {
  expect(await call('ranking.model', { run: '99' })).toMatchObject({
    run: run.id,
    instead: expect.stringMatching(/removed/),
  });
  expect(await call('ranking.model', { result: 'ffm:placebo' })).toMatchObject({
    run: run.id,
    instead: expect.any(String),
  });
});

it('reads the planted taste for tone off the model', async () => {
  const readers = (await call('ranking.readers', {})).slice(0, 20);
  let right = 0;
  for (const { id } of readers) {
    const { items } = (await call('explain.tastes', { reader: id })).kinds.find(
      ({ kind }) => kind === 'tones',
    );
    const effectOf = (tone) => items.find(({ value }) => value === tone).effect;
    right += Number(effectOf('positive') > effectOf('negative') === (outlookOf(id) === 'cheerful'));
  }
  expect(right).toBeGreaterThanOrEqual(18);
});

it('writes lists for one reader, a group and all', async () => {
  const out = scratch('ranked.jsonl');
  cliJson('rank', path, '--reader', '@READER_001', '--top', '5', '--contributions', '--out', out);
  const rows = readLines(out);
  expect(rows.map(({ rank }) => rank)).toEqual([1, 2, 3, 4, 5]);
  expect(rows[0]).toMatchObject({
    reader_id: findAccount(study, reader).id,
    tweet_id: expect.any(String),
    text: expect.any(String),
  });
  expect(
    sum(Object.entries(rows[0]), ([name, value]) => (name.startsWith('contribution_') ? value : 0)),
  ).toBeCloseTo(rows[0].score, 4);

  const { testPositives, testNegatives } = run.input.timelines;
  expect(await call('ranking.save', { path: out })).toMatchObject({ rows: testPositives + testNegatives });
  await call('ranking.save', {
    path: out,
    group: { name: 'Outlook', value: 'Critical' },
    top: 2,
    unseen: { where: [{ variable: 'has_sentiment', values: ['yes'] }] },
    sharing: 'ids',
  });
  expect(new Set(readLines(out).map(({ reader_id }) => outlookOf(reader_id)))).toEqual(new Set(['critical']));
  expect(readLines(out)[0]).not.toHaveProperty('text');
  await expect(call('ranking.save', { path: out, readers: [rows[0].publisher_id] })).rejects.toThrow(
    /not one of the readers/,
  );
});

it("keeps a run's scores and their parts as they were, whatever changes in the study", async () => {
  const { study, call } = await demoStudy();
  await call('runs.ablate', { ...QUICK, factorSets: [[...ALL_THREE, 'relationship']] });
  const listed = async () =>
    (await call('ranking.list', { reader })).rows.map(({ score, contributions }) => [score, contributions]);
  const before = await listed();
  study.write('data', () => {
    study.sql("UPDATE tweet_tokens SET words = 'harbour', sentiment_words = 'bad'").run();
    study.sql('UPDATE tweet_sentiment SET neg = 1, neu = 0, pos = 0').run();
  });
  expect(await listed()).toEqual(before);
  const [{ tweet, score }] = (await call('ranking.list', { reader })).rows;
  expect((await call('explain.score', { reader, subject: { tweetId: tweet.id } })).score).toBeCloseTo(
    score,
    4,
  );
});

it('ranks with image features and codes as the run scored with them', async () => {
  const { study, call } = await demoStudy();
  const tweets = study.sql('SELECT key, id FROM tweets').all();
  const label = study.sql('INSERT INTO tweet_image_labels (tweet, kind, label, score) VALUES (?, ?, ?, 0.5)');
  study.write('images', () => {
    for (const { key } of tweets.filter(({ key }) => key % 2)) {
      label.run(key, 'objects', `object ${key % 3}`);
      label.run(key, 'concepts', `concept ${key % 5}`);
    }
  });
  await call('coding.saveVariable', {
    name: 'Kind',
    kind: 'single',
    codes: [{ name: 'Odd' }, { name: 'Even' }],
  });
  const codes = tweets.map(({ id, key }) => `${id},${key % 2 ? 'Odd' : 'Even'}`);
  await call('coding.merge', {
    coder: 'coder_a',
    path: scratch('codes.csv', ['tweet_id,Kind', ...codes].join('\n')),
  });
  const { input } = await call('runs.ablate', {
    ...QUICK,
    codesVariable: 'Kind',
    factorSets: [[...ALL_THREE, 'codes']],
  });
  expect(input).toMatchObject({ imageShare: expect.closeTo(0.5, 1), codesBasis: 'people' });

  const groups = new Set();
  for (const { tweet, score } of (await call('ranking.list', { reader })).rows) {
    const why = await call('explain.score', { reader, subject: { tweetId: tweet.id } });
    expect(why.score).toBeCloseTo(score, 4);
    for (const { group } of why.parts.flatMap(({ features }) => features)) groups.add(group);
  }
  expect([...groups]).toEqual(
    expect.arrayContaining(['objects', 'concepts', expect.stringMatching(/^codes: /)]),
  );
});
