import { extent, greatest, median, sort, sum } from 'd3-array';
import { z } from 'zod';
import type { Figure, Finding } from '../../../resources/exhibits.ts';
import { countOf, FORMATS, formatInterval, listed } from '../../../resources/format.ts';
import { cite } from '../../../resources/references.ts';
import { UserError } from '../../common/errors.ts';
import type { Task } from '../../common/task.ts';
import { directionOf, type Estimate } from '../../statistics/estimate.ts';
import { variableId } from '../../variables/filter/schema.ts';
import { analysis } from '../analysis.ts';
import { tableOf } from '../table.ts';
import { leadingTerm, wholeFit } from './effects.ts';
import { type Design, designOf } from './fit.ts';
import { placeboFor } from './placebo.ts';
import { modelOptions, specify } from './specification.ts';
import { spreadOf, type Term } from './terms.ts';
import { choicesFor, variantsOf, type Way } from './variants.ts';
import { effectAxis } from './wording.ts';

/** A result that this share of the specifications have is robust. */
const NEARLY_ALL = 0.9;
const [OWN, OTHERS] = ['Your model', 'Other specifications'];

interface Result {
  ways: Way[];
  n: number;
  estimate: Estimate;
  /** As shown: for the term's step, or with several measures for a standard deviation of each. */
  effect: Estimate;
}

function resultsOf(design: Design, own: Term, choices: ReturnType<typeof choicesFor>, task: Task) {
  const total = Object.values(choices).reduce((count, ways) => count * ways.length, 1);
  const steps = new Map<string, number>();
  const results = Array.from(variantsOf(design, choices), ({ ways, fit }, done): Result[] => {
    task.report('Fitting specifications', done, total);
    const { terms, of, rows } = fit.design;
    const term = own.levels
      ? terms.find(({ id }) => id === own.id)
      : terms.find(({ entry }) => entry === of[0]);
    if (!term || Number.isNaN(fit.estimate(term).value)) return [];
    const step =
      steps.get(term.id) ?? (choices.measures.length > 1 ? spreadOf(term.predictor.values, rows) : own.step);
    steps.set(term.id, step);
    const estimate = fit.estimate(term);
    return [
      { ways, n: fit.regression.rows.length, estimate, effect: fit.effect({ ...term, step }, estimate) },
    ];
  }).flat();
  const order = [choices.windows, choices.measures, choices.accounts, choices.controls, choices.fixed].map(
    (all: Way[]) => (result: Result) => all.findIndex((way) => result.ways.includes(way)),
  );
  return { results: sort(results, ...order), total };
}

function summaryOf(results: Result[]) {
  const [low = NaN, high = NaN] = extent(results, ({ effect }) => effect.value);
  const [below, above] = [-1, 1].map((way) =>
    sum(results, ({ estimate }) => Number(directionOf(estimate) === way)),
  );
  return {
    count: results.length,
    median: median(results, ({ effect }) => effect.value) ?? NaN,
    low,
    high,
    below,
    above,
  };
}

function headline(term: Term, { count, above, below }: ReturnType<typeof summaryOf>): string {
  const name = `“${term.label}”`;
  if (Math.max(above, below) >= NEARLY_ALL * count)
    return `The ${above > below ? 'positive' : 'negative'} effect of ${name} is robust to these choices.`;
  if (above + below <= (1 - NEARLY_ALL) * count)
    return `${name} has no clear effect in ${above + below > 0 ? 'nearly all' : 'any'} of these specifications.`;
  return above > 0 && below > 0
    ? `Even the direction of the effect of ${name} depends on these choices.`
    : `Whether ${name} has a clear effect depends on these choices.`;
}

