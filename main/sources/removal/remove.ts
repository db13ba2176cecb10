import { type Task, unstoppable } from '../../common/task.ts';
import { settleLanguages } from '../../measures/languages.ts';
import { withLongLogSync } from '../../store/log.ts';
import { importNumbered, markAsLeaving } from '../../store/records/imports.ts';
import { Rebuild, type RebuildPlan } from '../../store/records/rebuild.ts';
import { forgetAnalysis, storedText } from '../../store/records/tweets.ts';
import { liftMarks } from '../../store/removal/erasures.ts';
import { nothingRemoved, type Rebuilt } from '../../store/removal/leftovers.ts';
import {
  beginRemoval,
  endRemovals,
  noteRebuilt,
  type Pending,
  pendingRemoval,
  refuseDuringRemoval,
} from '../../store/removal/pending.ts';
import { deleteBackups, scrub } from '../../store/removal/scrub.ts';
import { removeTraces } from '../../store/removal/traces.ts';
import { checkRoom, studyBytes } from '../../store/room.ts';
import type { Study } from '../../store/study.ts';
import { saveAnalysis } from '../../store/text/analysis.ts';
import { readLexicon } from '../../store/text/lexicon.ts';
import { analyseText } from '../../text/analyse.ts';

export interface Removed extends Rebuilt {
  /** Copies from before an upgrade, which held the removed data too. */
  deletedBackups: string[];
}

/** A rebuild that analyses each text that it changes. */
export function prepareRebuild(study: Study, task: Task, plan?: RebuildPlan): Rebuild {
  const lexicon = readLexicon(study);
  const analyse = (key: number): void => {
    const { text, lang } = storedText(study, key);
    if (text === null) forgetAnalysis(study, key);
    else saveAnalysis(study, key, analyseText(text, lang, lexicon));
  };
  return new Rebuild(study, task, analyse, plan);
}

interface Removal extends RebuildPlan, Omit<Pending, 'last'> {
  /** What to write at the point of no return. */
  begin?(): void;
}

function removeRows(study: Study, task: Task, removal: Removal): Rebuilt {
  const rebuilds = removal.rebuilds || (pendingRemoval(study)?.rebuilds ?? false);
  const begin = (): void => {
    beginRemoval(study, { since: removal.since, rebuilds });
    removal.erasures?.store();
    removal.begin?.();
  };
  if (!rebuilds) {
    study.write('data', begin);
    return nothingRemoved();
  }
  using rebuild = prepareRebuild(study, task, removal);
  rebuild.commit(begin);
  const result = withLongLogSync(study, () => rebuild.apply(unstoppable(task)));
  settleLanguages(study, unstoppable(task));
  study.write([], () => noteRebuilt(study));
  return result;
}

function carryOut(study: Study, task: Task, removal: Removal): Removed {
  // The file is written anew by way of a temporary copy and the log.
  checkRoom(study.db, 2 * studyBytes(study.db));
  const result = removeRows(study, task, removal);
  const pending = pendingRemoval(study);
  if (!pending) return { ...result, deletedBackups: [] };
  unstoppable(task).report('Clearing the file of what was removed');
  removeTraces(study, pending.since);
  const deletedBackups = pending.since === null ? [] : deleteBackups(study, pending.since);
  study.write([], () => liftMarks(study, 'withdrawn'));
  scrub(study);
  study.write('data', () => endRemovals(study, pending));
  return { ...result, deletedBackups };
}

/**
 * The one way to take data out of a study, and out of its file's bytes. While the outcome is being worked out, a
 * cancel or a refusal leaves the study untouched. From its first write on, it runs to its end; only a crash stops it,
 * and `finishRemoval` then does the rest.
 */
export function remove(study: Study, task: Task, removal: Removal): Removed {
  refuseDuringRemoval(study);
  return carryOut(study, task, removal);
}

/** Completes a removal that a crash cut short, and purges the posts that their authors have deleted. */
export function finishRemoval(study: Study, task: Task): Removed | undefined {
  refuseDuringRemoval(study, { elsewhere: true });
  return pendingRemoval(study) && carryOut(study, task, { since: null, rebuilds: false });
}

/** Leaves the study as if the import had never been made, but for what people have worked on. */
export function takeBackImport(study: Study, task: Task, key: number): Removed {
  const since = importNumbered(study, key).startedAt;
  return remove(study, task, { leaving: key, since, rebuilds: true, begin: () => markAsLeaving(study, key) });
}
