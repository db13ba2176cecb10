import { setImmediate } from 'node:timers/promises';
import type { LexiconAdditions } from '../../text/vader/lexicon.ts';
import { type Batch, Preparer, type RawBatch, recordsOf } from './prepare.ts';
import { BATCHES_AHEAD, type Threads } from './threads.ts';

/** An input of no more batches than this is done before a thread could start. */
const BATCHES_WITHOUT_THREADS = 6;
/** Records that are read already leave a thread little to do but their texts, of which a wide table has few. */
const TEXTS_WITHOUT_THREADS = 3000;
/** Larger batches are not queued, which bounds the memory of those that are. */
const LARGEST_QUEUED = 2 ** 22;
/**
 * About what it costs a thread to load the word lists and learn the input's words. This one analyses no text until it
 * has waited as long for the others.
 */
const LEARNING_MS = 1500;

/** Prepares raw batches, in the threads too once the input proves large, and yields them in their own order. */
export async function* batchesOf(
  rawBatches: AsyncIterable<RawBatch>,
  lexicon: LexiconAdditions,
  threads: Threads,
): AsyncGenerator<Batch> {
  const preparer = new Preparer(lexicon);
  const ahead: { coming: Promise<() => Batch>; isReady: boolean }[] = [];
  let [seen, waitedMs] = [0, 0];

  /** While the threads have their fill, this one has time to spare, and does a part of a batch or all of it. */
  function prepare(raw: RawBatch): Promise<() => Batch> {
    const mayQueue = threads.areStarted && (Array.isArray(raw) || raw.bytes.length <= LARGEST_QUEUED);
    if (mayQueue && threads.waiting < BATCHES_AHEAD / 2) return threads.prepare(raw, lexicon);
    if (mayQueue && preparer.texts === 0 && waitedMs < LEARNING_MS)
      return threads.prepare(recordsOf(raw), lexicon);
    const batch = preparer.prepare(raw);
    return Promise.resolve(() => batch);
  }

  for await (const raw of rawBatches) {
    if (++seen > BATCHES_WITHOUT_THREADS && (!Array.isArray(raw) || preparer.texts > TEXTS_WITHOUT_THREADS))
      await threads.start();
    const entry = { coming: prepare(raw), isReady: false };
    ahead.push(entry);
    // A failure is thrown when the batch's turn comes.
    entry.coming.finally(() => (entry.isReady = true)).catch(() => undefined);
    // Lets the threads' answers in, also when the batches come without any waiting.
    await setImmediate();
    // At most two, so that the threads get new batches before they run dry.
    for (let turn = 0; turn < 2 && (ahead.at(0)?.isReady || ahead.length > BATCHES_AHEAD); turn++) {
      const since = performance.now();
      const unpack = await ahead.splice(0, 1)[0].coming;
      waitedMs += performance.now() - since;
      yield unpack();
    }
  }
  for (const { coming } of ahead) yield (await coming)();
}
