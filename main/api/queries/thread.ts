import { Worker } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { CancelledError } from '../../common/errors.ts';
import { siblingModule } from '../../common/paths.ts';
import type { Answer } from '../operation.ts';

export interface QueryStudy {
  studyPath: string;
}

export interface QuerySide {
  ask(name: string, input: unknown): Promise<Answer>;
  close(): void;
}

/** Answers one lane's queries. It starts with the first, and lasts with its caches as long as the study is open. */
export class QueryThread {
  readonly #study: QueryStudy;
  #running: { thread: QuerySide; ended: Promise<unknown> } | undefined;

  constructor(study: QueryStudy) {
    this.#study = study;
  }

  ask(name: string, input: unknown): Promise<Answer> {
    return (this.#running ??= this.#start()).thread.ask(name, input);
  }

  /** Resolves once the thread has closed its connection. Queries still under way are cancelled. */
  async close(): Promise<void> {
    this.#running?.thread.close();
    await this.#running?.ended;
  }

  /** After a crash, the next query starts another thread. */
  #start() {
    const worker = new Worker(siblingModule(import.meta.url, './query.worker'), { workerData: this.#study });
    const thread = createBirpc<QuerySide, object>(
      {},
      {
        post: (message) => worker.postMessage(message),
        on: (listener) => worker.on('message', listener),
        eventNames: ['close'],
        timeout: -1,
      },
    );
    let reason: Error = new CancelledError();
    worker.on('error', (error: Error) => (reason = error));
    worker.on('exit', () => {
      this.#running = undefined;
      void thread.$rejectPendingCalls(({ reject }) => reject(reason));
    });
    return { thread, ended: new Promise((resolve) => worker.on('exit', resolve)) };
  }
}
