import { rmSync, statSync } from 'node:fs';
import { emptyLog } from '../log.ts';
import { backupPath } from '../migrate.ts';
import { MIGRATIONS } from '../migrations/index.ts';
import type { Study } from '../study.ts';

/** The copies that upgrades have left beside the study, if they were made after `since`. */
export function backupsOf(study: Study, since = 0): string[] {
  return MIGRATIONS.map((_, format) => backupPath(study.path, format)).filter(
    (path) => (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? -1) >= since,
  );
}

/** Gives the paths of the backups that it deleted. */
export function deleteBackups(study: Study, since: number): string[] {
  const backups = backupsOf(study, since);
  for (const path of backups) rmSync(path);
  return backups;
}

/**
 * Writes the file anew, which gives the space back. Nothing less is sure: even with `secure_delete`, a page can keep
 * copies of rows that were once moved out of it.
 */
export function scrub(study: Study): void {
  study.db.exec('VACUUM');
  emptyLog(study);
}
