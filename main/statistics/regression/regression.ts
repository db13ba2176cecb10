import { sum } from 'd3-array';
import { bare, type Estimate, estimateOf } from '../estimate.ts';
import { addScaled, type Predictor } from './columns.ts';
import { carryingClusters, clusteredVariance, type Sides, sidesOf } from './errors.ts';
import { FixedEffects } from './fixed-effects.ts';
import { type Dropped, type Groups, informativeRows, isNested, totalsBy } from './groups.ts';
import { type Family, Newton, type Omission } from './newton.ts';
import { Sample, sampler } from './sample.ts';

/** Clusters from `known` up hold accounts with no value, and do not count towards the number that an interval needs. */
export type Clusters = Groups & { known: number };

export interface Model {
  family: Family;
  outcome: ArrayLike<number>;
  /** The rows to fit, in which nothing may be unknown. */
  rows: Int32Array;
  /** Of two that are collinear, the later is omitted. */
  predictors: Predictor[];
  /** With none, there is one intercept. */
  fixed: Groups[];
  /** One way of clustering, or two. */
  clusters: Clusters[];
}

/** Why there is no fit at all. */
export type Failure = 'no rows' | 'no variation' | 'not settled';

/** Linear or logistic regression with absorbed fixed effects and clustered errors. */
export class Regression {
  /** Those of the model's rows that were used. */
  readonly rows: Int32Array;
  /** By kind of fixed effect. */
  readonly dropped: Dropped[];
  readonly failure?: Failure;
  /** By way of clustering: how many count. */
  readonly clusters: number[];
  readonly #clusterings: Clusters[];
  readonly #fit?: Sides & { newton: Newton; correction: number };

  /** Fits that are given one `sampleOf` share what they can. */
  constructor({ family, outcome, rows: given, predictors, fixed, clusters }: Model, sampleOf = sampler()) {
    const { rows, dropped } = informativeRows(given, fixed, family === 'logistic' ? outcome : undefined);
    const sample = sampleOf(rows);
    [this.rows, this.dropped] = [sample.rows, dropped];
    this.#clusterings = clusters;
    this.clusters = clusters.map((all) =>
      sum(sample.groups(all).former, (cluster) => Number(cluster < all.known)),
    );

    const values = sample.values(outcome);
    if (values.every((value) => value === values[0])) {
      this.failure = given.length === 0 ? 'no rows' : 'no variation';
      return;
    }
    const kinds =
      fixed.length > 0
        ? fixed.map((all) => sample.groups(all))
        : [{ of: new Int32Array(rows.length), size: 1 }];
    const columns = predictors.map((predictor) => sample.column(predictor));
    const newton = new Newton(values, columns, new FixedEffects(kinds, sample.cells(kinds)));
    if (!newton.fit(family)) {
      this.failure = 'not settled';
      return;
    }
    const sides = clusters.map((all) => sample.groups(all));
    // As in fixest, effects that lie within a cluster cost no degrees of freedom.
    const free = kinds.filter(
      (kind) =>
        kind.size > 1 && !sides.some((side) => side === kind) && !sides.some((side) => isNested(kind, side)),
    );
    const parameters =
      1 + sum(newton.omissions, (omission) => Number(!omission)) + sum(free, ({ size }) => size - 1);
    const correction = (rows.length - 1) / (rows.length - parameters);
    this.#fit = { newton, correction, ...sidesOf(sample, clusters) };
  }

  omissionOf(predictor: number): Omission | undefined {
    return this.#fit?.newton.omissions[predictor];
  }

  /** By row used: to first order, how far the coefficient would fall without that row. */
  pullsOn(predictor: number): Float64Array {
    const pulls = new Float64Array(this.rows.length);
    if (!this.#fit || this.omissionOf(predictor)) return pulls;
    const [reach, { residuals }] = [this.#fit.newton.reachOf(predictor), this.#fit.newton];
    for (let row = 0; row < pulls.length; row++) pulls[row] = reach[row] * residuals[row];
    return pulls;
  }

  estimate(predictor: number): Estimate {
    if (!this.#fit || this.omissionOf(predictor)) return bare(NaN);
    const { newton, correction, ...sides } = this.#fit;
    const { residuals, weights, coefficients } = newton;
    const [reach, cell] = [newton.reachOf(predictor), sides.cells.of];
    const [pulls, information] = [new Float64Array(sides.cells.size), new Float64Array(sides.cells.size)];
    for (let row = 0; row < reach.length; row++) {
      pulls[cell[row]] += reach[row] * residuals[row];
      information[cell[row]] += reach[row] * reach[row] * weights[row];
    }
    const clusters = Math.min(carryingClusters(information, sides), ...this.clusters);
    return estimateOf(coefficients[predictor], correction * clusteredVariance(pulls, sides), clusters);
  }

  /** A coefficient less the same one in a fit of the same model to other rows, which may be of the same clusters. */
  differenceFrom(other: Regression, predictor: number): Estimate {
    const [own, theirs] = [this.estimate(predictor), other.estimate(predictor)];
    const size = this.rows.length + other.rows.length;
    const [rows, pulls] = [new Int32Array(size), new Float64Array(size)];
    for (const [fit, from, sign] of [
      [this, 0, 1],
      [other, this.rows.length, -1],
    ] as const) {
      rows.set(fit.rows, from);
      addScaled(
        pulls.subarray(from, from + fit.rows.length),
        fit.pullsOn(predictor),
        sign * Math.sqrt(fit.#fit?.correction ?? NaN),
      );
    }
    const sides = sidesOf(new Sample(rows), this.#clusterings);
    const variance = clusteredVariance(totalsBy(sides.cells, pulls), sides);
    return estimateOf(own.value - theirs.value, variance, Math.min(own.clusters, theirs.clusters));
  }
}
