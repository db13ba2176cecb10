import { existsSync } from 'node:fs';
import { parse } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../common/errors.ts';
import { writeWholeFile } from '../../common/whole-file.ts';
import { openStudy } from '../../store/open.ts';
import type { Study } from '../../store/study.ts';
import { action, job } from '../operation.ts';

const path = z.string().min(1);

function describe(study: Study) {
  return { path: study.path, name: parse(study.path).name, revisions: study.revisions() };
}

export const open = action(z.object({ path }), async (input, { session }) =>
  describe(await session.open(input.path, false)),
);

/** `open` does this by itself. A cancel leaves the study as it was. */
export const upgrade = job('Upgrading an older study', z.object({ path }), (input, { task }) =>
  openStudy(input.path, { upgrade: task }).close(),
);

export const create = action(z.object({ path }), async (input, { session }) => {
  if (existsSync(input.path)) {
    throw new UserError(
      `${input.path} exists already, and Undertone never writes over a study. Choose another name.`,
    );
  }
  return describe(await session.open(input.path, true));
});

export const close = action(z.object({}), (_, { session }) => session.close());

export const saveCopy = job('Saving a copy', z.object({ path }), async (input, { study, task }) => {
  task.report('Copying the study');
  await writeWholeFile(input.path, (draft) => study.sql('VACUUM INTO ?').run(draft));
});
