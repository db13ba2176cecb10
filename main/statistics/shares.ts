// Means, shares and rates whose rows are not independent. Each figure carries how far every cluster pulls it, so
// figures that rest on the same readers or publishers can be subtracted or divided and still get a true interval.
import { mean, min, sum } from 'd3-array';
import { type Estimate, estimateOf } from './estimate.ts';

/** By cluster. A negative cluster holds accounts with no value: it adds to the variance but is not counted. */
type Pulls = Map<number, number>;

/** A figure to first order. Its sides are the ways of clustering it, such as by reader and then by publisher. */
export interface Linearised {
  value: number;
  sides: Pulls[];
}

function addPull(pulls: Pulls, cluster: number, pull: number): void {
  pulls.set(cluster, (pulls.get(cluster) ?? 0) + pull);
}

/** One sum over another. With a bottom of 1 for each row it is a mean, and of zeros and ones a share. */
export class Ratio {
  top = 0;
  bottom = 0;
  readonly #sides: Map<number, { top: number; bottom: number }>[] = [];

  /** A row, or the sums of rows that are in the same cluster on every side. */
  add(top: number, bottom: number, ...clusters: number[]): void {
    if (top === 0 && bottom === 0) return;
    this.top += top;
    this.bottom += bottom;
    for (let side = 0; side < clusters.length; side++) {
      const sums = (this.#sides[side] ??= new Map()).get(clusters[side]);
      if (!sums) this.#sides[side].set(clusters[side], { top, bottom });
      else {
        sums.top += top;
        sums.bottom += bottom;
      }
    }
  }

  linearised(): Linearised {
    return this.#pulled(() => this.bottom);
  }

  /**
   * Each pull is the exact change without that cluster. One reader's few rows need this: a publisher who fills much
   * of them draws their mean along, which hides half of its pull or more.
   */
  jackknifed(): Linearised {
    return this.#pulled((bottom) => (bottom < this.bottom ? this.bottom - bottom : Infinity));
  }

  #pulled(restOf: (bottom: number) => number): Linearised {
    const value = this.top / this.bottom;
    const sides = this.#sides.map((all) => {
      const pulls: Pulls = new Map();
      all.forEach(({ top, bottom }, cluster) => pulls.set(cluster, (top - value * bottom) / restOf(bottom)));
      return pulls;
    });
    return { value, sides };
  }
}

/** A sum of figures with the same sides, each with its weight. */
export function weightedTotal(parts: [weight: number, figure: Linearised][]): Linearised {
  const sides: Pulls[] = [];
  for (const [weight, figure] of parts) {
    figure.sides.forEach((pulls, side) => {
      for (const [cluster, pull] of pulls) addPull((sides[side] ??= new Map()), cluster, weight * pull);
    });
  }
  return { value: parts.reduce((total, [weight, { value }]) => total + weight * value, 0), sides };
}

export const differenceOf = (first: Linearised, second: Linearised): Linearised =>
  weightedTotal([
    [1, first],
    [-1, second],
  ]);

/** For a ratio that is compared with one. `rescaled(…, Math.exp)` takes its estimate back. */
export const logOf = (figure: Linearised): Linearised => ({
  ...weightedTotal([[1 / figure.value, figure]]),
  value: Math.log(figure.value),
});

/** The mean of readers' own figures. The readers' clusters become its first side, before those of the figures. */
export function meanOverReaders(readers: [cluster: number, figure: Linearised][]): Linearised {
  const value = mean(readers, ([, figure]) => figure.value) ?? NaN;
  const between: Pulls = new Map();
  for (const [cluster, figure] of readers) addPull(between, cluster, (figure.value - value) / readers.length);
  const { sides } = weightedTotal(readers.map(([, figure]) => [1 / readers.length, figure]));
  return { value, sides: [between, ...sides] };
}

/** The sides' variances are added, with any `further` one. The side with the fewest clusters sets the t. */
export function estimateFrom({ value, sides }: Linearised, further = 0): Estimate {
  const variance = sum(
    sides,
    (pulls) => (sum(pulls.values(), (pull) => pull ** 2) * pulls.size) / (pulls.size - 1),
  );
  const clusters = min(sides, (pulls) => sum(pulls.keys(), (cluster) => Number(cluster >= 0)));
  return estimateOf(value, variance + further, clusters ?? 0);
}
