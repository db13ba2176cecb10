import { availableParallelism } from 'node:os';
import type { Tinypool } from 'tinypool';
import { siblingModule } from '../../common/paths.ts';
import type { LexiconAdditions } from '../../text/vader/lexicon.ts';
import type { Batch, RawBatch } from './prepare.ts';
import type { Answer, Order } from './prepare.worker.ts';

/** One writer cannot keep up with more. */
const MOST_THREADS = 2;
export const BATCHES_AHEAD = 16;

/** Left to itself, V8 lets half a gigabyte of garbage gather in each thread. With less room it does little but collect. */
const THREAD_HEAP = { maxYoungGenerationSizeMb: 48, maxOldGenerationSizeMb: 1024 };

async function startPool(threads: number): Promise<Tinypool> {
  const { Tinypool } = await import('tinypool');
  return new Tinypool({
    filename: siblingModule(import.meta.url, './prepare.worker').href,
    minThreads: threads,
    maxThreads: threads,
    // Batches wait at the threads, which thus stay busy while this one is writing.
    concurrentTasksPerWorker: BATCHES_AHEAD,
    resourceLimits: THREAD_HEAP,
  });
}

/** Threads that prepare the batches of one import. A computer with one core starts none. */
export class Threads {
  /** How many batches they have in hand. */
  waiting = 0;
  #pool: Tinypool | undefined;

  get areStarted(): boolean {
    return this.#pool !== undefined;
  }

  async start(): Promise<void> {
    const threads = Math.min(MOST_THREADS, availableParallelism() - 1);
    if (threads > 0) this.#pool ??= await startPool(threads);
  }

  /** The batch is unpacked when it is wanted: objects that wait for their turn would outlive the young heap. */
  async prepare(raw: RawBatch, lexicon: LexiconAdditions): Promise<() => Batch> {
    const order: Order = { raw: Array.isArray(raw) ? JSON.stringify(raw) : raw, lexicon };
    const transferList = Array.isArray(raw) ? [] : [raw.bytes.buffer];
    this.waiting++;
    const { records, packed, analyses } = (await this.#pool
      ?.run(order, { transferList })
      .finally(() => this.waiting--)) as Answer;
    return () => ({
      records: (records === undefined ? raw : JSON.parse(records)) as Batch['records'],
      packed,
      analyses: JSON.parse(analyses) as Batch['analyses'],
    });
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const pool = this.#pool;
    this.#pool = undefined;
    await pool?.destroy();
  }
}
