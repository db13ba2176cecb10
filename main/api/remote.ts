import { createBirpc, type ChannelOptions } from 'birpc';
import { CancelledError, messageOf } from '../common/errors.ts';
import type { Revisions } from '../store/topics.ts';
import type { JobState } from './jobs/jobs.ts';
import type { Answer } from './operation.ts';
import { ReadAhead } from './queries/read-ahead.ts';
import { Session } from './session.ts';
import { findOperation, type OperationName } from './table.ts';

/** An error's class does not survive a port, so a failure travels as a value. */
type Reply = Answer | { failure: string; cancelled: boolean };

export interface EngineSide {
  call(name: OperationName, input: unknown): Promise<Reply>;
}

export interface WindowSide {
  jobsChanged(jobs: JobState[]): void;
  studyChanged(revisions: Revisions): void;
}

/** Jobs and commands write through connections of their own, so their changes are found by looking. */
const LOOK_EVERY_MS = 250;

/** Serves one session to the window, over whichever port is the latest. */
export class RemoteSession {
  readonly session = new Session({ threads: true, onChange: (jobs) => this.#window?.jobsChanged(jobs) });
  readonly #ahead = new ReadAhead(this.session);
  #window: WindowSide | undefined;
  #announced = '';

  constructor() {
    setInterval(() => {
      this.#announceChanges();
      this.#ahead.look();
    }, LOOK_EVERY_MS);
  }

  connect(channel: Pick<ChannelOptions, 'post' | 'on'>): void {
    const window = createBirpc<WindowSide, EngineSide>(
      { call: (name, input) => this.#answer(name, input) },
      { ...channel, eventNames: ['jobsChanged', 'studyChanged'] },
    );
    this.#window = {
      jobsChanged: (jobs) => void window.jobsChanged(jobs),
      studyChanged: (revisions) => void window.studyChanged(revisions),
    };
    this.#window.jobsChanged(this.session.jobs.list());
  }

  async #answer(name: OperationName, input: unknown): Promise<Reply> {
    try {
      const { kind } = await findOperation(name);
      const answer = this.session.answer(name, input);
      return await (kind === 'query' ? this.#ahead.giveWayTo(answer) : answer);
    } catch (error) {
      return { failure: messageOf(error), cancelled: error instanceof CancelledError };
    } finally {
      this.#announceChanges();
    }
  }

  #announceChanges(): void {
    const { study } = this.session;
    if (!study) return;
    const revisions = study.revisions();
    const state = JSON.stringify([study.path, revisions]);
    if (state !== this.#announced) this.#window?.studyChanged(revisions);
    this.#announced = state;
  }
}
