import { dirname, join } from 'node:path';
import { countOf } from '../../resources/format.ts';
import { launch } from '../../scripts/launch.ts';
import { type BenchOptions, type Measurement, type Suite, timeCommand } from '../harness.ts';
import { demoStudy, withOneModel } from '../studies.ts';
import { timeFigures } from '../window/figures.ts';
import { LIST, timeGesture, TO_TIMELINES } from '../window/timing.ts';

const ANALYSES = [
  ...['tone', 'over-time', 'by-group', 'distribution', 'sentiment-words', 'odds'],
  ...['amplification', 'reader-map', 'counts', 'effects', 'audit', 'robustness'],
];
/** The Sentiment screen has a suite of its own. */
const SCREENS = { Effects: '/effects', 'the feed audit': '/rankings?view=audit' };
/** Beyond this, a hundred more fits take minutes. */
const MOST_FOR_RANDOM_LISTS = 1_000_000;

function* commands(study: string, events: number): Generator<[work: string, ...args: string[]]> {
  yield ['a small command', 'clusters', study];
  for (const analysis of ANALYSES) yield [`analyse ${analysis}`, 'analyse', analysis, study];
  yield ['the usual report', 'report', study, '--out', join(dirname(study), 'report.html')];
  if (events > MOST_FOR_RANDOM_LISTS) return;
  timeCommand('variables', 'add', study, '--words', 'school, council, weekend', '--name', 'listed');
  yield ['robustness with random word lists', 'analyse', 'robustness', study, '--of', 'listed'];
}

async function* analyses(options: BenchOptions, events: number): AsyncGenerator<Measurement> {
  const [study, size] = [withOneModel(demoStudy(events, options)), countOf(events, 'event')];
  for (const [work, ...args] of commands(study, events))
    yield { work: `${work}, ${size}`, value: timeCommand(...args).seconds, unit: 's' };
  const { app, page } = await launch(dirname(study), study);
  try {
    await page.getByText('They yield').waitFor();
    for (const [screen, address] of Object.entries(SCREENS)) {
      const { all } = await timeFigures(page, address);
      yield { work: `${screen} in the window, drawn, ${size}`, value: all / 1000, unit: 's' };
    }
    await timeGesture(page, TO_TIMELINES, LIST);
    await page.evaluate(() => (location.hash = '/sentiment?view=odds'));
    await page.locator('.analysis[aria-busy=true] header').waitFor();
    const value = await timeGesture(page, TO_TIMELINES, LIST);
    yield { work: `leaving a regression under way for the tweets, ${size}`, value, unit: 'ms' };
  } finally {
    await app.close();
  }
}

const suite: Suite = async function* (options) {
  for (const events of options.events) yield* analyses(options, events);
};

export default suite;
