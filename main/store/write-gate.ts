import { existsSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Database } from 'better-sqlite3';
import { errorCode } from '../common/errors.ts';
import { pause } from '../common/pause.ts';
import { type Pragmas, withPragmas } from './pragmas.ts';

/** How long a write waits for the lock before it fails. */
export const LOCK_WAIT_MS = 30_000;
/** Longer than any of a job's short writes. */
const SHORT_WAIT_MS = 100;
/** Enough to write the largest study anew on a slow disk. */
const LONGEST_IN_LINE_MS = 300_000;
const LOOK_EVERY_MS = 2;
/** A sign that stands for longer was left by a crash. */
const LONGEST_STANDING_BACK_MS = 1000;

/** Ends an action before its first write, so that it can be run again when the lock is free. */
class LockTaken extends Error {}

const isBusy = (error: unknown): boolean => errorCode(error).startsWith('SQLITE_BUSY');

/**
 * SQLite's lock is not fair: a job that writes without pause would starve the user's own small writes. While the
 * window's connection waits for the lock, an empty file beside the study says so, and the jobs of every process stand
 * back between their transactions.
 */
export class WriteGate {
  readonly #db: Database;
  readonly #sign: string | undefined;
  readonly #goesFirst: boolean;
  #mayBlock = true;
  /** The end of the line of actions that wait for the lock, if any do. */
  #line: Promise<unknown> | undefined;
  #version: unknown;

  constructor(db: Database, goesFirst: boolean) {
    this.#db = db;
    this.#sign = db.memory ? undefined : `${realpathSync(db.name)}-waiting`;
    this.#goesFirst = goesFirst;
    if (goesFirst) this.#showSign(false);
  }

  /** Runs a transaction that takes the lock as it begins. */
  pass<Result>(write: () => Result): Result {
    if (!this.#goesFirst) {
      this.#standBack();
      return write();
    }
    const mayBlock = this.#mayBlock;
    this.#mayBlock = true;
    if (!mayBlock && this.#line) throw new LockTaken();
    // Another connection that is writing may have 100 MB in the log, and will fold that into the study itself.
    const version = this.#db.pragma('data_version', { simple: true });
    const leavesLog = version === this.#version ? undefined : { wal_autocheckpoint: 0 };
    this.#version = version;
    const tries = this.#tries(write, mayBlock ? LOCK_WAIT_MS : SHORT_WAIT_MS, leavesLog);
    try {
      for (let attempt = tries.next(); ; attempt = tries.next()) {
        if (attempt.done) return attempt.value;
        pause(LOOK_EVERY_MS);
      }
    } catch (error) {
      throw isBusy(error) && !mayBlock ? new LockTaken() : error;
    }
  }

  /**
   * Runs one of the window's actions. If its first write finds the lock held for long, as while the file is written
   * anew, it is run again when the lock is free, in its order. The engine answers everything else meanwhile.
   */
  async inTurn<Result>(action: () => Result): Promise<Awaited<Result>> {
    try {
      return await this.#withoutBlocking(action);
    } catch (error) {
      if (!(error instanceof LockTaken)) throw error;
    }
    const turn = Promise.resolve(this.#line).then(async () => {
      await this.#whenFree();
      // The next in line need not wait for what an action does after its first await.
      return { result: action() };
    });
    const end = turn.catch(() => undefined);
    this.#line = end;
    await end;
    if (this.#line === end) this.#line = undefined;
    return await (
      await turn
    ).result;
  }

  /** Resolves once no action waits any more. */
  async settled(): Promise<void> {
    await this.#line;
  }

  #withoutBlocking<Result>(action: () => Result): Result {
    this.#mayBlock = false;
    try {
      return action();
    } finally {
      this.#mayBlock = true;
    }
  }

  async #whenFree(): Promise<void> {
    const probe = this.#db.transaction(() => undefined);
    const tries = this.#tries(() => probe.immediate(), LONGEST_IN_LINE_MS);
    while (!tries.next().done) await sleep(LOOK_EVERY_MS);
  }

  /** Yields each time that it finds the lock taken. */
  *#tries<Result>(write: () => Result, patience: number, settings?: Pragmas): Generator<void, Result> {
    const deadline = performance.now() + patience;
    let hasWaited = false;
    try {
      for (;;) {
        try {
          return withPragmas(this.#db, { busy_timeout: 0, ...settings }, write);
        } catch (error) {
          if (!isBusy(error) || performance.now() > deadline) throw error;
        }
        hasWaited = true;
        this.#showSign(true);
        yield;
      }
    } finally {
      if (hasWaited) this.#showSign(false);
    }
  }

  #standBack(): void {
    const deadline = performance.now() + LONGEST_STANDING_BACK_MS;
    while (this.#sign && existsSync(this.#sign)) {
      if (performance.now() > deadline) return this.#showSign(false);
      pause(1);
    }
  }

  /** It only asks for a favour, so a write goes on without it, as on a full disk. */
  #showSign(isShown: boolean): void {
    try {
      if (this.#sign && isShown) writeFileSync(this.#sign, '', { flag: 'wx' });
      else if (this.#sign) rmSync(this.#sign, { force: true });
    } catch {
      return;
    }
  }
}
