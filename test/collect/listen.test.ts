import { expect, it, vi } from 'vitest';
import { matcherOf } from '../../main/sources/collect/words.ts';
import { imported, lines } from '../sources/support.ts';
import { newStudy, scratch } from '../support/scratch.ts';
import { uriOf } from './servers/bluesky.ts';
import { serveStream } from './servers/jetstream.ts';
import { serveWorld } from './servers/serve.ts';
import { everythingIn, facts, namesOn, start } from './support.ts';
import { HOUR, iso, makeWorld } from './world.ts';

const until = (check) => vi.waitUntil(check, { timeout: 60_000, interval: 20 });
const textsIn = (made) =>
  facts(made)
    .tweets.map(({ text }) => text)
    .sort();

/** Listens until the stream's event of this number is stored, with `meanwhile` run once it is connected. */
async function listenUpTo(made, site, stream, settings, last, meanwhile = () => undefined) {
  const before = stream.connections.length;
  const access = { service: site.address, stream: site.address };
  const listening = made.call('collect.listen', {
    settings: { kind: 'listen', network: 'bluesky', ...settings },
    access,
  });
  await Promise.race([listening, until(() => stream.connections.length > before)]);
  meanwhile();
  // The end of a connection stores what it brought, without the usual wait.
  stream.cut();
  await until(() => {
    if (made.study.sql('SELECT heard_seq FROM crawls').pluck().get() === last) return true;
    stream.cut();
  });
  await made.call('jobs.cancel', { name: 'collect.listen' });
  return listening;
}

it.each([
  ['The TIDE is high', true],
  ['#tide!', true],
  ['tides and riptide', false],
  ['a #Moon night', true],
  ['the moon', false],
  ['sea\nlevel', true],
  ['cafe\u0301 open', true],
  ['cafés', false],
  ['今日は満潮です', true],
  ['I like c++.', true],
  ['I like c.', false],
])('looks for whole words in %j', (text, isFound) => {
  expect(matcherOf(['tide', '#moon', 'sea level', 'café', '満潮', 'c++'])(text)).toBe(isFound);
});

it('keeps the posts with its words, their reposts and edits, and nothing that is deleted or hidden', async () => {
  using site = await serveWorld(makeWorld(1));
  using stream = serveStream(site);
  const made = await newStudy();
  let kept;
  const result = await listenUpTo(made, site, stream, { words: ['ebb'] }, 14, () => {
    kept = stream.post(0, 'The ebb begins');
    stream.repost(1, kept);
    stream.repost(2, stream.post(3, 'Of no interest'));
    stream.remove(stream.repost(2, kept));
    stream.repost(14, kept);
    stream.post(14, 'A hidden ebb');
    stream.remove(stream.post(4, 'A regretted ebb'));
    stream.edit(stream.post(5, 'A first ebb, with a slip'), 'Mended');
    stream.post(6, 'The ebb of a closed account');
    stream.close(site.world.accounts[6]);
  });
  expect(textsIn(made)).toEqual(['Mended', 'The ebb begins']);
  expect(facts(made).retweets).toMatchObject([{ reader: 'did:plc:account1', tweet: uriOf(kept) }]);
  expect(facts(made).accounts[0]).toMatchObject({ handle: 'account0.example.org', follower_count: 200 });
  expect([result.finished, site.faults]).toEqual([true, []]);

  kept.likes = 77;
  await made.call('collect.update', { number: 1, cap: 20, access: { service: site.address } });
  expect(facts(made).tweets[0].like_count).toBe(77);
  expect(await everythingIn(made)).not.toMatch(
    /hidden ebb|regretted|closed account|account14\.example|account6\.example/,
  );
});

