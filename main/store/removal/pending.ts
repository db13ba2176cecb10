import { UserError } from '../../common/errors.ts';
import { isRunning } from '../../common/process.ts';
import { readSetting, writeSetting } from '../settings.ts';
import type { Study } from '../study.ts';

/** What is left to do of all the removals that have begun. */
export interface Pending {
  /** The key of the latest. */
  last: number;
  /** When the earliest of the removed data came in, or null if nothing is newly removed. */
  since: number | null;
  /** Whether the imports must be merged again. */
  rebuilds: boolean;
}

export function pendingRemoval(study: Study): Pending | undefined {
  const { last, since, rebuilds } = study
    .sql('SELECT max(key) AS last, min(since) AS since, max(rebuilds) AS rebuilds FROM removals')
    .get() as { last: number | null; since: number | null; rebuilds: number };
  return last === null ? undefined : { last, since, rebuilds: rebuilds === 1 };
}

const processesAtWork = (study: Study): number[] =>
  study.sql<number>('SELECT process FROM removals WHERE process NOT NULL').pluck().all();

/** An upgrade leaves a removal to process 0. */
const isAlive = (id: number): boolean => id !== 0 && isRunning(id);

/** Whether a removal was cut short by a crash, and nothing is finishing it. */
export function hasAbandonedRemoval(study: Study): boolean {
  const processes = processesAtWork(study);
  return processes.length > 0 && !processes.some(isAlive);
}

/** `elsewhere` lets all pass but a removal that another process is still at. */
export function refuseDuringRemoval(study: Study, { elsewhere = false } = {}): void {
  if (processesAtWork(study).some((id) => !elsewhere || (id !== process.pid && isAlive(id))))
    throw new UserError('Data is being removed from this study. Try again when that has finished.');
}

/** The revision of the data as the latest removal ended. */
const REMOVED_AT = 'removed at';

/** Whether ids or words that were read at this revision of the data may have been removed by now. */
export const hasRemovalSince = (study: Study, revision: number): boolean =>
  processesAtWork(study).length > 0 || Number(readSetting(study, REMOVED_AT) ?? -1) >= revision;

/** For a write that would bring them back into the file. Call inside `study.write`. */
export function refuseRemovedSince(study: Study, revision: number): void {
  if (hasRemovalSince(study, revision))
    throw new UserError(
      'A removal has changed the study since this began, so it stops here. Start it again.',
    );
}

/** From here on there is no way back. Call inside `study.write`, like all that follow. */
export function beginRemoval(study: Study, { since, rebuilds }: Omit<Pending, 'last'>): void {
  study
    .sql('INSERT INTO removals (process, since, rebuilds) VALUES (?, ?, ?)')
    .run(process.pid, since, Number(rebuilds));
}

/** Notes that deleted posts have left the tables, but are still in the imports' records and the file's bytes. */
export function notePurgeDue(study: Study): void {
  study
    .sql(
      `INSERT INTO removals (since, rebuilds)
       SELECT 0, 1 WHERE NOT EXISTS (SELECT 1 FROM removals WHERE process IS NULL)`,
    )
    .run();
}

export function noteRebuilt(study: Study): void {
  study.sql('UPDATE removals SET rebuilds = 0').run();
}

export function endRemovals(study: Study, { last }: Pending): void {
  study.sql('DELETE FROM removals WHERE key <= ?').run(last);
  writeSetting(study, REMOVED_AT, study.revisions().data);
}
