import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { writeInSlices } from '../../main/store/in-slices.ts';
import { codingStudy, idOf } from '../coding/support.ts';
import { newStudy } from '../support/scratch.ts';

/** A study as the window has it open. */
async function windowOn(path) {
  const { session, call } = await newStudy({ threads: true });
  await session.open(path, false);
  const memo = (value) =>
    call('coding.decide', { coder: 'coder_a', changes: [{ tweetId: idOf(0), kind: 'memo', value }] });
  const memos = async () => (await call('coding.notes', {})).map(({ memo }) => memo);
  return { session, memo, memos };
}

function holdLock(path) {
  const holder = new Database(path).exec('BEGIN IMMEDIATE');
  onTestFinished(() => void holder.close());
  return () => holder.exec('COMMIT');
}

/** It writes without pause, and counts the slices that begin while the window is waiting, until a memo is in. */
const BUSY_JOB = `
  import { existsSync } from 'node:fs';
  import { writeInSteps } from './main/store/in-slices.ts';
  import { openStudy } from './main/store/open.ts';
  const study = openStudy(process.argv[1]);
  let [isWriting, slicesSinceAsked] = [false, 0];
  const step = () => {
    if (!isWriting) console.log((isWriting = true));
    return study.sql('SELECT 1 FROM decisions').get() === undefined;
  };
  writeInSteps(study, step, { between: () => (slicesSinceAsked += existsSync(study.path + '-waiting')) });
  process.exitCode = slicesSinceAsked;`;

test("a coder's save gets its turn between the writes of a job in another process", async () => {
  const { path } = await codingStudy();
  const { memo, memos } = await windowOn(path);
  const job = spawn(process.execPath, ['--input-type=module', '-e', BUSY_JOB, path]);
  const ended = once(job, 'exit');
  await once(job.stdout, 'data');
  await memo('Saved meanwhile');
  const [slicesSinceAsked] = await ended;
  expect(slicesSinceAsked).toBeLessThan(4);
  expect(await memos()).toEqual(['Saved meanwhile']);
});

test('behind a long write the engine goes on answering, and saves follow in their order', async () => {
  const { path } = await codingStudy();
  const { memo, memos } = await windowOn(path);
  const release = holdLock(path);
  const saves = [memo('First'), memo('Second')];
  await sleep(20);
  expect(await memos()).toEqual([]);
  release();
  await Promise.all([...saves, memo('Third')]);
  expect(await memos()).toEqual(['Third']);
  expect(readdirSync(dirname(path)).filter((name) => name.endsWith('-waiting'))).toEqual([]);
});

test('closing the study waits for a save that is in line', async () => {
  const { path, call } = await codingStudy();
  const { session, memo } = await windowOn(path);
  const release = holdLock(path);
  const saving = memo('Last words');
  await sleep(20);
  const closing = session.close();
  await sleep(20);
  release();
  await Promise.all([saving, closing]);
  expect(await call('coding.notes', {})).toMatchObject([{ memo: 'Last words' }]);
});

test('a job takes away the sign of a window that crashed while it waited', async () => {
  const { path, study } = await newStudy();
  writeFileSync(`${path}-waiting`, '');
  study.write('data', () => undefined);
  expect(readdirSync(dirname(path))).not.toContain('study.undertone-waiting');
});

test('the items of sliced work are found without the lock, and each is written once', async () => {
  const { study } = await newStudy();
  function* items() {
    for (let item = 0; item < 25_000; item++) yield study.db.inTransaction ? NaN : item;
  }
  const written = [];
  writeInSlices(study, items(), (item) => written.push(study.db.inTransaction ? item : NaN));
  expect(written).toEqual(Array.from({ length: 25_000 }, (_, item) => item));
});