it('hears chosen accounts through cuts, faults and a kill, with no gap and no duplicate', async () => {
  using site = await serveWorld(makeWorld(1));
  using stream = serveStream(site);
  const accounts = namesOn('bluesky', [0, 1]);
  const path = scratch('heard.undertone');
  const servers = ['--service', site.address, '--stream', site.address];
  const command = () => start(['listen', path, '--accounts', ...accounts, ...servers]);
  const posts = (from, to) => {
    for (let count = from; count < to; count++)
      [0, 9].forEach((author) => stream.post(author, `Post ${count} of ${author}`));
  };
  const first = command();
  await until(() => stream.connections.length === 1);
  const { session, call } = await newStudy();
  const made = { call, study: await session.open(path, false) };
  const heard = () => made.study.sql('SELECT count(*) FROM tweets').pluck().get();
  posts(0, 700);
  await until(() => heard() >= 500);
  first.child.kill('SIGKILL');
  await first.ended;

  posts(700, 800);
  stream.repost(1, site.world.having('8-0')[0]);
  const faults = [[429, { error: 'RateLimitExceeded' }], null];
  site.before = () => faults.shift();
  // Each connection replays what was heard already, and is cut a little further on than the last.
  stream.cutAfter = 720;
  const second = command();
  await until(() => {
    stream.cutAfter = 680 + 40 * stream.connections.length;
    stream.cut();
    return heard() === 801;
  });
  second.child.kill('SIGINT');
  const ended = await second.ended;
  expect(textsIn(made)).toContain(site.world.having('8-0')[0].text);
  expect(stream.connections.at(-1).dids).toEqual(['did:plc:account0', 'did:plc:account1']);
  expect([faults, site.faults]).toEqual([[], []]);
  // On Windows one program cannot send another Ctrl+C: it kills it.
  if (process.platform === 'win32') return;
  expect(ended).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('800 new tweets, 1 new retweet, 2 new profiles, 0 duplicates'),
  });
  expect(await call('unfinished.list', {})).toEqual([]);
});

it('goes on as the same collection after one of its accounts was erased', async () => {
  using site = await serveWorld(makeWorld(1));
  using stream = serveStream(site);
  const made = await newStudy();
  const accounts = namesOn('bluesky', [0, 1]);
  await listenUpTo(made, site, stream, { accounts }, 1, () => stream.post(1, 'To be erased'));
  await made.call('removal.erase', { accounts: ['account1.example.org'] });
  stream.post(0, 'While nobody listened');
  await listenUpTo(made, site, stream, { accounts }, 2);
  const [{ settings }, ...others] = await made.call('collect.list', {});
  await listenUpTo(made, site, stream, settings, 3, () => stream.post(0, 'With the stored settings'));
  expect([others, textsIn(made)]).toEqual([[], ['While nobody listened', 'With the stored settings']]);
  expect(await everythingIn(made)).not.toContain('account1.example');
});

it('says so when it was away for longer than the stream remembers', async () => {
  using site = await serveWorld(makeWorld(1));
  using stream = serveStream(site);
  const made = await newStudy();
  await listenUpTo(made, site, stream, { words: ['ebb'] }, 1, () => stream.post(0, 'An ebb'));
  stream.floor = Date.now() - HOUR;
  made.study.sql('UPDATE crawls SET heard_until = ?').run(Date.now() - 40 * HOUR);
  const { notes } = await listenUpTo(made, site, stream, { words: ['ebb'] }, 2, () =>
    stream.post(0, 'Another ebb'),
  );
  expect([notes, textsIn(made)]).toMatchObject([
    [{ reason: expect.stringContaining('a gap') }],
    ['An ebb', 'Another ebb'],
  ]);
});

it("applies the deletions in a file of Jetstream's events, and keeps a repost that was made again", async () => {
  const event = (operation, kind, rkey, record) => ({
    did: 'did:plc:a',
    time_us: 1_788_000_000_000_000,
    kind: 'commit',
    commit: {
      operation,
      collection: `app.bsky.feed.${kind}`,
      rkey,
      record: record && { ...record, createdAt: iso(1.7e12) },
    },
  });
  const of = (rkey) => ({ subject: { uri: `at://did:plc:b/app.bsky.feed.post/${rkey}` } });
  const { tweets, retweets } = await imported(
    'events.jsonl',
    lines(
      event('create', 'post', 'p', { text: 'Regretted' }),
      event('create', 'repost', 'r1', of('x')),
      event('create', 'repost', 'r2', of('y')),
      ...[
        ['post', 'p'],
        ['repost', 'r1'],
        ['repost', 'r2'],
      ].map((what) => event('delete', ...what)),
      event('create', 'repost', 'r3', of('y')),
    ),
  );
  expect(tweets).toMatchObject([{ id: of('y').subject.uri }]);
  expect(retweets).toMatchObject([{ id: 'at://did:plc:a/app.bsky.feed.repost/r3' }]);
});
