import { hash } from 'node:crypto';
import { basename, resolve } from 'node:path';
import { sum } from 'd3-array';
import { countOf } from '../../resources/format.ts';
import { messageOf, UserError } from '../common/errors.ts';
import type { Task } from '../common/task.ts';
import { VERSION } from '../common/version.ts';
import { findImport } from '../store/records/imports.ts';
import type { Tally } from '../store/records/tally.ts';
import type { StudyRecord } from '../store/records/types.ts';
import { DELETION } from '../store/removal/admit.ts';
import type { Study } from '../store/study.ts';
import { whileAddingImages } from '../store/unfinished.ts';
import { addImageFiles } from '../vision/sources/files.ts';
import { sizeOnDisk, type UnreadFile } from '../tables/files/walk.ts';
import { FOLLOWERS_ONLY } from './formats/mastodon.ts';
import { ingestBatches } from './ingest.ts';
import type { RawBatch } from './pipeline/prepare.ts';
import { Threads } from './pipeline/threads.ts';
import { planImport, type Source, type TableOptions } from './plan.ts';
import { mergedReports, type TableReport } from './tables/report.ts';
import { saveMatch } from './tables/saved-matches.ts';

export interface ImportResult extends Tally {
  /** How many files were read in each form. */
  forms: { form: string; files: number }[];
  /** What became of the columns of each table. */
  tables: TableReport[];
  /** Files that changed nothing, and why. */
  unread: UnreadFile[];
  /** Image files that belong to tweets and are new to the study. */
  images: number;
  /** False if every record was skipped, or there was none. What the study had already counts as stored. */
  hasStored: boolean;
  /** Whether posts for followers only were left out. */
  hasFollowersOnly: boolean;
}

const NAMES_SHOWN = 3;
/** For larger files the threads start at once, and are ready when the files have been looked at. */
const BYTES_WITHOUT_THREADS = 2 ** 20;

function describePaths(paths: string[]): string {
  const shown = paths
    .slice(0, NAMES_SHOWN)
    .map((path) => basename(resolve(path)))
    .join(', ');
  return paths.length > NAMES_SHOWN ? `${shown} and ${countOf(paths.length - NAMES_SHOWN, 'other')}` : shown;
}

function fingerprintOf(sources: Source[]): string {
  const parts = sources.map(({ file, settings }) => [file.path, file.size, file.changedAt, settings]);
  return hash('sha256', JSON.stringify([VERSION, parts]));
}

/** A file that breaks off keeps what it gave so far, and does not stop the others. */
async function* rawBatchesOf(sources: Source[], onRead: (bytes: number) => void): AsyncGenerator<RawBatch> {
  for (const source of sources) {
    try {
      yield* source.rawBatches(onRead);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const rest: StudyRecord = {
        kind: 'skipped',
        reason: `the rest of a file: ${messageOf(error)}`,
        place: source.file.name,
      };
      yield [rest];
    }
  }
}

async function addImages(study: Study, task: Task, paths: string[]): Promise<number> {
  let added = 0;
  for (const path of paths) {
    const intake = await addImageFiles(study, task, path).catch((error: unknown) => {
      // A path that cannot be read is among the unread files already.
      if (!(error instanceof UserError)) throw error;
    });
    added += intake?.added ?? 0;
  }
  return added;
}

function keepMatches(study: Study, sources: Source[], fingerprint: string, options: TableOptions): void {
  const tables = sources.flatMap(({ table }) => (table && (options.saveMatch || table.isSaved) ? table : []));
  const entry = tables.length > 0 ? findImport(study, fingerprint) : undefined;
  if (entry) for (const { header, mapping } of tables) saveMatch(study, header, mapping, entry.key);
}

/** Imports files, folders and zip files as one import. */
export async function importFiles(
  study: Study,
  task: Task,
  paths: string[],
  options: TableOptions,
): Promise<ImportResult> {
  using cleanUp = new DisposableStack();
  await using threads = new Threads();
  if (sizeOnDisk(paths) > BYTES_WITHOUT_THREADS) await threads.start();
  const { sources, unread, hasImages } = await planImport(study, task, paths, options, cleanUp);
  const total = sum(new Set(sources.map(({ file }) => file)), ({ size }) => size);
  const absolute = paths.map((path) => resolve(path));
  const resume = { name: 'imports.run', input: { ...options, paths: absolute } } as const;
  const fingerprint = fingerprintOf(sources);
  // Also after a cancel, since an unfinished import can be taken back too.
  cleanUp.defer(() => keepMatches(study, sources, fingerprint, options));
  let done = 0;
  const tally = await ingestBatches(
    study,
    task,
    { source: describePaths(paths), fingerprint, resume },
    rawBatchesOf(sources, (bytes) => (done += bytes)),
    () => task.report('Reading and analysing', done, total),
    threads,
  );
  const forms = [...Map.groupBy(sources, ({ form }) => form)].map(([form, files]) => ({
    form,
    files: new Set(files.map(({ file }) => file)).size,
  }));
  const tables = mergedReports(sources.flatMap(({ table }) => table?.report ?? []));
  const images = hasImages
    ? await whileAddingImages(study, absolute, () => addImages(study, task, paths))
    : 0;
  const inVain = sum(tally.skipped, ({ reason, count }) => (reason === DELETION.reason ? 0 : count));
  const hasStored = tally.records + tally.follows + tally.knownFollows > inVain || images > 0;
  const hasFollowersOnly = tally.skipped.some(({ reason }) => reason === FOLLOWERS_ONLY);
  return { ...tally, forms, tables, unread, images, hasStored, hasFollowersOnly };
}
