import type { Page } from '@playwright/test';
import { quantile } from 'd3-array';
import type { Random } from '../../main/common/random.ts';
import type { TweetFilter } from '../../main/variables/filter/schema.ts';
import { goTo, type LaunchedApp, launch } from '../../scripts/launch.ts';
import { type Measurement, timeCommand } from '../harness.ts';
import { type Gesture, LIST, timeGesture, TO_TIMELINES } from './timing.ts';

const SAMPLES = 40;
/** About the pace of someone who reads nothing, which lets one gesture's charts finish before the next. */
const PAUSE_MS = 250;
const CHART = 'chart of tweets over time';
const DAY_MS = 86_400_000;

interface Material {
  readers: string[];
  words: string[];
  filters: TweetFilter[];
}

function ask<Answer>(...args: string[]): Answer {
  return JSON.parse(timeCommand(...args, '--json').output) as Answer;
}

/** Readers, words and filters drawn from the study itself. Words come as often as in its texts, "the" included. */
function materialOf(study: string, random: Random): Material {
  const readers = ask<{ id: string }[]>('accounts', study, '--only', 'readers').map(({ id }) => id);
  // The search also builds the index, which the window does once in the background.
  const { tweets } = ask<{ tweets: { text: string; handle: string; createdAt: string }[] }>(
    'tweets',
    study,
    '--search',
    'the',
    '--referenced',
    'no',
    '--top',
    '500',
  );
  const texts = tweets.map(({ text }) => text).join(' ');
  const words = [...new Set(random.shuffle(texts.match(/\b[a-z]{3,}\b/g) ?? []))];
  const kinds: ((tweet: (typeof tweets)[number]) => TweetFilter)[] = [
    ({ handle }) => ({ where: [{ variable: 'publisher', values: [handle] }] }),
    () => ({
      where: [{ variable: 'hashtag', values: [random.pick(texts.match(/#[a-z]\w+/gi) ?? ['#none'])] }],
    }),
    () => ({
      where: [
        { variable: 'tone', values: [random.pick(['positive', 'neutral', 'negative'])] },
        { variable: 'is_retweeted', values: [random.pick(['yes', 'no'])] },
      ],
    }),
    ({ createdAt }) => ({ until: Date.parse(createdAt) - random.float() * 30 * DAY_MS }),
  ];
  const filters = Array.from({ length: 2 * SAMPLES }, (_, index) =>
    kinds[index % kinds.length](random.pick(tweets)),
  );
  return { readers: random.shuffle(readers), words, filters };
}

async function percentile(
  page: Page,
  gestureAt: (index: number) => Gesture,
  watched: string,
): Promise<number> {
  const times: number[] = [];
  for (let index = 0; index < SAMPLES; index++) {
    await page.waitForTimeout(PAUSE_MS);
    times.push(await timeGesture(page, gestureAt(index), watched));
  }
  return quantile(times, 0.95) ?? NaN;
}

/** `round` picks other material, so that no answer is one that the engine remembers. */
async function* gestures(
  window: LaunchedApp,
  { readers, words, filters }: Material,
  round: number,
): AsyncGenerator<[string, number]> {
  const { page } = window;
  const nth = <Item>(items: Item[], index: number): Item => items[(round * SAMPLES + index) % items.length];
  const address = (query: Record<string, string>): Gesture => ({
    go: `/timelines?${new URLSearchParams(query)}`,
  });
  await goTo(window, 'Timelines');
  yield [
    'open a timeline',
    await percentile(page, (index) => address({ account: nth(readers, index) }), LIST),
  ];
  await timeGesture(page, address({}), LIST);
  yield ['scroll a page', await percentile(page, () => ({ scroll: LIST }), LIST)];
  yield [
    'filter',
    await percentile(page, (index) => address({ filter: JSON.stringify(nth(filters, index)) }), LIST),
  ];
  await timeGesture(page, address({}), LIST);
  yield [
    'search',
    await percentile(
      page,
      (index) => ({ type: nth(words, index), into: '[aria-label="Search tweets"]' }),
      LIST,
    ),
  ];
  await timeGesture(page, address({}), LIST);
  // A range of scores always leaves something to draw.
  const cut = (index: number): TweetFilter => ({
    where: [{ variable: 'compound', min: -1 + (round * SAMPLES + index) / 100 }],
  });
  yield [CHART, await percentile(page, (index) => address({ filter: JSON.stringify(cut(index)) }), '.strip')];
  // A later run's best model may read no text.
  await page.evaluate(() => (location.hash = '/rankings?view=what-if&run=1'));
  await page.locator('textarea').waitFor();
  const draft = (index: number): Gesture => ({
    type:
      [0, 1, 2, 3, 4, 5].map((step) => nth(words, index + step)).join(' ') + (index % 2 ? ' good' : ' bad'),
    into: 'textarea',
  });
  await timeGesture(page, draft(SAMPLES + 1), '.what-if table');
  yield ['what if', await percentile(page, draft, '.what-if table')];
}

/** Times the window on a study that has a finished run: at rest, and then while an ablation trains. */
export async function* browse(
  name: string,
  study: string,
  home: string,
  random: Random,
): AsyncGenerator<Measurement> {
  const material = materialOf(study, random);
  ask('timelines', study);
  const start = performance.now();
  const window = await launch(home, study);
  const { app, page } = window;
  const secondsSince = (time: number): number => (performance.now() - time) / 1000;
  try {
    await page.getByText('They yield').waitFor();
    yield { work: `start the app and open ${name}`, value: secondsSince(start), unit: 's', target: '2 s' };
    const first = await timeGesture(page, TO_TIMELINES, LIST);
    yield { work: `${name}: first tweets after opening`, value: first / 1000, unit: 's' };
    await page.getByRole('rowheader').first().waitFor({ timeout: 120_000 });
    for (const [round, state] of ['at rest', 'while training'].entries()) {
      if (round === 1) {
        await goTo(window, 'Overview');
        await page.getByRole('button', { name: 'Run the ablation' }).click();
        await page.waitForTimeout(3000);
      }
      for await (const [gesture, value] of gestures(window, material, round)) {
        const hasEnded = round === 1 && (await page.getByRole('progressbar').count()) === 0;
        const work = `${name}, ${hasEnded ? 'training ended meanwhile' : state}: ${gesture}, 95th percentile`;
        yield { work, value, unit: 'ms', target: gesture === CHART ? '500 ms' : '100 ms' };
      }
    }
    const metrics = await app.evaluate(({ app }) => app.getAppMetrics());
    const peak = Math.max(
      ...metrics
        .filter(({ type }) => type === 'Tab')
        .map(({ memory }) => memory.peakWorkingSetSize || memory.workingSetSize),
    );
    yield { work: `${name}: the renderer's memory`, value: peak / 1024, unit: 'MB', target: '400 MB' };
  } finally {
    await app.close();
  }
}
