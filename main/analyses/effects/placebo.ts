import { median, quantile, sum } from 'd3-array';
import type { Figure, Finding } from '../../../resources/exhibits.ts';
import { countOf, FORMATS, formatInterval } from '../../../resources/format.ts';
import { cite } from '../../../resources/references.ts';
import type { Task } from '../../common/task.ts';
import { randomListsOf } from '../../measures/dictionaries/random-lists.ts';
import { directionOf, SIGNIFICANCE } from '../../statistics/estimate.ts';
import { pick } from '../../variables/reading.ts';
import { Fit } from './fit.ts';
import type { Term } from './terms.ts';
import { basisOf, effectAxis } from './wording.ts';

const [LISTS, SEED] = [100, 1];
const [OWN, RANDOM] = ['Your word list', 'Random lists'];

/** A word list's effect among those of random lists of equally common words. Undefined for any other variable. */
export function placeboFor(whole: Fit, term: Term, task: Task) {
  const { design } = whole;
  const { frame } = design;
  task.report('Making random word lists');
  const lists = term.levels ? undefined : randomListsOf(frame.study, term.variable.id, LISTS, SEED);
  if (!lists) return undefined;
  const estimates = Array.from(lists, (column, done) => {
    task.report('Fitting random word lists', done, LISTS);
    const values = pick(term.entry === term.variable.id ? column : column.map(Math.log1p), frame.tweet);
    const random = { ...term, predictor: { values } };
    return new Fit(design, { terms: design.terms.map((each) => (each === term ? random : each)) }).estimate(
      random,
    );
  }).filter(({ value }) => Number.isFinite(value));
  if (estimates.length === 0) return undefined;

  const [own, values] = [whole.estimate(term), estimates.map(({ value }) => value)];
  const centre = median(values) ?? NaN;
  const asFar = sum(values, (value) => Number(Math.abs(value - centre) >= Math.abs(own.value - centre)));
  // The list itself counts as one of them, so p is never zero.
  const p = (asFar + 1) / (values.length + 1);
  const [low = NaN, high = NaN] = [0.025, 0.975].map((share) => quantile(values, share));
  const axis = effectAxis(design);
  const usual = whole.effect(term, { ...own, low, high });
  const clear = sum(estimates, (estimate) => Math.abs(directionOf(estimate)));
  const finding: Finding = {
    kind: 'detail',
    text: `“${term.variable.label}” ${p < SIGNIFICANCE ? 'stands out from' : 'does not stand out from'} random lists of equally common words.`,
    grounds: `It has ${FORMATS[axis.format](usual.value)}, and the middle 95% of them ${formatInterval(usual, axis.format)}; ${asFar} of ${values.length} lie as far out (p = ${FORMATS.p(p)}). By their own intervals, ${clear} have a clear effect.`,
  };
  const marks = [
    { label: term.variable.label, series: OWN, value: whole.effect(term), isHollow: directionOf(own) === 0 },
    ...estimates.map((estimate, list) => ({
      label: `Random list ${list + 1}`,
      series: RANDOM,
      value: whole.effect(term, estimate),
      isHollow: directionOf(estimate) === 0,
    })),
  ];
  const figure: Figure = {
    ...{
      kind: 'curve',
      id: 'random-lists',
      title: `${term.label} among random word lists`,
      value: axis,
      marks,
    },
    across: 'Word lists, from the lowest effect to the highest',
    series: { title: 'List', colours: { [OWN]: 0, [RANDOM]: 'neutral' } },
    caption: `Each random list has, for every word that yours matched, another word about as common. A hollow mark has no clear effect. ${basisOf(whole)}`,
  };
  const method = `Long or busy tweets match any word list ${cite('burton')}, so the same model was fitted to ${countOf(values.length, 'random list')} matched to the dictionary word by word for frequency.`;
  return { finding, figure, method, data: { estimate: own.value, p, low, high, random: values } };
}
