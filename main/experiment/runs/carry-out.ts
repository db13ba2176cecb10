import { range, sum } from 'd3-array';
import type { Task } from '../../common/task.ts';
import { type ModelSettings, MODELS } from '../../learn/settings.ts';
import { digestOf } from '../digest.ts';
import type { Selection } from '../features/selection.ts';
import type { RowFeatures } from '../features/maker.ts';
import { meanAp } from '../fitting/evaluate.ts';
import type { FitOrder, FitOutcome } from '../fitting/fit.ts';
import { FitPool } from '../fitting/pool.ts';
import { search } from '../fitting/search.ts';
import type { SearchedExperiment } from './experiment.ts';
import type { Row } from './plan.ts';
import { meanOverSeeds } from './read.ts';
import { gridOf } from './settings.ts';
import { ALGORITHM_VERSION, FIT_VERSION, type RunResult, type SearchOutcome } from './shape.ts';

/** Where finished work is looked up and handed in, by digest. */
export interface Ledger {
  findSearch(digest: string): SearchOutcome | undefined;
  saveSearch(digest: string, outcome: SearchOutcome): void;
  findFit(digest: string): Float64Array | undefined;
  saveFit(digest: string, outcome: FitOutcome): void;
  /** Asked once a row's search is done: how many of its fits should bring their weights back. */
  weightsWanted(row: Row, outcome: SearchOutcome, fits: string[]): number;
  saveResult(result: RunResult, fits: string[], features: RowFeatures): void;
}

type Entry = SearchedExperiment['rows'][number];

/** The share of a row's work that is its search; only the progress bar depends on it. */
const SEARCH_SHARE = 0.5;

export const fitDigestOf = (features: RowFeatures, settings: ModelSettings, seed: number): string =>
  digestOf(FIT_VERSION, features.digest, settings, seed);

/** A rough cost: each feature of a tweet is trained towards each field. */
function costOf({ data }: RowFeatures): number {
  const features = sum(data.groups, ({ side, features }) =>
    side === 'tweet' ? features.length / data.tweetCount : 1,
  );
  return 10 + features * new Set(data.groups.map(({ field }) => field)).size;
}

class Runner {
  readonly #experiment: SearchedExperiment;
  readonly #ledger: Ledger;
  readonly #pool: FitPool;
  readonly #advance: (cost: number) => void;
  /** By digest. Two rows can have the same features, as when a factor's groups are all off. */
  readonly #begun = new Map<string, Promise<unknown>>();

  constructor(
    experiment: SearchedExperiment,
    ledger: Ledger,
    pool: FitPool,
    advance: (cost: number) => void,
  ) {
    [this.#experiment, this.#ledger, this.#pool, this.#advance] = [experiment, ledger, pool, advance];
  }

  #once<Result>(digest: string, work: () => Promise<Result>): Promise<Result> {
    if (!this.#begun.has(digest)) this.#begun.set(digest, work());
    return this.#begun.get(digest) as Promise<Result>;
  }

  async #search({ row, features, searchFeatures }: Entry, turn: number): Promise<SearchOutcome> {
    const { settings, searchSelection, screening } = this.#experiment;
    const { seed } = settings;
    const grid = gridOf(row.model, settings);
    let left = SEARCH_SHARE * costOf(features);
    const judgeOn =
      ({ train, heldOut }: Pick<Selection, 'train' | 'heldOut'>) =>
      async (point: ModelSettings): Promise<number | null> => {
        const order = { settings: point, seed, data: searchFeatures.data, train, heldOut };
        const { readerAp } = await this.#pool.fit({ ...order, wants: 'ap' }, turn);
        // How many trials there will be is not known beforehand.
        const step = left / grid.length;
        left -= step;
        this.#advance(step);
        return meanAp(readerAp);
      };
    const digest = digestOf(ALGORITHM_VERSION, searchFeatures.digest, grid, settings.search.dropEarly, seed);
    const outcome = await this.#once(digest, async () => {
      const stored = this.#ledger.findSearch(digest);
      if (stored) return stored;
      const [judge, screen] = [judgeOn(searchSelection), screening && judgeOn(screening)];
      const readers = searchSelection.readerKeys.length;
      const found = { ...(await search(grid, settings.search.dropEarly, judge, screen)), readers };
      this.#ledger.saveSearch(digest, found);
      return found;
    });
    this.#advance(left);
    return outcome;
  }

  /** Gives each reader's AP. */
  #fit(digest: string, order: Omit<FitOrder, 'train' | 'heldOut'>, turn: number): Promise<Float64Array> {
    return this.#once(digest, async () => {
      const stored = this.#ledger.findFit(digest);
      if (stored) return stored;
      const { train, heldOut } = this.#experiment.selection;
      const outcome = await this.#pool.fit({ ...order, train, heldOut }, turn);
      this.#ledger.saveFit(digest, outcome);
      return outcome.readerAp;
    });
  }

  async complete(entry: Entry, turn: number): Promise<void> {
    const { row, features } = entry;
    const { seed: firstSeed, seeds: count } = this.#experiment.settings;
    const outcome = await this.#search(entry, turn);
    const seeds = range(firstSeed, firstSeed + (MODELS[row.model].seeded ? count : 1));
    const fits = seeds.map((seed) => fitDigestOf(features, outcome.chosen, seed));
    const withWeights = this.#ledger.weightsWanted(row, outcome, fits);
    const aps = await Promise.all(
      seeds.map(async (seed, index) => {
        const wants = index >= withWeights ? 'scores' : index === 0 ? 'weights' : 'tastes';
        const readerAp = await this.#fit(
          fits[index],
          { settings: outcome.chosen, seed, data: features.data, wants },
          turn,
        );
        this.#advance(((1 - SEARCH_SHARE) * costOf(features)) / seeds.length);
        return readerAp;
      }),
    );
    const bySeed = seeds.map((seed, index) => ({ seed, map: meanAp(aps[index]) ?? 0 }));
    this.#ledger.saveResult(
      { ...row, map: meanAp(meanOverSeeds(aps)) ?? 0, seeds: bySeed, search: outcome },
      fits,
      features,
    );
  }
}

/** Searches and fits every row. Earlier rows go first, and no result depends on `threads`. */
export async function carryOut(
  experiment: SearchedExperiment,
  ledger: Ledger,
  threads: number,
  task: Task,
): Promise<void> {
  const total = sum(experiment.rows, ({ features }) => costOf(features));
  let done = 0;
  const advance = (cost: number): void => task.report('Training', (done += cost), total);
  advance(0);
  await using pool = new FitPool(threads, task.signal);
  const runner = new Runner(experiment, ledger, pool, advance);
  // The last two rows share a turn: alone, the last would leave a thread idle at each step of its search.
  const lastTurn = experiment.rows.length - 2;
  await Promise.all(experiment.rows.map((entry, turn) => runner.complete(entry, Math.min(turn, lastTurn))));
}
