import type { Exhibit, Finding } from '../../../resources/exhibits.ts';
import { countOf, hasInterval } from '../../../resources/format.ts';
import type { Task } from '../../common/task.ts';
import { directionOf } from '../../statistics/estimate.ts';
import { whyNoFit, whyOmitted } from '../effects/explanations.ts';
import { type Design, Fit } from '../effects/fit.ts';
import { forWhom } from '../effects/for-whom.ts';
import { rowsWhere } from '../effects/frame.ts';
import {
  basisOf,
  changeInWords,
  clustersOf,
  effectAxis,
  effectInFull,
  heldFixed,
} from '../effects/wording.ts';

/** Two kinds of tweet, of which the first is compared with the second. */
export interface Comparison {
  id: string;
  /** Such as `Positive against negative`. */
  label: string;
  /** In a sentence: `Positive tweets`, and `negative ones`. */
  sides: { words: string; rows: Int32Array }[];
}

const STEPS = [
  { name: 'crude', label: 'As they stand', hasLength: false, fixed: [] },
  { name: 'byReader', label: 'Same reader', hasLength: false, fixed: ['reader'] },
  { name: 'sameLength', label: '+ length', hasLength: true, fixed: ['reader'] },
] as const;

/** The design of a measure of sentiment, with the comparison in its place. */
function designFor(scored: Design, { id, label, sides }: Comparison): Design {
  const { frame, terms } = scored;
  const values = new Float64Array(frame.tweet.length).fill(NaN);
  for (const [side, { rows }] of sides.entries())
    for (let at = 0; at < rows.length; at++) values[rows[at]] = 1 - side;
  const term = { ...terms[0], id, label, predictor: { values }, step: 1 };
  return {
    ...scored,
    rows: rowsWhere(scored.rows, (row) => values[row] >= 0),
    terms: [term, ...terms.slice(1)],
  };
}

function findingOn(fit: Fit, { label, sides: [first, second] }: Comparison): Omit<Finding, 'kind'> {
  const [{ design }, [term]] = [fit, fit.design.terms];
  const reason =
    design.rows.length === 0 ? 'there are no such events.' : (whyNoFit(fit) ?? whyOmitted(fit, term));
  if (reason !== undefined) return { text: `${label} has no odds ratio.`, grounds: reason };
  const effect = fit.effect(term);
  const text = !hasInterval(effect)
    ? `${label} rests on too few readers or publishers for a verdict.`
    : directionOf(effect, 1) !== 0
      ? `${first.words} have ${changeInWords(design, effect)}, against ${second.words}.`
      : `${first.words} are not clearly retweeted more or less than ${second.words}.`;
  return { text, grounds: `Odds ratio ${effectInFull(design, effect)}, ${heldFixed(fit)}.` };
}

/** A comparison's odds ratio with reader, length and publisher held fixed, and how it got there. */
export function oddsRatiosOf(scored: Design, comparison: Comparison, by: string | undefined, task: Task) {
  const design = designFor(scored, comparison);
  const [term] = design.terms;
  const [crude, byReader, sameLength] = STEPS.map(({ hasLength, fixed }) => {
    task.report('Fitting the models');
    return new Fit(design, { terms: hasLength ? design.terms : [term], fixed: [...fixed] }).effect(term);
  });
  const fit = new Fit(design);
  const ratios = { crude, byReader, sameLength, adjusted: fit.effect(term) };
  const groups =
    by === undefined || Number.isNaN(ratios.adjusted.value) ? undefined : forWhom(fit, [term], by, task);
  const figure: Exhibit = {
    ...{
      kind: 'intervals',
      id: `${comparison.id}-odds-ratio`,
      title: comparison.label,
      across: 'Held fixed',
      isNarrow: true,
    },
    caption: `The filled mark is the answer: ${basisOf(fit)}`,
    value: effectAxis(design),
    marks: [
      ...STEPS.map(({ name, label }) => ({ label, value: ratios[name], isHollow: true })),
      { label: '+ publisher', value: ratios.adjusted, note: countOf(fit.regression.rows.length, 'event') },
    ],
  };
  return {
    ...{ ratios, figure, finding: findingOn(fit, comparison), clusters: clustersOf(fit) },
    groups: groups && {
      ...groups,
      figure: { ...groups.exhibits[0], id: `${comparison.id}-by-group`, isNarrow: true },
      ratios: new Map(groups.effects.map(({ level, estimate }) => [level.label, fit.effect(term, estimate)])),
    },
  };
}