export const robustness = analysis({
  title: 'Is it robust?',
  question:
    'Does the effect of the first variable hold under other sensible choices, and does a word list beat random ones?',
  isSlow: true,
  options: modelOptions.omit({ bins: true }).extend({
    measures: z
      .array(variableId)
      .max(10)
      .optional()
      .meta({ description: 'other measures of the same thing as the first variable, to try in its place' }),
  }),
  run(study, { measures = [], ...options }, task) {
    const { fit, terms } = wholeFit(designOf(specify(study, options)));
    const term = leadingTerm(
      fit,
      terms.filter(({ entry }) => entry === terms[0].entry),
    );
    // A category keeps its reference, whichever level is the commonest in another window.
    const references = new Map([
      ...fit.design.references,
      ...(term.levels ? [[term.variable.id, term.levels.reference.label] as const] : []),
    ]);
    const design = { ...fit.design, references, of: [...new Set([term.entry, ...fit.design.of])] };
    if (
      measures.length > 0 &&
      [term.variable, ...measures.map((id) => design.frame.variable(id))].some(
        ({ kind }) => kind === 'category',
      )
    )
      throw new UserError(
        'Only numbers and yes-or-no variables can be tried in each other’s place, not categories.',
      );
    const choices = choicesFor(design, measures);
    const { results, total } = resultsOf(design, term, choices, task);
    const placebo = placeboFor(fit, term, task);

    const varied = [
      choices.measures,
      choices.controls,
      choices.fixed,
      choices.windows,
      choices.accounts,
    ].filter((ways) => ways.length > 1);
    const byWay = varied.map((ways: Way[]) =>
      ways.map((way) => ({ way, ...summaryOf(results.filter((result) => result.ways.includes(way))) })),
    );
    const [all, { format, ...axis }] = [summaryOf(results), effectAxis(design)];
    const unit = choices.measures.length > 1 ? ' for a standard deviation' : '';
    const weightiest = greatest(byWay, (ways) => {
      const [low = 0, high = 0] = extent(ways, (way) => way.median);
      return high - low;
    });
    const findings: (Finding | false | undefined)[] = [
      {
        ...{ kind: 'lead', text: headline(term, all) },
        grounds: `Of ${countOf(all.count, 'specification')}, ${all.above} find a clearly positive effect and ${all.below} a clearly negative one. The median${unit} is ${FORMATS[format](all.median)}, and they run from ${formatInterval(all, format)}.`,
      },
      placebo?.finding,
      weightiest && {
        ...{
          kind: 'detail',
          text: `The choice that matters most is that of ${weightiest[0].way.choice.toLowerCase()}.`,
        },
        grounds: `Medians: ${weightiest.map(({ way, median }) => `${way.label}, ${FORMATS[format](median)}`).join('; ')}.`,
      },
      total > all.count && {
        kind: 'caution',
        text: `${countOf(total - all.count, 'specification')} gave no estimate.`,
      },
      {
        kind: 'caution',
        text: 'The specifications share their data, so they are not separate tests. Those that hold less fixed are more open to confounding.',
      },
    ];
    const rows = byWay.flat().map(({ way }) => `${way.choice}: ${way.label}`);
    const shown = ({ ways }: Result): string[] =>
      ways.map(({ choice, label }) => `${choice}: ${label}`).filter((row) => rows.includes(row));
    const isOwn = ({ ways }: Result): boolean => ways.every((way) => way.isOwn);
    const curve: Figure = {
      ...{ kind: 'curve', id: 'specification-curve', title: `Specification curve of ${term.label}`, rows },
      ...{
        across: 'Specifications, from the lowest effect to the highest',
        value: { ...axis, format, title: axis.title + unit },
      },
      caption: `Each mark is one model with its clustered 95% interval, and the dots beneath it say which. A hollow mark has no clear effect. ${countOf(all.count, 'specification')}, of up to ${countOf(Math.max(...results.map(({ n }) => n)), design.frame.unit)}.`,
      series: { title: 'Model', colours: { [OWN]: 1, [OTHERS]: 0 } },
      marks: results.map((result) => ({
        ...{
          label: shown(result).join('; '),
          series: isOwn(result) ? OWN : OTHERS,
          value: result.effect,
          rows: shown(result),
        },
        ...{ note: countOf(result.n, design.frame.unit), isHollow: directionOf(result.estimate) === 0 },
      })),
    };
    const table = tableOf(
      {
        id: 'by-choice',
        title: 'The specifications by choice',
        caption: `${axis.title}${unit}, over all the specifications that make each choice. Yours are bold.`,
      },
      byWay.flat(),
      [
        {
          name: 'Choice',
          value: ({ way }) => `${way.choice}: ${way.label}`,
          isStrong: ({ way }) => way.isOwn,
        },
        { name: 'Specifications', format: 'count', value: ({ count }) => count },
        { name: 'Median', format, value: (way) => way.median },
        { name: 'Lowest', format, value: ({ low }) => low },
        { name: 'Highest', format, value: ({ high }) => high },
        { name: 'Clearly positive', format: 'count', value: ({ above }) => above },
        { name: 'Clearly negative', format: 'count', value: ({ below }) => below },
      ],
    );
    const specifications = results.map(({ ways, n, estimate: { value, ...estimate } }) => ({
      ...{
        choices: Object.fromEntries(ways.map(({ choice, label }) => [choice, label])),
        n,
        estimate: value,
        ...estimate,
      },
    }));
    return {
      data: { term: term.id, specifications, placebo: placebo?.data ?? null },
      findings: findings.filter((finding) => !!finding),
      exhibits: [curve, ...(placebo ? [placebo.figure] : []), table],
      methods: [
        `A specification curve ${cite('simonsohn')} fitted the model of “${term.label}” under all ${total} combinations of ${listed(varied.map((ways) => `${ways[0].choice.toLowerCase()} (${ways.map(({ label }) => label).join('; ')})`))}. The most active accounts were the 3% on each side with the most ${design.frame.unit}s.`,
        ...(placebo ? [placebo.method] : []),
      ],
    };
  },
});
