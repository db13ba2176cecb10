import { realpathSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { UserError } from '../common/errors.ts';
import { pause } from '../common/pause.ts';
import { setPragmas, withPragmas } from './pragmas.ts';
import type { Study } from './study.ts';

// Every write goes to SQLite's log first, which is folded into the study from time to time.

/** Its usual 1,000 pages would mean a wait for the disk at every batch. */
const LONG_LOG_PAGES = 32_000;
const FLUSH_EVERY_MS = 200;
const TRY_EVERY_MS = 20;
/** Longer than a run reads the largest study. */
const LONGEST_READ_MS = 300_000;

/**
 * For work that writes much. The long log goes to the disk in the background, since a coder's save would otherwise
 * have to wait for all of it.
 */
export async function withLongLog<Result>(study: Study, work: () => Promise<Result>): Promise<Result> {
  await using log = await open(`${realpathSync(study.path)}-wal`, 'r+');
  let flushing: Promise<unknown> | undefined;
  // SQLite meets any failure again when it flushes the log itself.
  const flush = (): Promise<unknown> =>
    log
      .datasync()
      .catch(() => undefined)
      .then(() => (flushing = undefined));
  using cleanUp = new DisposableStack();
  cleanUp.use(setInterval(() => void (flushing ??= flush()), FLUSH_EVERY_MS));
  cleanUp.defer(setPragmas(study.db, { wal_autocheckpoint: LONG_LOG_PAGES }));
  const result = await work();
  study.db.pragma('wal_checkpoint(PASSIVE)');
  return result;
}

/** The same for work that never pauses, so that nothing can go on in the background. */
export const withLongLogSync = <Result>({ db }: Study, work: () => Result): Result =>
  withPragmas(db, { wal_autocheckpoint: LONG_LOG_PAGES }, work);

/** Leaves nothing in the log. Left to itself, SQLite would hold the lock while it copies, and waits for readers. */
export function emptyLog({ db }: Study): void {
  const deadline = performance.now() + LONGEST_READ_MS;
  const isStuck = (mode: string): boolean => {
    const [{ busy, log, checkpointed }] = db.pragma(`wal_checkpoint(${mode})`) as Record<string, number>[];
    return busy === 1 || checkpointed < log;
  };
  withPragmas(db, { busy_timeout: 0 }, () => {
    while (isStuck('PASSIVE') || isStuck('TRUNCATE')) {
      if (performance.now() > deadline)
        throw new UserError(
          'Another program keeps reading this study. Close it, and then finish the removal.',
        );
      pause(TRY_EVERY_MS);
    }
  });
}
