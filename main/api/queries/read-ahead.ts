import { type AnalysisId, DESCRIPTIONS } from '../../analyses/index.ts';
import type { Lane } from '../operation.ts';
import type { Session } from '../session.ts';
import type { Call } from '../table.ts';

/** Longer than the gaps between the queries of one screen. */
const QUIET_MS = 150;

const answer = (analysis: AnalysisId) => (call: Call) => call('analyses.answer', { analysis });

type Question = (call: Call) => Promise<unknown>;

/** What the screens ask first. A user's query may have to wait for one of these, so none fits a regression. */
const QUESTIONS: Record<Lane, Question[]> = {
  browsing: [(call) => call('filters.variables', {}), (call) => call('accounts.page', {})],
  describing: DESCRIPTIONS.map(answer),
  estimating: [answer('amplification')],
};

/** Fills one lane's caches while it has nothing else to do. In a large study that saves each screen seconds. */
export class ReadAhead {
  readonly #session: Session;
  readonly #lane: Lane;
  #left: Question[] = [];
  #underWay = 0;
  #timer: NodeJS.Timeout | undefined;
  /** The study that was last read, and the revisions of its data then and at the last look. */
  #read = { path: '', data: 0 };
  #seen = 0;

  constructor(session: Session, lane: Lane) {
    this.#session = session;
    this.#lane = lane;
  }

  /** Call it now and then. It begins with a study just opened, and again once changes to its data have come to rest. */
  look(): void {
    const { study, jobs } = this.#session;
    const now = { path: study?.path ?? '', data: study?.revisions().data ?? 0 };
    const isAtRest = now.data === this.#seen && jobs.list().length === 0;
    this.#seen = now.data;
    if (now.path === this.#read.path && (now.data === this.#read.data || !isAtRest)) return;
    this.#read = now;
    this.#left = study ? [...QUESTIONS[this.#lane]] : [];
    this.#waitForQuiet();
  }

  /** Every query of the lane passes through here. */
  async giveWayTo<Result>(query: Promise<Result>): Promise<Result> {
    this.#underWay++;
    try {
      return await query;
    } finally {
      this.#underWay--;
      this.#waitForQuiet();
    }
  }

  #waitForQuiet(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const ask = this.#underWay === 0 && this.#left.shift();
      // A screen that asks the same will be told of a failure.
      if (ask) this.giveWayTo(ask(this.#session.call)).catch(() => undefined);
    }, QUIET_MS).unref();
  }
}
