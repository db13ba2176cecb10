import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { unwatched } from '../../main/common/task.ts';
import { originalFromWords } from '../../main/sources/formats/x-common.ts';
import { ablate } from '../../main/experiment/runs/ablate.ts';
import { runSettings } from '../../main/experiment/runs/settings.ts';
import { settingsOf } from '../../main/experiment/timelines/settings.ts';
import { erase } from '../../main/sources/removal/erase.ts';
import { openStudy } from '../../main/store/open.ts';
import { ingest } from '../../main/sources/ingest.ts';
import { codingStudy, idOf } from '../coding/support.ts';
import { serveWorld } from '../collect/servers/serve.ts';
import { collect, namesOn, on, update } from '../collect/support.ts';
import { makeWorld } from '../collect/world.ts';
import { contents, lines } from '../sources/support.ts';
import { v1 } from '../sources/samples.ts';
import { cli, cliJson } from '../support/cli.ts';
import { newStudy, scratch } from '../support/scratch.ts';
import { BLUE, folderOf, png, RED } from '../vision/support.ts';
import { posted, retweeted, studyOf, tracesOf } from './support.ts';

const wren = { id: '700700700', handle: 'Wren_Quill', name: 'Wrenna', description: 'Keeps zebrafinches' };
const [finch, robin] = [
  { id: '2', handle: 'finch' },
  { id: '3', handle: 'robin' },
];
const SECRET = 'Marmalade xylophones are wonderful';
const OF_WREN = [
  '700700700',
  'wren_quill',
  'Wrenna',
  'zebrafinch',
  '9009009',
  'marmalad',
  'xylophon',
  'wrenpic',
];

const RECORDS = [
  posted('9009009', wren, SECRET, { media: ['https://images.example/wrenpic.jpg'] }),
  posted('20', finch, 'Thanks @wren_quill! See https://x.com/Wren_Quill/status/9009009', {
    replyTo: { handle: 'wren_quill' },
    replyToId: '9009009',
  }),
  posted('21', finch, 'Look at this', {
    quotedHandle: 'Wren_Quill',
    quotedText: SECRET,
    values: { about: 'Wren_Quill' },
  }),
  posted('22', { ...robin, description: 'Friend of @Wren_Quill' }, 'Nothing to do with @wren_quills'),
  retweeted(robin, { id: '9009009' }),
  retweeted(finch, originalFromWords('wren_quill', 'Marmalade xylophones…')),
  retweeted({ handle: 'WREN_QUILL' }, { id: '22' }),
  retweeted(finch, { id: '22' }),
  { kind: 'follows', follower: finch, followees: [wren, robin] },
];

const memoOn = (call, tweetId) =>
  call('coding.decide', { coder: 'coder_a', changes: [{ tweetId, kind: 'memo', value: 'A memo' }] });

it('leaves nothing of an account in the file, a copy, a replay or a later import', async () => {
  const { call, study } = await studyOf(RECORDS, [posted('30', robin, 'Another import')]);
  await call('accounts.exclude', { accounts: [wren.id], excluded: true });
  await memoOn(call, '9009009');
  const filter = { where: [{ variable: 'publisher', values: [wren.id, '2'] }] };
  await call('filters.save', { name: 'Two', filter });
  await call('exports.tweets', { path: scratch('found.csv'), filter: { search: 'marmalade' } });
  await call('images.analyse', {
    paths: [folderOf({ '9009009.png': await png(RED), 'wrenpic.jpg': 'broken' })],
  });
  expect(tracesOf(study, OF_WREN)).toEqual(OF_WREN);

  const wanted = { accounts: ['@wren_quill'] };
  expect(await call('removal.preview', wanted)).toMatchObject({
    tweets: 1,
    retweets: 3,
    images: 1,
    codedTweets: 1,
  });
  expect(await call('removal.erase', wanted)).toMatchObject({
    removedAccounts: 1,
    removedTweets: 1,
    removedRetweets: 3,
  });
  expect(contents(study)).toMatchObject({
    tweets: [
      { text: 'Thanks [erased]! See [erased]', reply_to_account: null, reply_to_id: null },
      { text: 'Look at this', quoted_handle: null, quoted_text: null },
      { text: 'Nothing to do with @wren_quills' },
      { id: '30' },
    ],
    retweets: [{ reader: '2', tweet: '22' }],
    follows: [{ follower: '2', followee: '3' }],
  });
  expect(study.sql('SELECT count(*) FROM thumbnails').pluck().get()).toBe(0);
  expect(study.db.pragma('foreign_key_check')).toEqual([]);

  await call('removal.erase', { tweets: ['22'] });
  await call('imports.takeBack', { number: 2 });
  const again = await ingest(study, unwatched, { source: 'again' }, RECORDS);
  expect(again.skipped).toMatchObject([{ reason: 'erased from this study', count: 6 }]);
  await call('study.saveCopy', { path: join(dirname(study.path), 'copy.undertone') });
  expect(tracesOf(study, OF_WREN)).toEqual([]);
});

