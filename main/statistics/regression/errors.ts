import { max, min, sum } from 'd3-array';
import { FEWEST_CLUSTERS } from '../estimate.ts';
import { inner } from './columns.ts';
import { type Groups, groupsOfCells, totalsBy } from './groups.ts';
import type { Sample } from './sample.ts';

/** The clusters of a fit's rows, one way or two. Rows are summed by cell, which with two ways is a pair of clusters. */
export interface Sides {
  cells: Groups;
  /** By cell. */
  sides: Groups[];
}

export function sidesOf(sample: Sample, clusterings: Groups[]): Sides {
  const sides = clusterings.map((all): Groups => sample.groups(all));
  const cells = sample.cells(sides);
  return { cells, sides: sides.map((side) => groupsOfCells(side, cells)) };
}

/** Below the first of these effective numbers of clusters, it sets the t. Up to the second, there is no interval. */
const [CONCENTRATED, TOO_CONCENTRATED] = [20, 3];

function squaresBy(groups: Groups, values: Float64Array): number {
  const totals = totalsBy(groups, values);
  return inner(totals, totals);
}

const unbiased = (squares: number, clusters: number): number => (squares * clusters) / (clusters - 1);

/** Clustered both ways (Cameron, Gelbach and Miller, 2011), and never less than either way alone. `pulls` are by cell. */
export function clusteredVariance(pulls: Float64Array, { sides }: Sides): number {
  const oneWay = sides.map((side) => squaresBy(side, pulls));
  const variances = oneWay.map((squares, side) => unbiased(squares, sides[side].size));
  if (sides.length > 1)
    variances.push(unbiased(sum(oneWay) - inner(pulls, pulls), min(sides, ({ size }) => size) ?? 0));
  return max(variances) ?? NaN;
}

/**
 * A variable that varies in only a few clusters rests on those, however many the data has. Their effective number
 * is that of equal clusters with the same concentration of the cells' `information`.
 */
export function carryingClusters(information: Float64Array, { sides }: Sides): number {
  const bySide = sides.map((side) => totalsBy(side, information));
  const effective = Math.ceil(min(bySide, (shares) => sum(shares) ** 2 / inner(shares, shares)) ?? NaN);
  if (effective >= CONCENTRATED) return Infinity;
  return effective > TOO_CONCENTRATED ? Math.max(effective, FEWEST_CLUSTERS) : effective;
}
