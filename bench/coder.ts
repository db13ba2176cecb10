import { execFile } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { Session } from '../main/api/session.ts';
import { countOf } from '../resources/format.ts';
import { COMMAND, type Measurement, type Scaling, timeCommand } from './harness.ts';

const SAVE_EVERY_MS = 100;
const LONGEST_WAIT_MS = 200;
const SAMPLE_SIZE = '2000';

/** Gives coder_a something to code. */
export function giveSample(study: string): void {
  timeCommand('codebook', 'sentiment', study);
  timeCommand('codes', 'sample', study, '--name', 'Bench', '--size', SAMPLE_SIZE, '--coder', 'coder_a');
}

/** Saves one answer after another for as long as `work` goes on, and gives the milliseconds that each took. */
export async function saveTimes(
  session: Session,
  work: Promise<unknown>,
  most = Infinity,
): Promise<number[]> {
  const { variables, items } = await session.call('coding.share', { sample: 'Bench', coder: 'coder_a' });
  const [{ id: variable, codes }] = variables;
  const ended = Promise.allSettled([work]);
  const times: number[] = [];
  do {
    const { tweetId } = items[times.length % items.length];
    const value = [codes[times.length % codes.length].id];
    const start = performance.now();
    await session.call('coding.decide', {
      coder: 'coder_a',
      changes: [{ tweetId, kind: 'answer', variable, value }],
    });
    times.push(performance.now() - start);
  } while (times.length < most && !(await Promise.race([ended, setTimeout(SAVE_EVERY_MS, false)])));
  return times;
}

/** Times a command while the window's engine, in this process, saves codes in the same study. */
async function timeBesideCoder(study: string, args: string[]): Promise<{ seconds: number; waits: number[] }> {
  const session = new Session({ threads: true });
  await session.open(study, false);
  try {
    const start = performance.now();
    const running = promisify(execFile)(process.execPath, [COMMAND, ...args], { maxBuffer: 2 ** 30 }).then(
      () => (performance.now() - start) / 1000,
    );
    const waits = await saveTimes(session, running);
    return { seconds: await running, waits };
  } finally {
    await session.close();
  }
}

/** Each command's time, and the longest that a coder's save waits behind it. */
export async function* besideCoder(
  { study, events, scaling }: { study: string; events: number; scaling: Scaling },
  commands: Record<string, string[]>,
): AsyncGenerator<Measurement> {
  for (const [name, args] of Object.entries(commands)) {
    const { seconds, waits } = await timeBesideCoder(study, args);
    yield* scaling.rows(name, events, seconds);
    const late = waits.filter((wait) => wait > LONGEST_WAIT_MS).length;
    const work = `${name}, ${countOf(events, 'event')}: longest of ${countOf(waits.length, 'save')} (${late} late)`;
    yield { work, value: Math.max(...waits), unit: 'ms', target: `${LONGEST_WAIT_MS} ms` };
  }
}
