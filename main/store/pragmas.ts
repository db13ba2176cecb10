import type { Database } from 'better-sqlite3';

export type Pragmas = Record<string, string | number>;

/** Changes settings of a connection, and gives the function that changes them back. */
export function setPragmas(db: Database, settings: Pragmas): () => void {
  const set = (values: Pragmas): void =>
    Object.entries(values).forEach(([name, value]) => db.pragma(`${name} = ${value}`));
  const usual = Object.keys(settings).map((name) => [name, db.pragma(name, { simple: true })]);
  set(settings);
  return () => set(Object.fromEntries(usual) as Pragmas);
}

export function withPragmas<Result>(db: Database, settings: Pragmas, work: () => Result): Result {
  const restore = setPragmas(db, settings);
  try {
    return work();
  } finally {
    restore();
  }
}
