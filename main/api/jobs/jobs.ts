import { CancelledError, UserError } from '../../common/errors.ts';
import type { Study } from '../../store/study.ts';
import { type Answer, answerOf, contextOf, type Job } from '../operation.ts';
import { type Progress, watchedTask } from './progress.ts';
import { runInThread } from './thread.ts';

export interface JobState extends Progress {
  /** The operation's name. Only one job of a name runs at a time. */
  name: string;
  title: string;
  cancelling: boolean;
}

export interface JobsOptions {
  /** Gives jobs and queries threads, so that actions answer meanwhile. A command has nothing else to answer. */
  threads?: boolean;
  /** Shared memory in which another thread can cancel every job, even while this one is busy. */
  stopped?: Int32Array;
  onChange?(jobs: JobState[]): void;
}

interface RunningJob {
  state: JobState;
  abort: AbortController;
  cancelled: Int32Array;
  ended: Promise<void>;
}

export class Jobs {
  readonly #options: JobsOptions;
  readonly #running = new Map<string, RunningJob>();

  constructor(options: JobsOptions) {
    this.#options = options;
  }

  list(): JobState[] {
    return [...this.#running.values()].map(({ state }) => state);
  }

  async run(name: string, job: Job, input: unknown, study: Study | undefined): Promise<Answer> {
    const { title } = job;
    if (this.#running.has(name))
      throw new UserError(`"${title}" is already under way. Wait for it, or cancel it.`);
    const state: JobState = { name, title, cancelling: false, stage: '', fraction: null, secondsLeft: null };
    const abort = new AbortController();
    const cancelled = this.#options.stopped ?? new Int32Array(new SharedArrayBuffer(4));
    const ending = Promise.withResolvers<undefined>();
    const show = (progress: Progress): void => {
      Object.assign(state, progress);
      this.#announce();
    };
    this.#running.set(name, { state, abort, cancelled, ended: ending.promise });
    this.#announce();
    try {
      const heap = job.heapFor?.(input);
      if (!this.#options.threads && !heap) {
        return await answerOf(() =>
          job.run(input, contextOf(study, { task: watchedTask(abort.signal, cancelled, show) })),
        );
      }
      const order = { name, input, cancelled, studyPath: study?.path };
      return await runInThread(order, abort.signal, show, heap);
    } catch (error) {
      throw abort.signal.aborted ? new CancelledError() : error;
    } finally {
      this.#running.delete(name);
      this.#announce();
      ending.resolve(undefined);
    }
  }

  /** Resolves once the job has stopped. */
  async cancel(name: string): Promise<void> {
    const running = this.#running.get(name);
    if (!running) return;
    running.state.cancelling = true;
    Atomics.store(running.cancelled, 0, 1);
    running.abort.abort(new CancelledError());
    this.#announce();
    await running.ended;
  }

  async cancelAll(): Promise<void> {
    await Promise.all([...this.#running.keys()].map((name) => this.cancel(name)));
  }

  #announce(): void {
    this.#options.onChange?.(this.list());
  }
}
