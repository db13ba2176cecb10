import { renameSync, rmSync } from 'node:fs';
import type { Database } from 'better-sqlite3';
import { UserError } from '../common/errors.ts';
import { unwatched } from '../common/task.ts';
import { checkRoom, studyBytes } from './room.ts';

/** "UNDT" in the file's header, which tells a study from any other SQLite file. */
const APPLICATION_ID = 0x554e4454;

/** SQL, or a function for what SQL cannot say. A function must not call code that a later version may change. */
type Step = string | ((db: Database) => void);
export type Migration = Step | Step[];

export class NewerStudyError extends UserError {
  override name = 'NewerStudyError';
}

function checkedVersion(db: Database, latest: number, mayBeEmpty: boolean): number {
  const version = db.pragma('user_version', { simple: true }) as number;
  const isEmpty = db.prepare('SELECT 1 FROM sqlite_schema').get() === undefined;
  if (isEmpty && mayBeEmpty) return 0;
  if (db.pragma('application_id', { simple: true }) !== APPLICATION_ID) {
    throw new UserError(`${db.name} is not an Undertone study.`);
  }
  if (version > latest) {
    throw new NewerStudyError(
      `${db.name} was saved by a newer version of Undertone. Update Undertone to open it.`,
    );
  }
  return version;
}

export const backupPath = (study: string, format: number): string => `${study}.format-${format}.backup`;

function backUp(db: Database, version: number): void {
  const backup = backupPath(db.name, version);
  const draft = `${backup}.draft`;
  rmSync(draft, { force: true });
  db.prepare('VACUUM INTO ?').run(draft);
  renameSync(draft, backup);
}

export const isOlder = (db: Database, migrations: Migration[]): boolean =>
  ![0, migrations.length].includes(checkedVersion(db, migrations.length, true));

/** Applies the migrations that the file lacks, all or none, after a backup. Format N is the first N of them. */
export function migrate(db: Database, migrations: Migration[], mayBeEmpty: boolean, task = unwatched): void {
  const version = checkedVersion(db, migrations.length, mayBeEmpty);
  if (version === migrations.length) return;
  if (version > 0) {
    // The backup, and the log of a migration that may touch every page.
    checkRoom(db, 2 * studyBytes(db));
    task.report('Saving a backup');
    backUp(db, version);
  }
  db.transaction(() => {
    // Asked again under the lock, because another process may have migrated meanwhile.
    const steps = migrations.slice(checkedVersion(db, migrations.length, mayBeEmpty)).flat();
    steps.forEach((step, done) => {
      task.report('Upgrading the study', done, steps.length);
      if (typeof step === 'string') db.exec(step);
      else step(db);
    });
    db.pragma(`application_id = ${APPLICATION_ID}`);
    db.pragma(`user_version = ${migrations.length}`);
  }).immediate();
}