it('erases a tweet from those that quote it, even from a coded one that no import brings any more', async () => {
  const quoting = (id, quote) => posted(id, finch, 'Look', { quotedText: SECRET, ...quote });
  const { call, study } = await studyOf(
    [RECORDS[0], posted('11', wren, 'This stays'), quoting('21', { quotedHandle: 'wren_quill' })],
    [quoting('23', { quotedId: '9009009' })],
  );
  await memoOn(call, '23');
  await call('imports.takeBack', { number: 2 });
  await call('removal.erase', { tweets: ['https://twitter.com/Wren_Quill/status/9009009?s=20'] });
  expect(contents(study).tweets.map(({ id }) => id)).toEqual(['11', '21', '23']);
  expect(tracesOf(study, ['9009009', 'marmalad', 'wrenpic'])).toEqual([]);
});

it('leaves the study that the other records alone would give', async () => {
  const account = fc.constantFrom('1', '2', '3').map((id) => ({ id, handle: `h${id}` }));
  const tweet = fc.integer({ min: 0, max: 5 }).map((number) => ({
    id: `t${number}`,
    text: `words ${number}`,
    publisher: { id: String(1 + (number % 3)), handle: `h${1 + (number % 3)}` },
  }));
  const record = fc.oneof(
    fc.record({ kind: fc.constant('tweet'), tweet }),
    fc.record({ kind: fc.constant('retweet'), reader: account, tweet }),
  );
  const always = posted('t0', { id: '1', handle: 'h1' }, 'words 0');
  await fc.assert(
    fc.asyncProperty(fc.array(record, { maxLength: 9 }), fc.boolean(), async (some, isAccount) => {
      const { call, study } = await studyOf([always, ...some]);
      await call('removal.erase', isAccount ? { accounts: ['h1'] } : { tweets: ['t0'] });
      const others = some.filter(({ tweet, reader }) =>
        isAccount ? tweet.publisher.id !== '1' && reader?.id !== '1' : tweet.id !== 't0',
      );
      expect(contents(study)).toEqual(contents((await studyOf(others)).study));
    }),
    { numRuns: 10 },
  );
});

it("keeps a run's results, without the erased reader's id", async () => {
  const { call, study } = await newStudy();
  await call('demo.create', { events: 3000 });
  const run = await call('runs.ablate', { seeds: 1, factorSets: [['publisher']] });
  await call('ranking.prepare', {});
  const [reader] = JSON.parse(study.sql('SELECT reader_ids FROM test_events').pluck().get()).toSorted(
    (one, other) => other.length - one.length || other.localeCompare(one),
  );
  expect(tracesOf(study, [reader])).toEqual([reader]);
  const listed = async () => (await call('ranking.readers', {})).map(({ id }) => id);
  const before = await listed();
  await call('removal.erase', { accounts: [reader] });
  expect(await listed()).toEqual(before.filter((id) => id !== reader));
  expect(tracesOf(study, [reader])).toEqual([]);
  expect((await call('runs.list', {}))[0].results).toEqual(run.results);
  expect((await call('exports.scores', { path: scratch('scores.csv') })).rows).toBeGreaterThan(0);
});

it('lets no run that began before it store the erased ids again', async () => {
  const { call, study } = await newStudy();
  await call('demo.create', { events: 3000 });
  using other = new DisposableStack();
  const elsewhere = other.adopt(openStudy(study.path), (opened) => opened.close());
  let reader;
  function report(stage) {
    if (stage !== 'Preparing the model for ranking') return;
    [reader] = JSON.parse(study.sql('SELECT reader_ids FROM test_events').pluck().get()).toSorted(
      (one, next) => next.length - one.length || next.localeCompare(one),
    );
    erase(elsewhere, unwatched, { accounts: [reader], tweets: [], images: [] });
  }
  const settings = runSettings.parse({ seeds: 1, factorSets: [['publisher']], timelines: settingsOf(study) });
  await expect(ablate(study, settings, {}, { ...unwatched, report })).rejects.toThrow(
    'A removal has changed',
  );
  expect(tracesOf(study, [reader])).toEqual([]);
  await call('runs.ablate', settings);
  expect(study.sql('SELECT count(*) FROM run_models').pluck().get()).toBe(1);
});

