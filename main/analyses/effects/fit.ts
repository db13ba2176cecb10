import { countOf } from '../../../resources/format.ts';
import { bare, type Estimate, rescaled } from '../../statistics/estimate.ts';
import type { Omission } from '../../statistics/regression/newton.ts';
import { type Model, Regression } from '../../statistics/regression/regression.ts';
import { sampler } from '../../statistics/regression/sample.ts';
import { Unavailable } from '../analysis.ts';
import { rowsWhere } from './frame.ts';
import { type Specification, unlogged } from './specification.ts';
import { type Term, termsOf } from './terms.ts';

/** A specification's rows and terms. Its variants share them, so that they differ only as they are meant to. */
export interface Design extends Specification {
  /** The rows that match the filter, and those of them in which nothing is unknown. */
  matching: number;
  rows: Int32Array;
  /** The rows left out for each variable, of those that the earlier ones had left. */
  unknown: { label: string; rows: number }[];
  /** Those under test come first. */
  terms: Term[];
  /** By row: 1 or 0, or ln(1 + count). */
  response: ArrayLike<number>;
  sampleOf: ReturnType<typeof sampler>;
}

export function designOf(specification: Specification): Design {
  const { frame, outcome, filter, of, controls, fixed } = specification;
  let rows = frame.rowsOf(filter);
  const [matching, unknown] = [rows.length, [] as Design['unknown']];
  if (matching === 0)
    throw new Unavailable(
      `No ${frame.unit === 'event' ? 'event' : 'collected tweet with this count'} matches the filter.`,
    );
  function keep(id: string, isKnown: (row: number) => boolean): void {
    const known = rowsWhere(rows, isKnown);
    if (known === rows) return;
    const { label } = frame.variable(id);
    if (known.length === 0)
      throw new Unavailable(
        `"${label}" is unknown for all ${countOf(rows.length, frame.unit)} that are left. Leave it out of the model.`,
      );
    unknown.push({ label, rows: rows.length - known.length });
    rows = known;
  }
  for (const id of [...of, ...controls].map(unlogged)) {
    const { values } = frame.values(id);
    keep(id, (row) => Number.isFinite(values[row]));
  }
  for (const id of fixed) {
    const groups = frame.groups(id);
    keep(id, (row) => groups.of[row] < groups.known);
  }
  const { values } = frame.values(outcome.id);
  const terms = [...of, ...controls].flatMap((entry) => termsOf(specification, entry, rows));
  return {
    ...specification,
    matching,
    rows,
    unknown,
    terms,
    response: frame.unit === 'event' ? values : values.map(Math.log1p),
    sampleOf: sampler(),
  };
}

export const testedTerms = ({ terms, of }: Design): Term[] => terms.filter(({ entry }) => of.includes(entry));

/** A design, or a variant of it with other rows, terms or fixed effects, as it came out. */
export class Fit {
  readonly design: Design;
  readonly regression: Regression;
  readonly #estimates = new Map<Term, Estimate>();

  constructor(design: Design, changes: Partial<Pick<Design, 'rows' | 'terms' | 'fixed'>> = {}) {
    this.design = { ...design, ...changes };
    const { frame, response, rows, terms, fixed, clusters } = this.design;
    const model: Model = {
      ...{ family: frame.unit === 'event' ? 'logistic' : 'linear', outcome: response, rows },
      predictors: terms.map(({ predictor }) => predictor),
      fixed: fixed.map((id) => frame.groups(id)),
      clusters: clusters.map((id) => frame.clusters(id)),
    };
    this.regression = new Regression(model, design.sampleOf);
  }

  /** Where a category's reference has no rows left, one level takes its place and none means what it says. */
  omissionOf(term: Term): Omission | { why: 'no reference' } | undefined {
    const { terms } = this.design;
    const lacksReference = terms.some((other, index) => {
      const omission = other.entry === term.entry && this.regression.omissionOf(index);
      return (
        omission &&
        omission.why === 'collinear' &&
        omission.with.every((at) => terms[at].entry === term.entry)
      );
    });
    return lacksReference ? { why: 'no reference' } : this.regression.omissionOf(terms.indexOf(term));
  }

  /** On the scale of the linear predictor, for one unit. */
  estimate(term: Term): Estimate {
    const index = this.design.terms.indexOf(term);
    const estimate =
      this.#estimates.get(term) ??
      (index < 0 || this.omissionOf(term) ? bare(NaN) : this.regression.estimate(index));
    this.#estimates.set(term, estimate);
    return estimate;
  }

  /** As it is shown: an odds ratio, or a change in the count, for the term's step. */
  effect(term: Term, estimate = this.estimate(term)): Estimate {
    const scale = this.design.frame.unit === 'event' ? Math.exp : Math.expm1;
    return rescaled({ ...estimate, se: estimate.se * term.step }, (value) => scale(value * term.step));
  }
}
