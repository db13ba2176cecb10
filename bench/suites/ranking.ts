import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { quantile } from 'd3-array';
import { Session } from '../../main/api/session.ts';
import { Random } from '../../main/common/random.ts';
import { formatCount } from '../../resources/format.ts';
import { type Measurement, type Suite, timeCommand } from '../harness.ts';
import { demoStudy, withOneModel } from '../studies.ts';

const SAMPLES = 40;

const WITH_RELATIONSHIP = [
  ...['--model', 'extended', '--factors', 'publisher+topic+sentiment+relationship'],
  ...['k=4', 'eta=0.1', 'epochs=2'].flatMap((values) => ['--grid', values]),
];

async function millisecondsOf(ask: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await ask();
  return performance.now() - start;
}

/** The calls that the Rankings screen makes, each for another reader. The explorer suite times the what-if's paint. */
async function* inTheEngine(path: string, size: string, random: Random): AsyncGenerator<Measurement> {
  const session = new Session({ threads: true });
  await session.open(path, false);
  const { call } = session;
  const readers = await call('ranking.readers', {});
  const { total, rows } = await call('tweets.page', { view: { filter: {} }, limit: SAMPLES });
  const questions: [string, (reader: string) => Promise<unknown>, string?][] = [
    ["a page of a reader's test events", (reader) => call('ranking.list', { reader })],
    [
      `top 100 of ${formatCount(total)} tweets for one reader`,
      (reader) => call('ranking.list', { reader, unseen: {}, limit: 100 }),
      '50 ms',
    ],
    [
      'all readers for one tweet',
      (publisher) =>
        call('audience.readers', { subject: { text: random.pick(rows).tweet.text ?? '', publisher } }),
      '100 ms',
    ],
    [
      'why this score',
      (reader) => call('explain.score', { reader, subject: { tweetId: random.pick(rows).tweet.id } }),
    ],
    ["a reader's tastes", (reader) => call('explain.tastes', { reader })],
  ];
  for (const [work, ask, target] of questions) {
    const times = [];
    for (let sample = 0; sample <= SAMPLES; sample++)
      times.push(await millisecondsOf(() => ask(random.pick(readers).id)));
    yield { work: `${work}, ${size}, first time`, value: times[0], unit: 'ms' };
    yield {
      work: `${work}, ${size}, 95th percentile once warm`,
      value: quantile(times.slice(1), 0.95) ?? NaN,
      unit: 'ms',
      target,
    };
  }
  await session.close();
}

/** As in the window, where the engine reads ahead while the user looks at a reader's test events. */
async function* afterReadingAhead(path: string, size: string): AsyncGenerator<Measurement> {
  const session = new Session({ threads: true });
  await session.open(path, false);
  const { call } = session;
  await call('timelines.summary', {});
  const [{ id: reader }] = await call('ranking.readers', {});
  await call('ranking.list', { reader });
  const ahead = await millisecondsOf(() => call('ranking.readAhead', {}));
  yield { work: `reading ahead for unseen tweets, ${size}`, value: ahead, unit: 'ms' };
  const first = await millisecondsOf(() => call('ranking.list', { reader, unseen: {}, limit: 100 }));
  yield { work: `the first list after that, ${size}`, value: first, unit: 'ms', target: '1,500 ms' };
  await session.close();
}

const suite: Suite = async function* (options) {
  const { seed } = options;
  for (const events of options.events) {
    const study = withOneModel(demoStudy(events, options));
    const [folder, size] = [dirname(study), `${formatCount(events)} events`];
    yield* inTheEngine(study, size, new Random(seed));
    yield* afterReadingAhead(study, size);
    const ranked = timeCommand('rank', study, '--top', '100', '--out', join(folder, 'ranked.csv'));
    yield { work: `rank, every reader's top 100, ${size}`, value: ranked.seconds, unit: 's' };
    const asked = timeCommand(
      'audience',
      study,
      '--text',
      'The new policy is good',
      '--publisher',
      'reader_001',
    );
    yield { work: `audience, ${size}`, value: asked.seconds, unit: 's' };
    timeCommand('ablate', study, ...WITH_RELATIONSHIP, '--seeds', '1');
    yield* inTheEngine(study, `${size}, with the relationship`, new Random(seed));
    yield* afterReadingAhead(study, `${size}, with the relationship`);
    rmSync(folder, { recursive: true });
  }
};

export default suite;
