import { existsSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'better-sqlite3';
import { describe, expect, onTestFinished, test } from 'vitest';
import { migrate, NewerStudyError } from '../../main/store/migrate.ts';
import { openStudy } from '../../main/store/open.ts';
import { readSetting, writeSetting } from '../../main/store/settings.ts';
import { newStudy, scratch } from '../support/scratch.ts';

/** Windows deletes no file that is open. */
function untilTheEnd(opened) {
  onTestFinished(() => void opened.close());
  return opened;
}

function closedStudy(change?) {
  const study = openStudy(scratch('study.undertone'), { create: true });
  change?.(study.db);
  study.close();
  return study.path;
}

function expectRefusedUnharmed(path, reason) {
  const before = readFileSync(path);
  expect(() => openStudy(path, { create: true })).toThrow(reason);
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(readdirSync(dirname(path))).toHaveLength(1);
}

describe('a file that cannot be opened is named and left as it was', () => {
  test('a text file', () => {
    expectRefusedUnharmed(
      scratch('tweets.csv', 'id,text\n1,hello\n'.repeat(99)),
      /tweets.csv is not an Undertone study/,
    );
  });

  test("another program's database", () => {
    const path = scratch('other.sqlite');
    new Database(path).exec('CREATE TABLE notes (text)').close();
    expectRefusedUnharmed(path, /is not an Undertone study/);
  });

  test.each([1, 4096, 50_000])('a study that lacks its last %i bytes', (missing) => {
    const path = closedStudy();
    truncateSync(path, readFileSync(path).length - missing);
    expectRefusedUnharmed(path, /damaged or cut short/);
  });

  test('a study from a newer version', () => {
    expectRefusedUnharmed(
      closedStudy((db) => db.pragma('user_version = 999')),
      NewerStudyError,
    );
  });
});

test('a missing study is not made by opening it', () => {
  const path = scratch('missing.undertone');
  expect(() => openStudy(path)).toThrow(/There is no study/);
  expect(existsSync(path)).toBe(false);
});

describe('migration', () => {
  const first = "CREATE TABLE notes (text); INSERT INTO notes VALUES ('kept')";
  function atFirstFormat() {
    const db = untilTheEnd(new Database(scratch('old.undertone')));
    migrate(db, [first], true);
    return db;
  }

  test('backs the old file up first', () => {
    const db = atFirstFormat();
    migrate(db, [first, 'ALTER TABLE notes ADD COLUMN memo'], false);
    expect(db.prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept', memo: null }]);
    const backup = untilTheEnd(new Database(`${db.name}.format-1.backup`));
    expect(backup.prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept' }]);
    expect(backup.pragma('user_version', { simple: true })).toBe(1);
  });

  test('applies all steps or none', () => {
    const db = atFirstFormat();
    expect(() => migrate(db, [first, 'DELETE FROM notes', 'DROP TABLE absent'], false)).toThrow(/absent/);
    expect(db.prepare('SELECT * FROM notes').all()).toEqual([{ text: 'kept' }]);
    expect(db.pragma('user_version', { simple: true })).toBe(1);
  });
});

test('a copy saved while the study is open is whole, and never replaces a study', async () => {
  const { study, call, path } = await newStudy({ threads: true });
  study.write('data', () => writeSetting(study, 'note', 'not yet checkpointed'));
  const copy = scratch('copy.undertone');
  await call('study.saveCopy', { path: copy });
  expect(readdirSync(dirname(copy))).toEqual(['copy.undertone']);
  expect(readSetting(untilTheEnd(openStudy(copy)), 'note')).toBe('not yet checkpointed');
  for (const taken of [path, `${path}-wal`, copy]) {
    await expect(call('study.saveCopy', { path: taken })).rejects.toThrow(/never writes over/);
  }
  await expect(call('study.create', { path: copy })).rejects.toThrow(/exists already/);
});

test("a cached result follows another connection's writes to what it read, through other cached results too", async () => {
  const { study, path } = await newStudy();
  const other = untilTheEnd(openStudy(path));
  const computed = { inner: 0, outer: 0 };
  const inner = () =>
    study.cached('inner', () => [++computed.inner, study.sql('SELECT count(*) FROM decisions').get()]);
  const outer = () => study.cached('outer', () => [++computed.outer, inner()]);
  const after = (topic) => {
    other.write(topic, () => {});
    outer();
    return [computed.inner, computed.outer];
  };
  inner();
  expect([[], 'images', 'runs', 'codes', 'data'].map(after)).toEqual([
    [1, 1],
    [1, 1],
    [1, 1],
    [2, 2],
    [3, 3],
  ]);
});

test('an answer names the topics that it read', async () => {
  const { session } = await newStudy();
  const topicsOf = async (name, input = {}) => (await session.answer(name, input)).topics.sort();
  expect(await topicsOf('timelines.summary')).toEqual(['data']);
  expect(await topicsOf('coding.notes')).toEqual(['codes', 'data']);
  expect(await topicsOf('images.vocabulary')).toEqual(['data', 'images']);
});
