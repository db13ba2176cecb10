import { type AnalysisId, DESCRIPTIONS } from '../../analyses/index.ts';
import type { Session } from '../session.ts';
import type { Call } from '../table.ts';

/** Longer than the gaps between the queries of one screen. */
const QUIET_MS = 150;

const answer = (analysis: AnalysisId) => (call: Call) => call('analyses.answer', { analysis });

/** What the screens ask first. A user's query may have to wait for one of these, so the long ones come last. */
const QUESTIONS: ((call: Call) => Promise<unknown>)[] = [
  ...DESCRIPTIONS.map(answer),
  (call) => call('filters.variables', {}),
  (call) => call('accounts.page', {}),
  answer('amplification'),
];

/** Fills the query threads' caches while they have nothing else to do. In a large study that saves each screen seconds. */
export class ReadAhead {
  readonly #session: Session;
  #left: typeof QUESTIONS = [];
  #underWay = 0;
  #timer: NodeJS.Timeout | undefined;
  /** The study that was last read, and the revisions of its data then and at the last look. */
  #read = { path: '', data: 0 };
  #seen = 0;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Call it now and then. It begins with a study just opened, and again once changes to its data have come to rest. */
  look(): void {
    const { study, jobs } = this.#session;
    const now = { path: study?.path ?? '', data: study?.revisions().data ?? 0 };
    const isAtRest = now.data === this.#seen && jobs.list().length === 0;
    this.#seen = now.data;
    if (now.path === this.#read.path && (now.data === this.#read.data || !isAtRest)) return;
    this.#read = now;
    this.#left = study ? [...QUESTIONS] : [];
    this.#waitForQuiet();
  }

  /** Every query passes through here. */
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
