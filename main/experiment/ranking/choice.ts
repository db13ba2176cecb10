import { z } from 'zod';
import { UserError } from '../../common/errors.ts';
import { MODELS } from '../../learn/settings.ts';
import { readResultFits } from '../../store/runs/runs.ts';
import { savedSeeds } from '../../store/runs/weights.ts';
import type { Study } from '../../store/study.ts';
import { USUAL_MEASURE } from '../../variables/sentiment.ts';
import type { Row } from '../runs/plan.ts';
import { findResult, findRun, listRuns } from '../runs/read.ts';
import type { Run, RunResult } from '../runs/shape.ts';

/** A run by id or name, and one of its rows by key, such as `ffm:publisher+topic`. */
export const wantedModel = z.object({
  run: z.string().optional(),
  result: z.string().optional(),
});
type WantedModel = z.infer<typeof wantedModel>;

/** A row of a run, named by the digest of its first seed's fit: that is the model that ranks. */
export interface ModelChoice {
  run: Run;
  result: RunResult;
  fit: string;
  /** That fit, and those of the further seeds that must agree with it on a wording. */
  fits: string[];
}

const SEEDS_COMPARED = 3;

export const rankingSeedsOf = ({ model }: Row, fits: string[]): string[] =>
  fits.slice(0, MODELS[model].usesFactors ? SEEDS_COMPARED : 1);

/** The latest finished run, since one under way has no weights yet. One with no factors knows nothing of a new tweet. */
function usualRun(study: Study): Run | undefined {
  const finished = listRuns(study).filter((run) => run.finished);
  return finished.find((run) => findResult(run).factors.length > 0) ?? finished.at(0);
}

/** By default the best model, by validation MAP, of the usual run. */
export function chooseModel(study: Study, wanted: WantedModel = {}): ModelChoice {
  const run = findRun(study, wanted.run ?? usualRun(study)?.id);
  const result = findResult(run, wanted.result);
  if (result.control === 'placebo')
    throw new UserError('A placebo is a control, and cannot rank. Choose another model.');
  const fits = rankingSeedsOf(result, readResultFits(study, run.id, result.key));
  return { run, result, fit: fits[0], fits };
}

/** The same, or undefined while the study has no result at all. */
export function modelInUse(study: Study, wanted?: WantedModel): ModelChoice | undefined {
  return listRuns(study).some(({ results }) => results.length > 0) ? chooseModel(study, wanted) : undefined;
}

/** A typed tweet has no value of another measure. */
export const readsTypedTone = ({ settings }: Run, { factors }: RunResult): boolean =>
  factors.includes('sentiment') && settings.sentiment === USUAL_MEASURE;

/** For trying wordings: the best of the rows that read most of a typed tweet, which has words and a tone. */
export function bestForText(run: Run): RunResult {
  const reads = (row: RunResult): number =>
    row.control ? -1 : Number(row.factors.includes('topic')) + Number(readsTypedTone(run, row));
  const most = Math.max(...run.results.map(reads));
  return findResult({ ...run, results: run.results.filter((row) => reads(row) === most) });
}

/** For a link in the window, which may name a placebo or what has since gone. `instead` then says what is shown. */
export function nearestModel(study: Study, wanted: WantedModel) {
  const runs = listRuns(study).filter(({ results }) => results.some(({ control }) => control !== 'placebo'));
  if (runs.length === 0) return undefined;
  const run =
    wanted.run === undefined
      ? chooseModel(study).run
      : runs.find(({ id, name }) => [id, name.toLowerCase()].includes(wanted.run?.toLowerCase() ?? ''));
  if (!run)
    return {
      choice: chooseModel(study),
      instead: 'That run has been removed, or has no result yet. This is the usual model.',
    };
  const asked = run.results.find(({ key }) => key === wanted.result);
  const canRank = wanted.result === undefined || (asked && asked.control !== 'placebo');
  if (canRank) return { choice: chooseModel(study, { ...wanted, run: run.id }), instead: null };
  const why = asked ? 'A placebo is a control, and cannot rank.' : 'This run has no such row.';
  return { choice: chooseModel(study, { run: run.id }), instead: `${why} This is its best model.` };
}

/** Until it is, a model can only list its test events. */
export const isPrepared = (study: Study, { fit }: ModelChoice): boolean => savedSeeds(study, fit) > 0;
