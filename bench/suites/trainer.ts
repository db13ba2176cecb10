import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { groups, mean } from 'd3-array';
import { averagePrecision } from '../../main/statistics/ranking.ts';
import { type BenchOptions, type Measurement, timeCommand } from '../harness.ts';

const EVENTS = 1_000_000;
const EPOCHS = 5;
const TARGETS = { 4: '5×', 8: '4×', 16: '2.8×' };

/** Runs a peer in `folder`, where it leaves its caches and logs. xLearn aborts unless USER is set. */
function runPeer(program: string, args: (string | number)[], folder: string): string {
  const env = { ...process.env, USER: userInfo().username };
  const run = spawnSync(resolve(program), args.map(String), { cwd: folder, env, encoding: 'utf8' });
  if (run.status !== 0) throw run.error ?? new Error(`${program} failed: ${run.stdout}${run.stderr}`);
  return stripVTControlCharacters(run.stdout);
}

/** The last number on each line of a peer's table of epochs. */
const epochColumn = (output: string): number[] =>
  [...output.matchAll(/^(?:\[.*\])? *\d+ +[\d.]+ +([\d.]+)$/gm)].map(([, seconds]) => Number(seconds));

const linesOf = (path: string): string[] => readFileSync(path, 'utf8').trimEnd().split('\n');

/** A row's first entry is its reader. */
function mapOf(test: string, predictions: string): number {
  const scores = linesOf(predictions).map(Number);
  const events = linesOf(test).map((line, row) => ({ words: line.split(' ', 2), score: scores[row] }));
  const aps = groups(events, ({ words }) => words[1]).map(([, own]) =>
    averagePrecision(
      Uint8Array.from(own, ({ words }) => Number(words[0])),
      Float32Array.from(own, ({ score }) => score),
    ),
  );
  return mean(aps) ?? NaN;
}

/** Peers: `libffm` is ffm-train, with ffm-predict beside it, and `xlearn` is xlearn_train. All use one thread. */
export default function* trainer(options: BenchOptions): Iterable<Measurement> {
  const { libffm, xlearn } = options.peers;
  const folder = join(options.folder, 'trainer');
  const [study, train, test, predictions] = ['demo.undertone', 'train.ffm', 'test.ffm', 'scores.txt'].map(
    (name) => join(folder, name),
  );
  mkdirSync(folder);
  timeCommand('demo', study, '--events', `${EVENTS}`, '--seed', `${options.seed}`);
  timeCommand('export', study, 'libffm', '--out', folder);

  const epochOf = (model: string, k: string): number => {
    const files = [train, '--test', test, '--predictions', predictions, '--force'];
    const { output } = timeCommand(
      'train',
      ...files,
      '--model',
      model,
      '--k',
      k,
      '--epochs',
      `${EPOCHS}`,
      '--json',
    );
    return mean((JSON.parse(output) as { epochSeconds: number[] }).epochSeconds) ?? NaN;
  };

  for (const [k, target] of Object.entries(TARGETS)) {
    const [epoch, map] = [epochOf('ffm', k), mapOf(test, predictions)];
    let theirs = null;
    if (libffm) {
      // Its times are running totals.
      const totals = epochColumn(runPeer(libffm, ['-k', k, '-t', EPOCHS, '-s', 1, train, 'model'], folder));
      runPeer(join(dirname(libffm), 'ffm-predict'), [test, 'model', predictions], folder);
      theirs = { epoch: totals[EPOCHS - 1] / EPOCHS, map: mapOf(test, predictions) };
    }
    yield {
      work: `FFM epoch, K ${k}, a million events`,
      value: epoch,
      unit: 's',
      peer: { name: 'libffm', value: theirs?.epoch ?? null },
      target,
    };
    yield {
      work: `FFM test MAP, K ${k}`,
      value: map,
      unit: 'MAP',
      peer: { name: 'libffm', value: theirs?.map ?? null },
      target: 'no lower',
    };
  }

  for (const k of ['4', '16']) {
    const args = [
      train,
      '-s',
      1,
      '-k',
      k,
      '-e',
      EPOCHS,
      '-nthread',
      1,
      '-m',
      'none',
      '-l',
      'log',
      '--dis-es',
    ];
    const theirs = xlearn ? mean(epochColumn(runPeer(xlearn, args, folder))) : null;
    yield {
      work: `FM epoch, K ${k}, a million events`,
      value: epochOf('fm', k),
      unit: 's',
      peer: { name: 'xLearn', value: theirs ?? null },
      target: '2×',
    };
  }
}