it('removes a wrong image for good, and takes the right one', async () => {
  const { call, study } = await studyOf([posted('1', finch, 'One'), posted('2', finch, 'Two')]);
  const [red, blue] = [await png(RED), await png(BLUE)];
  const shown = () => study.sql('SELECT tweet, image FROM tweet_images ORDER BY 1, 2').raw().all();
  const add = (files) => call('images.analyse', { paths: [folderOf(files)] });
  await add({ '1.png': red });
  await add({ '1-b.png': blue });
  const thumbnail = study.sql('SELECT jpeg FROM thumbnails WHERE image = 2').pluck().get().toString('latin1');
  expect(await call('removal.erase', { images: [{ tweet: '1', place: 2 }] })).toMatchObject({
    removedImages: 1,
  });
  expect(tracesOf(study, [thumbnail])).toEqual([]);
  await add({ '1-b.png': blue, '2.png': blue });
  expect(shown()).toEqual([
    [1, 1],
    [2, 2],
  ]);
});

it('keeps the codes of a post that its author deleted, and nothing else of it', async () => {
  const { call, study } = await studyOf([RECORDS[0], retweeted(robin, { id: '9009009' }, 'r1')]);
  await memoOn(call, '9009009');
  await ingest(study, unwatched, { source: 'later' }, [{ kind: 'deletion', of: 'tweet', id: '9009009' }]);
  expect(contents(study)).toMatchObject({ tweets: [{ id: '9009009', text: null }], retweets: [] });
  expect(await call('coding.notes', {})).toMatchObject([{ memo: 'A memo' }]);
  expect(tracesOf(study, OF_WREN)).toEqual(['9009009']);
});

it.each(['bluesky', 'mastodon', 'x'])(
  'takes an account out of a panel on %s, and out of its updates',
  async (network) => {
    using site = await serveWorld(makeWorld(3));
    const accounts = namesOn(network, [0, 9, 8]);
    const attributes = [{ name: 'owner', cells: ['First', 'Ninth owner', 'Third'] }];
    const settings = on(site, network, {
      kind: 'panel',
      accounts,
      attributes,
      follows: true,
      reposters: true,
    });
    const made = await newStudy();
    await collect(made, site, settings);
    const secrets = ['account9', 'Ninth owner', 'news 9-'];
    expect(tracesOf(made.study, secrets)).toEqual(secrets);
    await made.call('removal.erase', { accounts: [accounts[1]] });
    expect(tracesOf(made.study, secrets)).toEqual([]);
    expect(await update(made, site, settings)).toMatchObject({ finished: true });
    expect(tracesOf(made.study, secrets)).toEqual([]);
  },
);

it("stays erased when a coder's package brings it back", async () => {
  const { call, study, code } = await codingStudy();
  const sample = await call('coding.drawSample', { name: 'Pilot', size: 12, coders: ['coder_a'] });
  for (const number of [3, 4]) await code('coder_a', number, 'Boats');
  const path = scratch('pilot.undertone-package');
  await call('coding.exportPackage', { path, sample: sample.id, coder: 'coder_a' });
  await call('removal.erase', { tweets: [idOf(3)] });
  await call('coding.merge', { path });
  expect(tracesOf(study, [idOf(3), idOf(4), 'Synthetic tweet 3'])).toEqual([idOf(4)]);
});

it('is a command, which refuses an unknown name whole, and can allow the data again', () => {
  const [study, file] = [scratch('s.undertone'), scratch('t.jsonl', lines(v1('1', 'one'), v1('2', 'two')))];
  cliJson('import', study, file);
  expect(cli('erase', study, '--tweet', '1', '--tweet', '3')).toMatchObject({
    status: 1,
    stderr: 'This study has no tweet with the id or link "3".\n',
  });
  expect(cli('erase', study, '--tweet', '1').stdout).toBe('Removed 1 tweet.\n');
  cliJson('erase', study, '--allow-again');
  expect(cliJson('import', study, file)).toMatchObject({ tweets: 1, duplicates: 1 });
});
