import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { quantile } from 'd3-array';
import { Session } from '../../main/api/session.ts';
import { packagePath } from '../../main/common/paths.ts';
import { Random } from '../../main/common/random.ts';
import { formatCount } from '../../resources/format.ts';
import { goTo, launch } from '../../scripts/launch.ts';
import { writeApiPages } from '../api-pages.ts';
import { giveSample, saveTimes } from '../coder.ts';
import { type BenchOptions, type Measurement, timeCommand, timeProgram } from '../harness.ts';
import { demoStudy } from '../studies.ts';

const KEY_PRESSES = 100;
const MOST_SAVES = 100;

const slowest = (times: number[]): number => quantile(times, 0.95) ?? NaN;

function agreement({ folder, seed, peers }: BenchOptions, items: number): Measurement {
  const [path, random] = [join(folder, 'agreement.csv'), new Random(seed)];
  const rows = Array.from({ length: items }, (_, item) => {
    const truth = random.below(5);
    const coders = random.float() < 0.9 ? ['coder_a', 'coder_b'] : ['coder_a'];
    return coders
      .map((coder) => `${item},${coder},${random.float() < 0.7 ? truth : random.below(5)}\n`)
      .join('');
  });
  writeFileSync(path, `item,coder,code\n${rows.join('')}`);
  const ours = timeCommand('agreement', path, '--json');
  const theirs = peers.python
    ? timeProgram(peers.python, [packagePath('bench/peers/agreement.py'), path])
    : undefined;
  const alphaIn = ({ output }: typeof ours): number => (JSON.parse(output) as { alpha: number }).alpha;
  if (theirs && Math.abs(alphaIn(ours) - alphaIn(theirs)) > 1e-9) throw new Error('The two alphas differ.');
  return {
    work: `agreement on ${formatCount(items)} items (ours with an interval)`,
    value: ours.seconds,
    unit: 's',
    peer: { name: 'krippendorff and scikit-learn', value: theirs?.seconds ?? null },
    target: '2×',
  };
}

/** From the key's own time stamp until the frame with the next tweet has been drawn. */
async function timeKey(page: Page, key: string): Promise<number> {
  const timing = await page.evaluateHandle(`(() => {
    const shown = () => [...document.querySelectorAll('article')].find((card) => card.checkVisibility());
    const before = shown();
    const elapsed = new Promise((resolve) => addEventListener('keydown', ({ timeStamp }) => {
      const check = () => shown() && shown() !== before
        ? setTimeout(() => resolve(performance.now() - timeStamp))
        : requestAnimationFrame(check);
      requestAnimationFrame(check);
    }, { once: true, capture: true }));
    return { elapsed };
  })()`);
  await page.keyboard.press(key);
  return timing.evaluate((held) => (held as { elapsed: Promise<number> }).elapsed);
}

async function keyToNextTweet(study: string, { folder, seed }: BenchOptions): Promise<Measurement> {
  const window = await launch(mkdtempSync(join(folder, 'home-')), study);
  const [random, times] = [new Random(seed), [] as number[]];
  try {
    await goTo(window, 'Coding');
    await window.page.getByRole('button', { name: 'Code as coder_a' }).click();
    await window.page.getByRole('article').waitFor();
    while (times.length < KEY_PRESSES) {
      await setTimeout(100);
      times.push(await timeKey(window.page, random.pick('12345')));
    }
  } finally {
    await window.app.close();
  }
  return { work: 'key to next tweet, 95th percentile', value: slowest(times), unit: 'ms', target: '50 ms' };
}

async function saveDuring(session: Session, what: string, job: Promise<unknown>): Promise<Measurement> {
  const times = await saveTimes(session, job, MOST_SAVES);
  await session.jobs.cancelAll();
  return {
    work: `saving a code during ${what}, 95th percentile of ${times.length}`,
    value: slowest(times),
    unit: 'ms',
  };
}

export default async function* coding(options: BenchOptions): AsyncGenerator<Measurement> {
  const { folder, seed, events } = options;
  for (const items of [1000, 100_000]) yield agreement(options, items);

  const [study, pages] = [demoStudy(events[0], options), join(folder, 'coding-pages.jsonl')];
  giveSample(study);
  yield await keyToNextTweet(study, options);
  const { seconds, output } = timeCommand('codes', 'extend', study, 'Sentiment', '--json');
  yield {
    work: `extending a variable to ${formatCount((JSON.parse(output) as { guessed: number }).guessed)} tweets`,
    value: seconds,
    unit: 's',
  };

  writeApiPages(pages, 100_000, seed);
  const session = new Session({ threads: true });
  try {
    await session.open(study, false);
    yield await saveDuring(session, 'an ablation', session.call('runs.ablate', {}));
    yield await saveDuring(session, 'an import', session.call('imports.run', { paths: [pages] }));
  } finally {
    await session.close();
  }
}
