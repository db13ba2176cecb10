import { join } from 'node:path';
import { besideCoder, giveSample } from '../coder.ts';
import { type BenchOptions, type Measurement, Scaling, timeCommand } from '../harness.ts';
import { weighCommand } from '../peak-memory.ts';
import { demoStudy, realStudy } from '../studies.ts';

function* sharing(study: string, folder: string): Generator<Measurement> {
  const workbook = weighCommand('export', study, 'tweets', '--out', join(folder, 'congress.xlsx'));
  const work = "export of Congress's tweets as .xlsx, memory";
  yield { work, value: workbook.megabytes, unit: 'MB', target: '400 MB' };
  const out = join(folder, 'shared.csv');
  const { seconds } = timeCommand('export', study, 'retweets', '--sharing', 'pseudonymised', '--out', out);
  yield { work: "Congress's retweets, pseudonymised", value: seconds, unit: 's' };
}

/** Taking data out of a study: by erasing, by taking an import back, and in a file. */
export default async function* removalSuite(options: BenchOptions): AsyncGenerator<Measurement> {
  const scaling = new Scaling();
  for (const events of options.events) {
    const study = demoStudy(events, options);
    giveSample(study);
    // Otherwise the index would be empty, and have nothing to remove.
    timeCommand('tweets', study, '--search', 'harvest');
    yield* besideCoder(
      { study, events, scaling },
      {
        'erasing one account': ['erase', study, '--account', 'synthetic-reader-1'],
        'taking back the only import': ['imports', study, '--take-back', '1'],
      },
    );
  }
  const congress = realStudy('Congress', options.folder);
  if (congress) yield* sharing(congress, options.folder);
}
