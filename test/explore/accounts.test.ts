import { describe, expect, test } from 'vitest';
import { hasRealData, realData } from '../support/real-data.ts';
import { newStudy, scratch } from '../support/scratch.ts';
import { account, bringIn, HOUR, post, retweet, START } from './records.ts';

const range = (count) => Array.from({ length: count }, (_, index) => index);
const handlesOf = async (call, query) =>
  (await call('accounts.page', { query })).rows.map(({ handle }) => handle);

test('the list counts posts, retweets and Eq. 12, and sorts unknown values last', async () => {
  const { study, call } = await newStudy();
  await bringIn(study, [
    post(1, 'news', 'A wonderful day'),
    post(2, 'news', 'The ferry leaves at noon'),
    post(3, 'news', 'Good ferry, bad tide'),
    post(4, 'news', 'Une journée horrible', { lang: 'fr' }),
    ...[1, 2, 3, 4].map((id) => retweet('Reader_B', id)),
    retweet('reader_a', 1),
  ]);
  expect((await call('accounts.page', {})).rows).toMatchObject([
    { handle: 'Reader_B', posts: 0, retweets: 4, sentimentShare: 2 / 3, ap: null },
    { handle: 'reader_a', retweets: 1, sentimentShare: 1 },
    { handle: 'news', posts: 4, retweets: 0, sentimentShare: null },
  ]);
  expect(await handlesOf(call, { sort: 'sentimentShare' })).toEqual(['reader_a', 'Reader_B', 'news']);
  expect(await handlesOf(call, { sort: 'sentimentShare', reversed: true })).toEqual([
    'Reader_B',
    'reader_a',
    'news',
  ]);
  expect(await handlesOf(call, { sort: 'handle', like: '@READER' })).toEqual(['reader_a', 'Reader_B']);
});

test('volume alone is not automation, and excluding an account can be taken back', async () => {
  const { study, call } = await newStudy();
  const retweets = (handle, count, more = () => ({})) =>
    range(count).map((id) => retweet(handle, id, more(id)));
  const posts = (handle, first) => range(10).map((id) => post(first + id, handle, 'Hello'));
  await bringIn(study, [
    ...range(300).map((id) => post(id, 'news', 'Tide tables')),
    ...range(9).flatMap((reader) => retweets(`reader_${reader}`, 25)),
    ...retweets('keen', 200),
    ...posts('keen', 1000),
    ...retweets('silent', 200),
    ...retweets('rapid', 200, (id) => ({ createdAt: START + 300 * HOUR + id * 60_000 })),
    ...posts('rapid', 2000),
    { kind: 'account', account: account('reader_0', { description: 'A bot that retweets tides' }) },
    { kind: 'account', account: account('reader_1', { description: 'Botanist, not a bot' }) },
  ]);
  expect(await handlesOf(call, { only: 'automated', sort: 'handle' })).toEqual([
    'rapid',
    'reader_0',
    'silent',
  ]);

  const before = await call('timelines.summary', {});
  expect(await call('accounts.exclude', { accounts: ['@Silent', 'id-silent'] })).toEqual({ changed: 1 });
  expect(await handlesOf(call, { only: 'excluded' })).toEqual(['silent']);
  expect(await call('accounts.suspects', {})).toMatchObject([
    { id: 'id-rapid', retweets: 200 },
    { id: 'id-reader_0', retweets: 25 },
  ]);
  expect((await call('timelines.summary', {})).readers).toBe(before.readers - 1);
  await call('accounts.exclude', { accounts: ['silent'], excluded: false });
  expect(await call('timelines.summary', {})).toEqual(before);
});

test.skipIf(!hasRealData)('on useR! 2019 the two retweet bots are pointed out, and nobody else', async () => {
  const { call } = await newStudy();
  await call('imports.run', { paths: [realData('user2019')] });
  expect(await handlesOf(call, { only: 'automated' })).toEqual(['rstatstweet', 'rstats4ds']);
});

describe('a table of attributes', () => {
  const IDS = { ash: '1234567890123456789', birch: '22222222', cedar: '33333333' };

  async function adding(table) {
    const { study, call } = await newStudy();
    await bringIn(
      study,
      Object.entries(IDS).map(([handle, id], index) =>
        post(index, handle, 'Hello', { publisher: { id, handle } }),
      ),
    );
    const add = (content, dryRun) =>
      call('accounts.addAttributes', { path: scratch('accounts.csv', content), dryRun });
    const parties = () =>
      Promise.all(
        Object.keys(IDS).map(
          async (account) => (await call('accounts.details', { account })).attributes[0]?.value,
        ),
      );
    return { result: table && (await add(table)), add, parties, call };
  }

  test.each([
    ['ids', `user_id,party\n${IDS.ash},Green\n22222222,Green\n33333333,N/A`],
    ['handles and links', 'Handle;PARTY\r\n@ASH;Green\r\n\r\nhttps://x.com/birch?lang=en; green \r\n'],
    [
      'a title and row numbers',
      'Our accounts\n\nid,screen name,party\n1,ash,Green\n2,birch,Green\n2,birch,Green\n3,cedar,',
    ],
    ['ids that a spreadsheet rounded', 'user_id,handle,party\n1.23457E+18,ash,Green\n22222222,,Green'],
    [
      'a handle that has changed hands',
      'user_id,handle,party\n1234567890123450000,ash,Green\n22222222,old,Green\n99999999,cedar,Blue',
    ],
  ])('is read from %s', async (_, table) => {
    expect(await (await adding(table)).parties()).toEqual(['Green', 'Green', undefined]);
  });

  test('reports rows that match nobody, and a second table changes only what it names', async () => {
    const { result, add, parties, call } = await adding('handle,party\nash,Green\nbirch,Green\nelm,Blue');
    expect(result).toMatchObject({
      matched: 2,
      unmatched: 1,
      unmatchedExamples: [{ line: 4, account: 'elm' }],
    });
    await add('handle,party\nash,Red', true);
    await add('handle,Party\nbirch,Blue');
    expect(await parties()).toEqual(['Green', 'Blue', undefined]);
    expect(await handlesOf(call, { attribute: { name: 'party', value: null } })).toEqual(['cedar']);
  });

  test.each([
    ['who,party\nnobody,Green', 'needs a column called "user_id" or "handle"'],
    ['handle\nash', 'says nothing about them'],
    ['handle,party\nelm,Green', 'No row of the table names an account'],
    ['handle,party,Party\nash,Green,Blue', 'Two columns are called "party"'],
    ['handle,party\nbirch,Red\nash,Green\nASH,Blue', 'Lines 3 and 4 are the same account'],
    ['user_id,party\n22222222,Red\n1.23457E+18,Green', 'Line 3: a spreadsheet has rounded the id'],
  ])('is refused whole, with the cause: %j', async (table, message) => {
    const { add, call } = await adding();
    await expect(add(table)).rejects.toThrow(message);
    expect(await call('accounts.attributes', {})).toEqual([]);
  });
});
