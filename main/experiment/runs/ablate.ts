import { isDeepStrictEqual } from 'node:util';
import type { Task } from '../../common/task.ts';
import { snapshotFor } from '../../variables/filter/match.ts';
import { refuseRemovedSince } from '../../store/removal/pending.ts';
import { readFitAp, readSearch, saveFit, saveSearch } from '../../store/runs/fits.ts';
import { insertRun, readRunRecords, type RunRecord, saveResult } from '../../store/runs/runs.ts';
import { saveTestEvents } from '../../store/runs/test-events.ts';
import { savedSeeds } from '../../store/runs/weights.ts';
import type { Study } from '../../store/study.ts';
import { digestOf } from '../digest.ts';
import type { FitOutcome } from '../fitting/fit.ts';
import { chooseModel, rankingSeedsOf } from '../ranking/choice.ts';
import { saveChoice } from '../ranking/prepare.ts';
import { carryOut, type Ledger } from './carry-out.ts';
import { inputOf, testEventsOf } from './describe.ts';
import { prepareWithSearch, threadsFor } from './experiment.ts';
import { nameRun } from './live.ts';
import { findRun, listRuns, meritOf } from './read.ts';
import { type KnownInput, recallRun, rememberInput, rememberRow } from './recall.ts';
import type { RunSettings } from './settings.ts';
import { ALGORITHM_VERSION, type Run, searchOutcome } from './shape.ts';

export interface AblateOptions {
  name?: string;
  threads?: number;
  /** Fills the live run, and makes no new one. */
  isLive?: boolean;
  /** The keys of the rows to do before the others. */
  first?: string[];
}

function readInput(study: Study, settings: RunSettings, task: Task) {
  return snapshotFor(study, settings.timelines.scope, () => {
    const prepared = prepareWithSearch(study, settings, task);
    const { timelines, maker, ...experiment } = prepared;
    const events = testEventsOf(study, prepared);
    const known: KnownInput = {
      revisions: experiment.revisions,
      testEvents: digestOf(maker.digest, events.sentimentShare),
      input: inputOf(study, prepared),
      validationStart: [...timelines.validationStart],
    };
    return { experiment, events, known };
  });
}

function begin(study: Study, settings: RunSettings, options: AblateOptions, task: Task) {
  const { experiment, events, known } = readInput(study, settings, task);
  study.forget();
  const threads = threadsFor(experiment, options.threads);
  const { fingerprint } = experiment;
  const { input, testEvents } = known;
  const isItsStart = (run: Run): boolean =>
    !(run.finished || run.isLive || options.isLive) &&
    isDeepStrictEqual(
      [run.algorithmVersion, run.fingerprint, run.settings],
      [ALGORITHM_VERSION, fingerprint, experiment.settings],
    );
  return study.write('runs', () => {
    // Once cancelled, it may not write over the live run of a later switch.
    task.report('Training');
    refuseRemovedSince(study, experiment.readAt);
    saveTestEvents(study, testEvents, events);
    rememberInput(study, settings, known);
    const { record, rows } = recallRun(study, known, settings);
    const id =
      listRuns(study).find(isItsStart)?.id ??
      insertRun(study, { ...record, fingerprint, input: JSON.stringify(input) }, options.isLive);
    if (options.name !== undefined) nameRun(study, id, options.name, true);
    for (const { result, fits } of rows) saveResult(study, id, result, fits);
    return { experiment, threads, id, known, stored: record.settings };
  });
}

/** This thread makes too little garbage for hundreds of megabytes to be collected in time. */
const freeWeights = (outcome?: FitOutcome): void =>
  void (outcome?.weights.buffer as ArrayBuffer | undefined)?.transfer(0);

/**
 * Runs an ablation and stores it, or finishes the run that had begun it. Each search, fit and row is stored as it
 * ends, and none is ever done twice.
 */
export async function ablate(
  study: Study,
  settings: RunSettings,
  options: AblateOptions,
  task: Task,
): Promise<Run> {
  const { experiment, threads, id, known, stored } = begin(study, settings, options, task);
  // Only the weights of the best row so far are held, for ranking.
  let leader: { merit: number; outcomes: Map<string, FitOutcome | undefined> } | undefined;
  const ledger: Ledger = {
    findSearch: (digest) => searchOutcome.safeParse(readSearch(study, digest)).data,
    saveSearch: (digest, outcome) => saveSearch(study, digest, outcome),
    findFit: (digest) => readFitAp(study, digest),
    saveFit(digest, outcome) {
      saveFit(study, digest, outcome.readerAp, outcome.scores);
      if (leader?.outcomes.has(digest) && outcome.weights.length > 0) leader.outcomes.set(digest, outcome);
      else freeWeights(outcome);
    },
    weightsWanted(row, search, fits) {
      const merit = meritOf({ ...row, search });
      if (options.isLive || (leader && merit <= leader.merit)) return 0;
      const wanted = rankingSeedsOf(row, fits);
      leader?.outcomes.forEach(freeWeights);
      leader = { merit, outcomes: new Map(wanted.map((fit) => [fit, undefined])) };
      return savedSeeds(study, fits[0]) < wanted.length ? wanted.length : 0;
    },
    saveResult(result, fits, { digest, codesBasis }) {
      study.write('runs', () => {
        rememberRow(study, known, settings, { result, fits, features: digest, codesBasis });
        // A later switch may have rewritten the live run by now.
        const isItsOwn = (run: RunRecord): boolean => run.id === id && run.settings === stored;
        if (!options.isLive || readRunRecords(study).some(isItsOwn)) saveResult(study, id, result, fits);
      });
    },
  };
  const first = new Set(options.first);
  const rows = experiment.rows.toSorted(
    (a, b) => Number(first.has(b.row.key)) - Number(first.has(a.row.key)),
  );
  await carryOut({ ...experiment, rows }, ledger, threads, task);
  if (!options.isLive)
    await saveChoice(study, experiment, chooseModel(study, { run: id }), task, leader?.outcomes);
  return findRun(study, id);
}
