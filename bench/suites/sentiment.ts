import { dirname } from 'node:path';
import { formatCount } from '../../resources/format.ts';
import { launch } from '../../scripts/launch.ts';
import { realData } from '../../test/support/real-data.ts';
import { type Measurement, type Suite, timeCommand } from '../harness.ts';
import { demoStudy, realStudy } from '../studies.ts';
import { timeFigures } from '../window/figures.ts';

const VIEWS = ['tone', 'odds', 'amplification'];
const FILTER = JSON.stringify({ where: [{ variable: 'compound', min: -0.9 }] });

/** How long the Overview is looked at before the click. */
const WAYS = [
  { way: 'at once after opening', pause: 0, isTraining: false },
  { way: '3 s after opening', pause: 3000, isTraining: false },
  { way: 'while training', pause: 3000, isTraining: true },
];

/** Each view in the window, first on a freshly opened study and then under a filter that it has not met. */
async function* timeViews(name: string, study: string): AsyncGenerator<Measurement> {
  timeCommand('timelines', study);
  for (const { way, pause, isTraining } of WAYS) {
    const { app, page } = await launch(dirname(study), study);
    try {
      await page.getByText('They yield').waitFor();
      if (isTraining) await page.getByRole('button', { name: 'Run the ablation' }).click();
      await page.waitForTimeout(pause);
      for (const view of pause > 0 ? VIEWS : VIEWS.slice(0, 1)) {
        const address = `/sentiment?view=${view}`;
        const { first, all } = await timeFigures(page, address);
        const filtered = await timeFigures(page, `${address}&${new URLSearchParams({ filter: FILTER })}`);
        const hasEnded = isTraining && (await page.getByRole('progressbar').count()) === 0;
        const work = `${name}, ${hasEnded ? 'training ended meanwhile' : way}: ${view}`;
        yield { work: `${work}, first figure`, value: first, unit: 'ms', target: '500 ms' };
        yield { work: `${work}, all figures`, value: all, unit: 'ms' };
        yield { work: `${work}, all under a new filter`, value: filtered.all, unit: 'ms', target: '500 ms' };
      }
    } finally {
      // Closing the window would ask whether to stop the ablation.
      await app.evaluate(({ app: own }) => own.exit()).catch(() => undefined);
      await app.close();
    }
  }
}

const suite: Suite = async function* (options) {
  const study = realStudy('Congress', options.folder);
  if (study) {
    timeCommand('accounts', 'attributes', study, realData('congress/accounts.csv'));
    yield* timeViews('Congress', study);
    yield {
      work: 'changing a word of the lexicon, Congress',
      value: timeCommand('lexicon', study, '--set', 'relief=0').seconds,
      unit: 's',
    };
  }
  for (const count of options.events)
    yield* timeViews(`a demo of ${formatCount(count)} events`, demoStudy(count, options));
};

export default suite;
