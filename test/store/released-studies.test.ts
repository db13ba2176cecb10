import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { CancelledError } from '../../main/common/errors.ts';
import { inferenceOf } from '../../main/experiment/inference/inference.ts';
import { MIGRATIONS } from '../../main/store/migrations/index.ts';
import { dataOf } from '../support/analyses.ts';
import { newStudy, scratch } from '../support/scratch.ts';

// Each is a synthetic demo with analysed images, a lexicon addition, a sample, codes, a filter and a run.
// Each later one is the one before, with some of what its format adds.
const FOLDER = join(import.meta.dirname, '../fixtures/studies');
const schemaOf = ({ db }) => db.prepare('SELECT name, sql FROM sqlite_schema ORDER BY name').all();

test('every format has a kept study', () => {
  expect(readdirSync(FOLDER).sort()).toEqual(
    MIGRATIONS.map((_, index) => `format-${index + 1}.undertone.gz`).sort(),
  );
});

const copyOf = (format) =>
  scratch('old.undertone', gunzipSync(readFileSync(join(FOLDER, `format-${format}.undertone.gz`))));

test.each(['Saving a backup', 'Upgrading the study'])(
  'an upgrade is a job, and a cancel at "%s" leaves the older study as it was',
  async (stage) => {
    let cancels = true;
    const onChange = ([job]) =>
      cancels && job?.stage === stage && !job.cancelling && session.jobs.cancel(job.name);
    const { session, study } = await newStudy({ onChange });
    const path = copyOf(1);
    const before = readFileSync(path);
    await expect(session.open(path, false)).rejects.toThrow(CancelledError);
    expect(readFileSync(path).equals(before)).toBe(true);
    expect(session.study).toBe(study);
    cancels = false;
    expect((await session.open(path, false)).db.pragma('user_version', { simple: true })).toBe(
      MIGRATIONS.length,
    );
  },
);

describe.each([1, 2])('a study of format %i', async (format) => {
  const { session, call, study: fresh } = await newStudy();
  const freshSchema = schemaOf(fresh);
  const study = await session.open(copyOf(format), false);

  test('comes to the same schema as a new one', () => {
    expect(schemaOf(study)).toEqual(freshSchema);
  });

  test('has its tweets, images, lexicon and filter', async () => {
    expect(await call('tweets.totals', {})).toMatchObject({ tweets: 1991, retweets: 186, isSynthetic: true });
    expect((await call('images.ofTweet', { id: 'synthetic-3' })).images[0].concepts).toHaveLength(5);
    expect(await call('text.lexicon', {})).toMatchObject([{ word: 'market', valence: 1 }]);
    expect(await call('filters.saved', { name: 'Gloomy' })).toEqual({
      where: [{ variable: 'tone', values: ['negative'] }],
    });
  });

  test("has its coders' work", async () => {
    expect(await call('coding.samples', {})).toMatchObject([{ name: 'First' }]);
    expect(await call('coding.notes', {})).toMatchObject([{ coder: 'coder_a', memo: 'A synthetic memo' }]);
    expect((await dataOf(call, 'agreement', { variable: 'Sentiment' }))[0]).toMatchObject({
      items: 2,
      percentAgreement: 0.5,
    });
  });

  test("has its run's plan and results", async () => {
    const run = await call('runs.find', { run: 'Kept' });
    expect(run).toMatchObject({ finished: true, planned: [{ key: 'ffm:publisher+topic+sentiment' }] });
    const { results, chance, comparisons } = inferenceOf(study, run);
    expect([results[0].value, chance.value, comparisons]).toEqual([
      expect.closeTo(0.454299, 6),
      expect.closeTo(0.152, 3),
      0,
    ]);
  });

  test('has its run, and ranks with its model', async () => {
    const { name, results } = (await call('runs.list', {})).at(-1);
    expect([name, results[0].map]).toEqual(['Kept', expect.closeTo(0.454299, 6)]);
    const audience = await call('audience.readers', { run: 'Kept', subject: { text: 'A lovely market' } });
    expect(audience.readers[0]).toMatchObject({ handle: 'reader_002', score: expect.closeTo(1.2475, 3) });
  });

  test("has parts that add up to its run's scores, also once its tweets read differently", async () => {
    study.write('data', () => study.sql("UPDATE tweet_tokens SET sentiment_words = 'bad'").run());
    for (const { score, contributions } of (await call('ranking.list', { run: 'Kept', reader: 'reader_002' }))
      .rows) {
      expect(contributions).toHaveProperty('changed');
      expect(Object.values(contributions).reduce((sum, part) => sum + part)).toBeCloseTo(score, 4);
    }
  });
});

test('a study of format 2 has its variables, its run on one of them, and its report', async () => {
  const { session, call } = await newStudy();
  await session.open(copyOf(2), false);
  expect(await call('filters.groups', { variable: 'topics_trade' })).toMatchObject(
    [1932, 55, 4].map((tweets) => ({ tweets })),
  );
  const { rows } = await call('tweets.page', { view: { order: { by: 'warmth' } }, limit: 2 });
  expect(rows.map(({ tweet }) => tweet.id)).toEqual(['synthetic-3', 'synthetic-4']);
  expect(await call('runs.find', { run: 'Own' })).toMatchObject({
    finished: true,
    settings: { ownFactors: [{ name: 'own', variables: ['topics_trade'] }] },
    results: [{ map: expect.closeTo(0.157303, 6) }, { map: expect.closeTo(0.151086, 6) }],
  });
  expect(await call('report.sections', {})).toMatchObject([
    { question: { analysis: 'over-time', options: { period: 'week' } } },
  ]);
});

test('runs of format 1 keep the rows and comparisons that 0.1.0 gave them, and get a name each', async () => {
  const path = copyOf(1);
  const old = new Database(path);
  const copy = old.prepare(
    `INSERT INTO runs SELECT NULL, name, created_at, json_set(settings, '$.factorSets', NULL, '$.models', json(?)),
       algorithm_version, fingerprint, checked_at, study_changed, input, test_events FROM runs WHERE id = 1`,
  );
  for (const models of [['ffm'], ['extended', 'rate']]) copy.run(JSON.stringify(models));
  old.exec(`UPDATE runs SET name = 'Run 9', settings = json_set(settings, '$.codesVariable', 'Sentiment',
    '$.factorSets', json('[["codes"]]')) WHERE id = 1`);
  old.close();
  const { session, call } = await newStudy();
  await session.open(path, false);
  const runs = await call('runs.list', {});
  expect(runs.map(({ name, planned, comparisons }) => [name, planned.length, comparisons.length])).toEqual([
    ['Kept', 19, 36],
    ['Kept (run 2)', 10, 15],
    ['Run 1', 1, 0],
  ]);
  expect(runs[2].settings.ownFactors).toEqual([{ name: 'codes', variables: ['code_Sentiment'] }]);
  expect(runs[1].comparisons[12]).toMatchObject({
    label: 'Sentiment against the placebo',
    first: { key: 'ffm:publisher+topic+sentiment' },
    second: { key: 'ffm:placebo', factors: ['publisher', 'topic'] },
  });
});
