/** The depth of nDCG and precision. */
const CUTOFF = 10;

/** Each is the expected value over all orders of tied scores. */
export interface RankingMetrics {
  ap: number;
  /** The AP of a scorer that ties everything. */
  chance: number;
  ndcg: number;
  precision: number;
  /** NaN for a list without negatives. */
  auc: number;
}

/** Items with one score, of which at least one is positive. */
interface Tie {
  size: number;
  positives: number;
  /** Items with a higher score. */
  above: number;
  positivesAbove: number;
}

/** A fit that diverged must rank last, not break the order. */
export const comparable = (score: number): number => (Number.isNaN(score) ? -Infinity : score);

/** The last of some rising `levels` that is not above the score, or −1. It has no branch to mispredict. */
export function levelOf(levels: Float64Array, score: number): number {
  let level = -1;
  for (let left = levels.length + 1; left > 1; left -= left >> 1)
    level += (left >> 1) & -Number(levels[level + (left >> 1)] <= score);
  return level;
}

/** Best first. Only the positives are sorted; the negatives, ten times as many, are counted between them. */
function findTies(labels: ArrayLike<number>, scores: ArrayLike<number>): Tie[] {
  const positiveScores: number[] = [];
  for (let item = 0; item < labels.length; item++) {
    if (labels[item] > 0) positiveScores.push(comparable(scores[item]));
  }
  const levels = Float64Array.from(positiveScores).sort();
  const equal = new Uint32Array(levels.length + 1);
  const justBelow = new Uint32Array(levels.length + 1);
  for (let item = 0; item < labels.length; item++) {
    if (labels[item] > 0) continue;
    const score = comparable(scores[item]);
    const level = levelOf(levels, score);
    if (level >= 0 && levels[level] === score) equal[level]++;
    else justBelow[level + 1]++;
  }

  const ties: Tie[] = [];
  let above = 0;
  for (let end = levels.length; end > 0;) {
    let start = end - 1;
    while (start > 0 && levels[start - 1] === levels[start]) start--;
    above += justBelow[end];
    const size = end - start + equal[end - 1];
    ties.push({ size, positives: end - start, above, positivesAbove: levels.length - end });
    above += size;
    end = start;
  }
  return ties;
}

/** The expected sum of the precisions at a tie's positives (McSherry and Najork, 2008). */
function precisionSum({ size, positives, above, positivesAbove }: Tie): number {
  const othersShare = size > 1 ? (positives - 1) / (size - 1) : 0;
  let sum = 0;
  for (let place = 0; place < size; place++) {
    sum += (positivesAbove + 1 + place * othersShare) / (above + place + 1);
  }
  return (sum * positives) / size;
}

function total(ties: Tie[], part: (tie: Tie) => number): number {
  return ties.reduce((sum, tie) => sum + part(tie), 0);
}

const countPositives = (ties: Tie[]): number => total(ties, (tie) => tie.positives);

/** The expected gain that a tie brings to the first `CUTOFF` ranks, which count from 1. */
function gainAtTop({ size, positives, above }: Tie, discount: (rank: number) => number): number {
  let gain = 0;
  for (let rank = above + 1; rank <= Math.min(above + size, CUTOFF); rank++) gain += discount(rank);
  return (gain * positives) / size;
}

const logDiscount = (rank: number): number => 1 / Math.log2(rank + 1);

/** One reader's AP, as expected over all orders of ties. A label above 0 is a positive; with none, NaN. */
export function averagePrecision(labels: ArrayLike<number>, scores: ArrayLike<number>): number {
  const ties = findTies(labels, scores);
  return total(ties, precisionSum) / countPositives(ties);
}

/** The AP of a list in random order. */
export function chanceAveragePrecision(size: number, positives: number): number {
  return precisionSum({ size, positives, above: 0, positivesAbove: 0 }) / positives;
}

/** All metrics of one reader's list, or undefined if it has no positive. */
export function rankingMetrics(
  labels: ArrayLike<number>,
  scores: ArrayLike<number>,
): RankingMetrics | undefined {
  const ties = findTies(labels, scores);
  const positives = countPositives(ties);
  if (positives === 0) return undefined;
  const negatives = labels.length - positives;
  const ideal = gainAtTop({ size: positives, positives, above: 0, positivesAbove: 0 }, logDiscount);
  const pairsLost = total(
    ties,
    (tie) => tie.positives * (tie.above - tie.positivesAbove + (tie.size - tie.positives) / 2),
  );
  return {
    ap: total(ties, precisionSum) / positives,
    chance: chanceAveragePrecision(labels.length, positives),
    ndcg: total(ties, (tie) => gainAtTop(tie, logDiscount)) / ideal,
    precision: total(ties, (tie) => gainAtTop(tie, () => 1)) / CUTOFF,
    auc: 1 - pairsLost / (positives * negatives),
  };
}
