import { spawnSync } from 'node:child_process';
import { packagePath } from '../main/common/paths.ts';
import { countOf } from '../resources/format.ts';

export interface BenchOptions {
  /** An empty folder, shared by the suites of one run and removed after it. */
  folder: string;
  /** Fresh for each run, unless given. */
  seed: number;
  /** Sizes of the demo studies to use, in events. */
  events: number[];
  /** Peers' programs by name, from `--peer name=path`. `python` is an interpreter with the Python peers. */
  peers: Partial<Record<string, string>>;
}

export interface Measurement {
  work: string;
  value: number;
  unit: 's' | 'ms' | 'MB' | 'MAP' | '×';
  /** The peer's value in the same run and unit, or null where the peer is missing. */
  peer?: { name: string; value: number | null };
  target?: string;
}

/** What each file in `suites/` exports by default. */
export type Suite = (options: BenchOptions) => AsyncIterable<Measurement> | Iterable<Measurement>;

/** Runs a program to its end, and times it. */
export function timeProgram(program: string, args: string[]): { seconds: number; output: string } {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, {
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (status !== 0) throw error ?? new Error(`${program} failed: ${stderr}`);
  return { seconds: (performance.now() - start) / 1000, output: stdout };
}

export const COMMAND = packagePath('out/main/cli/bin.js');

/** Times the built command line, start-up included. */
export function timeCommand(...args: string[]): { seconds: number; output: string } {
  return timeProgram(process.execPath, [COMMAND, ...args]);
}

/** Times of the same work on studies of several sizes. */
export class Scaling {
  readonly #earlier = new Map<string, { events: number; seconds: number }>();

  /** The time and, where the size before was a tenth of this one, how it has grown. */
  *rows(work: string, events: number, seconds: number): Generator<Measurement> {
    yield { work: `${work}, ${countOf(events, 'event')}`, value: seconds, unit: 's' };
    const earlier = this.#earlier.get(work);
    this.#earlier.set(work, { events, seconds });
    if (earlier?.events === events / 10)
      yield {
        work: `${work}, ten times the data`,
        value: seconds / earlier.seconds,
        unit: '×',
        target: 'at most 12×',
      };
  }
}
