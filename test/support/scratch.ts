import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { Session } from '../../main/api/session.ts';

const root = mkdtempSync(join(tmpdir(), 'undertone é '));
const sessions = [];

afterAll(async () => {
  for (const session of sessions) await session.close();
  rmSync(root, { recursive: true, force: true, maxRetries: 10 });
});

/** A path in a new empty folder, which is removed after the file's tests. With `content`, the file is written. */
export function scratch(name = '', content?) {
  const path = join(mkdtempSync(join(root, 'case-')), name);
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

/** An empty study with the real API on it. */
export async function newStudy(options = {}) {
  const session = new Session(options);
  sessions.push(session);
  const study = await session.open(scratch('study.undertone'), true);
  return { session, study, call: session.call, path: study.path };
}
