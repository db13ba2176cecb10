import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { format, parse } from 'node:path';
import type { z } from 'zod';
import { checked } from '../../common/checked.ts';
import { originOf } from '../../common/ledger.ts';
import type { Task } from '../../common/task.ts';
import { writeWholeFile } from '../../common/whole-file.ts';
import { timelinesOf } from '../../experiment/timelines/timelines.ts';
import { eventsTable } from '../../export/events.ts';
import { tweetsTable } from '../../export/tweets.ts';
import { shareTable, type Sharing } from '../../sharing/share-table.ts';
import type { Study } from '../../store/study.ts';
import { checkTablePath, writeTable } from '../../tables/write/write-table.ts';
import type { TweetFilter } from '../../variables/filter/schema.ts';
import { Unavailable } from '../analysis.ts';
import { effectsOptions } from './effects.ts';
import { type Design, designOf } from './fit.ts';
import { scriptFor } from './script.ts';
import { specify } from './specification.ts';

type Options = z.output<typeof effectsOptions>;
export type ModelToExport = Omit<z.input<typeof effectsOptions>, 'filter'>;

/** Nobody was asked about this name, and people go on working in such a script. */
function scriptPath(table: string): string {
  const { dir, name } = parse(table);
  for (let copy = 1; ; copy++) {
    const path = format({ dir, name: copy > 1 ? `${name} ${copy}` : name, ext: '.R' });
    if (!existsSync(path) || originOf(path) === 'written') return path;
  }
}

/** Whoever asks only for the events gets them even where the default model cannot be fitted. */
function designFor(study: Study, options: Options): Design | undefined {
  try {
    return designOf(specify(study, { outcome: 'retweeted', ...options }));
  } catch (error) {
    const isOnlyTheModel =
      (options.of ?? options.outcome) === undefined && timelinesOf(study).readers.length > 0;
    if (error instanceof Unavailable && isOnlyTheModel) return undefined;
    throw error;
  }
}

/** Saves the events, or for a model of a count its tweets. A file for sharing lacks what the script would need. */
export async function exportEvents(
  study: Study,
  {
    path,
    filter,
    sharing,
    model,
  }: { path: string; filter: TweetFilter; sharing: Sharing; model?: ModelToExport },
  task: Task,
) {
  checkTablePath(path);
  const options = model && checked(effectsOptions, { ...model, filter });
  const design = options && designFor(study, options);
  const script = design && sharing === 'full' ? scriptFor(design, path, options.by) : undefined;
  const table = (design?.frame.unit === 'tweet' ? tweetsTable : eventsTable)(study, design?.filter ?? filter);
  const written = await writeTable(path, shareTable(study, table, sharing, task), task);
  if (script === undefined) return { ...written, script: null };
  const beside = scriptPath(path);
  await writeWholeFile(beside, (draft) => writeFile(draft, script));
  return { ...written, script: beside };
}
