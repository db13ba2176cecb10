import { readdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, it } from 'vitest';
import { newStudy } from '../support/scratch.ts';
import { add, demoStudy, post, retweet } from './support.ts';

async function threadedStudy() {
  const made = await newStudy({ threads: true });
  await add(made.study, [post('1', 'harbour_news', 1000), retweet('reader_001', '1', 2000)]);
  return made;
}

it('answers a query from the writes before it, and an action while the query is under way', async () => {
  const { call } = await threadedStudy();
  const readers = async () => (await call('timelines.summary', { minRetweets: 1 })).readers;
  await call('timelines.settings', {});
  const slow = readers();
  expect(await Promise.race([slow, call('timelines.settings', {})])).toHaveProperty('window');
  expect(await slow).toBe(1);
  await call('accounts.exclude', { accounts: ['reader_001'] });
  expect(await readers()).toBe(0);
  await expect(call('ranking.readers', {})).rejects.toThrow('This study has no run yet');
});

it('sees a write in every lane', async () => {
  const { call, study, session } = await demoStudy({ events: 3000 });
  const threaded = (await newStudy({ threads: true })).session;
  await threaded.open(study.path, false);
  const answers = ({ call }) =>
    Promise.all([
      call('timelines.summary', {}),
      ...['tone', 'odds'].map((analysis) => call('analyses.answer', { analysis })),
    ]);
  const before = await answers(threaded);
  await call('accounts.exclude', { accounts: ['reader_001'] });
  const after = await answers(threaded);
  expect(after).toEqual(await answers(session));
  after.forEach((answer, lane) => expect(answer).not.toEqual(before[lane]));
});

it('leaves the study as one file, even when it closes during a query', async () => {
  const { call, session, path } = await threadedStudy();
  await call('filters.count', { filter: {} });
  for (const analysis of ['tone', 'odds']) await call('analyses.answer', { analysis });
  await call('accounts.exclude', { accounts: ['reader_001'] });
  await Promise.all([Promise.allSettled([call('timelines.summary', {})]), session.close()]);
  expect(readdirSync(dirname(path))).toEqual(['study.undertone']);
});
