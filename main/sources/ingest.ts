import type { Task } from '../common/task.ts';
import { withLongLog } from '../store/log.ts';
import type { Tally } from '../store/records/tally.ts';
import type { StudyRecord } from '../store/records/types.ts';
import type { Study } from '../store/study.ts';
import { batchesOf } from './pipeline/batches.ts';
import { Importer, type Origin } from './pipeline/importer.ts';
import type { Batch, RawBatch } from './pipeline/prepare.ts';
import { Threads } from './pipeline/threads.ts';

const RECORDS_IN_BATCH = 500;
/** About one slice of writing. Each commit rewrites the index pages that it touched, so fewer would cost more. */
const RECORDS_IN_TRANSACTION = 1500;
const MOST_WAITING = 8;

/** Stores raw batches as one import. `report` is called before each is written. Threads that are `given` end with it. */
export async function ingestBatches(
  study: Study,
  task: Task,
  origin: Origin,
  rawBatches: AsyncIterable<RawBatch> | Iterable<RawBatch>,
  report: () => void,
  given = new Threads(),
): Promise<Tally> {
  await using threads = given;
  const importer = new Importer(study, origin);
  async function* unwritten(): AsyncGenerator<RawBatch> {
    let index = 0;
    for await (const raw of rawBatches) {
      report();
      if (index++ >= importer.resumesAt) yield raw;
    }
  }
  return await withLongLog(study, async () => {
    const waiting: Batch[] = [];
    for await (const batch of batchesOf(unwritten(), importer.lexicon, threads)) {
      report();
      waiting.push(batch);
      const records = waiting.reduce((sum, { records }) => sum + records.length, 0);
      if (records >= RECORDS_IN_TRANSACTION || waiting.length === MOST_WAITING)
        importer.write(waiting.splice(0));
    }
    importer.write(waiting);
    await threads[Symbol.asyncDispose]();
    return importer.finish(task);
  });
}

/**
 * Brings any records into the study as one import, which can be taken back, and analyses their text.
 * `total` is about how many there are, for progress.
 */
export function ingest(
  study: Study,
  task: Task,
  options: Origin & { total?: number; stage?: string },
  records: Iterable<StudyRecord>,
): Promise<Tally> {
  let done = 0;
  function* rawBatches(): Generator<RawBatch> {
    let raw: StudyRecord[] = [];
    for (const record of records) {
      done++;
      if (raw.push(record) < RECORDS_IN_BATCH) continue;
      yield raw;
      raw = [];
    }
    if (raw.length > 0) yield raw;
  }
  const report = (): void => task.report(options.stage ?? 'Storing tweets', done, options.total);
  return ingestBatches(study, task, options, rawBatches(), report);
}
