import { existsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import Database from 'better-sqlite3';
import { errorCode, UserError } from '../common/errors.ts';
import type { Task } from '../common/task.ts';
import { isOlder, migrate } from './migrate.ts';
import { MIGRATIONS } from './migrations/index.ts';
import { heedFileSizeLimit } from './room.ts';
import { Study } from './study.ts';
import { LOCK_WAIT_MS } from './write-gate.ts';

function explain(error: unknown, path: string): unknown {
  const code = errorCode(error);
  if (code === 'SQLITE_NOTADB') return new UserError(`${path} is not an Undertone study.`);
  if (code.startsWith('SQLITE_CORRUPT')) {
    return new UserError(`${path} is damaged or cut short. Open a copy or a backup of it instead.`);
  }
  if (/^SQLITE_(CANTOPEN|READONLY)/.test(code)) {
    return new UserError(
      `${path} cannot be written: it or its folder is read-only. Use a folder of your own.`,
    );
  }
  return error;
}

/** SQLite notices missing pages, but reads the missing end of a last page as zeros. */
function checkLength(db: Database.Database): void {
  db.prepare('SELECT 1 FROM sqlite_schema').get();
  // After a full disk the file may rightly end within a page, which the write-ahead log then holds.
  if (statSync(`${db.name}-wal`, { throwIfNoEntry: false })?.size) return;
  if (statSync(db.name).size % (db.pragma('page_size', { simple: true }) as number) !== 0) {
    throw new Database.SqliteError('The file ends within a page.', 'SQLITE_CORRUPT');
  }
}

export class OlderStudyError extends Error {}

interface Opening {
  /** A missing file becomes an empty study. */
  create?: boolean;
  goesFirst?: boolean;
  /** What watches an upgrade, which takes seconds. With `refused`, an older study is left as it is. */
  upgrade?: Task | 'refused';
}

/** Opens a study and brings its format up to date. */
export function openStudy(file: string, options: Opening = {}): Study {
  const path = resolve(file);
  if (!existsSync(path) && !options.create) throw new UserError(`There is no study at ${path}`);
  if (!existsSync(dirname(path))) throw new UserError(`There is no such folder: ${dirname(path)}`);
  if (existsSync(path) && statSync(path).isDirectory())
    throw new UserError(`${path} is a folder, not a study.`);
  let db: Database.Database | undefined;
  try {
    db = new Database(path, { timeout: LOCK_WAIT_MS });
    // A study may come from a stranger: its views and triggers get no functions with side effects.
    db.pragma('trusted_schema = OFF');
    checkLength(db);
    const { upgrade } = options;
    if (upgrade === 'refused' && isOlder(db, MIGRATIONS)) throw new OlderStudyError();
    migrate(db, MIGRATIONS, options.create ?? false, upgrade === 'refused' ? undefined : upgrade);
    db.pragma('journal_mode = WAL');
    db.pragma('synchronous = NORMAL');
    db.pragma('foreign_keys = ON');
    db.pragma('cache_size = -65536');
    heedFileSizeLimit(db);
    return new Study(db, options.goesFirst);
  } catch (error) {
    db?.close();
    throw explain(error, path);
  }
}
