import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { packagePath } from '../../main/common/paths.ts';
import { countOf } from '../../resources/format.ts';
import { type BenchOptions, type Measurement, timeCommand, timeProgram } from '../harness.ts';
import { weighCommand } from '../peak-memory.ts';
import { demoStudy, withOneModel } from '../studies.ts';

/** A demo of more events has more tweets than a workbook holds. */
const MOST_FOR_XLSX = 1_000_000;

/** Each command, less its study, with the name of what it writes. */
const OTHERS: [name: string, out: string, command: string, ...options: string[]][] = [
  ['retweets', 'out.csv', 'export', 'retweets'],
  ['pseudonymised retweets', 'out.csv', 'export', 'retweets', '--sharing', 'pseudonymised'],
  ['pseudonymised tweets', 'out.csv', 'export', 'tweets', '--sharing', 'pseudonymised'],
  ['events', 'out.parquet', 'export', 'events'],
  ['one fit’s scores', 'out.csv', 'export', 'scores'],
  ['features for libffm', 'out', 'export', 'libffm'],
  ['all test events, ranked', 'out.csv', 'rank'],
];

function* exports(options: BenchOptions, events: number): Generator<Measurement> {
  const { python } = options.peers;
  const [study, size] = [withOneModel(demoStudy(events, options)), countOf(events, 'event')];
  for (const ending of ['csv', 'jsonl', 'parquet', ...(events > MOST_FOR_XLSX ? [] : ['xlsx'])]) {
    const out = join(dirname(study), `tweets.${ending}`);
    const value = timeCommand('export', study, 'tweets', '--out', out).seconds;
    if (ending === 'csv') {
      const { seconds } = timeCommand('import', `${out}.undertone`, out);
      yield { work: `import of all tweets from .csv, ${size}`, value: seconds, unit: 's' };
    }
    rmSync(out);
    const script = [packagePath('bench/peers/export_tweets.py'), study, out];
    const peer = { name: 'pandas', value: python ? timeProgram(python, script).seconds : null };
    rmSync(out, { force: true });
    yield { work: `export of tweets as .${ending}, ${size}`, value, unit: 's', peer, target: '2×' };
  }
  for (const [name, file, command, ...rest] of OTHERS) {
    const out = join(dirname(study), file);
    const { seconds, megabytes } = weighCommand(command, study, ...rest, '--out', out);
    rmSync(out, { recursive: true });
    yield { work: `export of ${name}, ${size}`, value: seconds, unit: 's' };
    yield { work: 'its peak memory', value: megabytes, unit: 'MB' };
  }
}

export default function* exportsSuite(options: BenchOptions): Generator<Measurement> {
  for (const events of options.events) yield* exports(options, events);
}
