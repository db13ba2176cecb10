import { OlderStudyError, openStudy } from '../store/open.ts';
import { hasAbandonedRemoval } from '../store/removal/pending.ts';
import type { Study } from '../store/study.ts';
import { unfinishedSentences } from '../store/unfinished.ts';
import { Jobs, type JobsOptions } from './jobs/jobs.ts';
import { type Answer, answerOf, contextOf, type Lane } from './operation.ts';
import { QueryThread } from './queries/thread.ts';
import { type Call, checkedInput, findOperation } from './table.ts';

/** The API as one user sees it: at most one open study, and the jobs that run on it. */
export class Session {
  readonly jobs: Jobs;
  readonly #hasThreads: boolean;
  #study: Study | undefined;
  #queries: Record<Lane, QueryThread> | undefined;

  constructor(options: JobsOptions = {}) {
    this.jobs = new Jobs(options);
    this.#hasThreads = options.threads ?? false;
  }

  get study(): Study | undefined {
    return this.#study;
  }

  /** What every result must say while the open study is incomplete. */
  unfinished(): string[] {
    return this.#study ? unfinishedSentences(this.#study) : [];
  }

  readonly call = (async (name: string, input: unknown) => (await this.answer(name, input)).value) as Call;

  async answer(name: string, raw: unknown): Promise<Answer> {
    const operation = await findOperation(name);
    const input = checkedInput(operation, raw);
    const study = this.#study;
    if (operation.kind === 'job') return this.jobs.run(name, operation, input, study);
    if (operation.kind === 'query' && this.#queries)
      return this.#queries[operation.laneFor(input)].ask(name, input);
    const run = (): unknown => operation.run(input, contextOf(study, { session: this }));
    return answerOf(() => (study ? study.gate.inTurn(run) : run()));
  }

  /** The study that was open stays open if the new one fails to. */
  async open(path: string, create: boolean): Promise<Study> {
    const study = await this.#upgraded(path, create);
    await this.close();
    this.#study = study;
    const lane = (): QueryThread => new QueryThread({ studyPath: study.path });
    if (this.#hasThreads) this.#queries = { browsing: lane(), describing: lane(), estimating: lane() };
    if (hasAbandonedRemoval(study)) {
      // If this fails, the removal stays among the unfinished work, of which every result tells.
      const finishing = this.call('removal.finish', {}).catch(() => undefined);
      if (!this.#hasThreads) await finishing;
    }
    return study;
  }

  async #upgraded(path: string, create: boolean): Promise<Study> {
    const open = (): Study => openStudy(path, { create, goesFirst: this.#hasThreads, upgrade: 'refused' });
    try {
      return open();
    } catch (error) {
      if (!(error instanceof OlderStudyError)) throw error;
      await this.call('study.upgrade', { path });
      return open();
    }
  }

  async close(): Promise<void> {
    await this.jobs.cancelAll();
    await this.#study?.gate.settled();
    const queries = this.#queries;
    this.#queries = undefined;
    // The last connection to close folds the write-ahead log into the study.
    await Promise.all(Object.values(queries ?? {}).map((thread) => thread.close()));
    this.#study?.close();
    this.#study = undefined;
  }
}
