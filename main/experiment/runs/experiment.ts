import { availableParallelism } from 'node:os';
import { greatest, max } from 'd3-array';
import type { Task } from '../../common/task.ts';
import { estimateMemory } from '../../learn/models.ts';
import { snapshotFor } from '../../variables/filter/match.ts';
import type { Study } from '../../store/study.ts';
import type { Factor } from '../factors.ts';
import { finalSelection, screeningRows, searchSelection, type Selection } from '../features/selection.ts';
import { type RowFeatures, FeatureMaker } from '../features/maker.ts';
import { fitsAtOnce, memoryNow } from '../fitting/memory.ts';
import { sizeOf } from '../fitting/search.ts';
import { trainableTimelines } from '../timelines/summary.ts';
import type { Timelines } from '../timelines/timelines.ts';
import { planRows, type Row } from './plan.ts';
import { fingerprintOf, inputRevisions } from './read.ts';
import { gridOf, type RunRequest, runRequest, type RunSettings, settingsFor } from './settings.ts';

/** A run's input: one state of the study, turned into the features of each row. */
export interface Experiment {
  /** With the exposure decided. */
  settings: RunSettings;
  selection: Selection;
  rows: { row: Row; features: RowFeatures }[];
  fingerprint: string;
  revisions: string;
  /** The revision of the data alone. */
  readAt: number;
}

/** What an experiment was made from. In a large study that takes as much memory as a fit, so let go of it early. */
export interface Sources {
  timelines: Timelines;
  maker: FeatureMaker;
}

export function prepareExperiment(
  study: Study,
  wanted: RunSettings,
  task: Task,
  planned = planRows(wanted),
): Experiment & Sources {
  return snapshotFor(study, wanted.timelines.scope, () => {
    task.report('Building the timelines');
    const timelines = trainableTimelines(study, wanted.timelines);
    const settings = { ...wanted, timelines: timelines.settings };
    const selection = finalSelection(timelines);
    const maker = new FeatureMaker(study, settings, selection, task);
    const rows = planned.map((row) => ({ row, features: maker.featuresOf(row) }));
    const digests = rows.map(({ features }) => features.digest);
    const fingerprint = fingerprintOf(study, digests, timelines.validationStart);
    const [revisions, readAt] = [inputRevisions(study), study.revisions().data];
    return { settings, timelines, maker, selection, rows, fingerprint, revisions, readAt };
  });
}

/** The same with the search's own features, which are learnt without the validation events. */
export function prepareWithSearch(study: Study, wanted: RunSettings, task: Task, planned?: Row[]) {
  return snapshotFor(study, wanted.timelines.scope, () => {
    const experiment = prepareExperiment(study, wanted, task, planned);
    const { settings, timelines } = experiment;
    const selection = searchSelection(timelines, settings.search.sampleAbove, settings.seed);
    const maker = new FeatureMaker(study, settings, selection, task, experiment.maker);
    const rows = experiment.rows.map((entry) => ({ ...entry, searchFeatures: maker.featuresOf(entry.row) }));
    return {
      ...experiment,
      rows,
      searchSelection: selection,
      screening: screeningRows(selection, settings.seed),
    };
  });
}
export type SearchedExperiment = Omit<ReturnType<typeof prepareWithSearch>, keyof Sources>;

function isPartOf(one: Experiment['rows'][number], other: typeof one): boolean {
  const [few, more] = [one, other].map(
    ({ features }) => new Set(features.data.groups.map(({ name }) => name)),
  );
  return one.row.model === other.row.model && few.size < more.size && few.isSubsetOf(more);
}

/** How many fits to run at once: one a core, or fewer where memory is short. Refuses a run that cannot fit. */
export function threadsFor(
  { settings, selection, rows }: Experiment,
  wanted = availableParallelism(),
): number {
  const bytes = max(rows, (entry) => {
    if (rows.some((other) => isPartOf(entry, other))) return 0;
    const largest = greatest(gridOf(entry.row.model, settings), sizeOf);
    return largest && estimateMemory(largest, { data: entry.features.data, rows: selection.train });
  });
  return fitsAtOnce(bytes ?? 0, wanted, memoryNow());
}

/** The training and test events with one row's features and all their labels, for another program to learn from. */
export function finalDataset(study: Study, request: Partial<RunRequest>, factors: Factor[], task: Task) {
  const settings = settingsFor(
    study,
    runRequest.parse({ ...request, factorSets: [factors], models: ['ffm'], search: {} }),
  );
  const { selection, rows } = prepareExperiment(study, settings, task, planRows(settings).slice(0, 1));
  const { train, heldOut } = selection;
  const { data } = rows[0].features;
  data.events.label.set(heldOut.label, train.length);
  return { data, train, test: heldOut.rows };
}
