import { UserError } from '../../common/errors.ts';
import type { Task } from '../../common/task.ts';
import { loadScorer } from '../../learn/models.ts';
import { toBytes } from '../../learn/saving.ts';
import { savedSeeds, saveModel } from '../../store/runs/weights.ts';
import type { Study } from '../../store/study.ts';
import type { RowFeatures } from '../features/maker.ts';
import { type FitOrder, fitNow, type FitOutcome } from '../fitting/fit.ts';
import { FitPool } from '../fitting/pool.ts';
import { fitDigestOf } from '../runs/carry-out.ts';
import { type Experiment, prepareExperiment, threadsFor } from '../runs/experiment.ts';
import { chooseModel, isPrepared, type ModelChoice } from './choice.ts';
import type { ModelHead } from './head.ts';
import { Ranker, rankerOf } from './ranker.ts';

const featuresOf = ({ rows }: Experiment, { result }: ModelChoice): RowFeatures =>
  rows.filter(({ row }) => row.key === result.key)[0].features;

/** What to fit for a model: its first seed whole, and the others without single tweets. */
function ordersFor(experiment: Experiment, choice: ModelChoice): FitOrder[] {
  const { result, fits } = choice;
  const { train, heldOut } = experiment.selection;
  const order = { settings: result.search.chosen, data: featuresOf(experiment, choice).data, train, heldOut };
  return fits.map((_, index) => ({
    ...order,
    seed: result.seeds[index].seed,
    wants: index === 0 ? 'weights' : 'tastes',
  }));
}

function headOf(experiment: Experiment, choice: ModelChoice, [first, ...others]: FitOutcome[]): ModelHead {
  const otherSeeds = others.map(({ weights }) => weights);
  return { usual: first.usual, otherSeeds, ...featuresOf(experiment, choice).recipe() };
}

/** Stores a model for ranking. A fit whose outcome is not among those `held` is done again from its seed. */
export async function saveChoice(
  study: Study,
  experiment: Experiment,
  choice: ModelChoice,
  task: Task,
  held?: Map<string, FitOutcome | undefined>,
): Promise<void> {
  const { fit, fits } = choice;
  if (savedSeeds(study, fit) >= fits.length) return;
  task.report('Preparing the model for ranking');
  await using pool = new FitPool(threadsFor(experiment), task.signal);
  const outcomes = await Promise.all(
    ordersFor(experiment, choice).map(async (order, index) => held?.get(fits[index]) ?? pool.fit(order)),
  );
  const model = {
    head: toBytes(headOf(experiment, choice, outcomes)),
    weights: outcomes[0].weights,
    seeds: fits.length,
    readAt: experiment.readAt,
  };
  saveModel(study, fit, model, chooseModel(study).fit);
}

/** The model's own row, if the study still gives it the features that it had. */
function sameExperiment(study: Study, { run, result, fit }: ModelChoice, task: Task): Experiment {
  const experiment = prepareExperiment(study, run.settings, task, [result]);
  if (fitDigestOf(experiment.rows[0].features, result.search.chosen, result.seeds[0].seed) === fit)
    return experiment;
  throw new UserError(
    `The study has changed since "${run.name}", so this model cannot be trained again as it was. Start a new run with its settings.`,
  );
}

/** Makes sure that a model's weights are in the study. */
export async function prepareModel(study: Study, choice: ModelChoice, task: Task): Promise<void> {
  if (!isPrepared(study, choice)) await saveChoice(study, sameExperiment(study, choice, task), choice, task);
}

/** For work that cannot write or wait, such as a report's. A model that is not prepared is fitted here and now. */
export function rankerFor(study: Study, choice: ModelChoice, task: Task): Ranker {
  if (isPrepared(study, choice)) return rankerOf(study, choice);
  const experiment = sameExperiment(study, choice, task);
  const outcomes = ordersFor(experiment, choice).map(fitNow);
  return new Ranker(study, choice.fit, headOf(experiment, choice, outcomes), loadScorer(outcomes[0].weights));
}
