// Newton's method on coefficients and fixed effects together. The effects are eliminated from each step's equations
// (Frisch, Waugh and Lovell), so a step reads the rows once and solves only a small system.
import { sum } from 'd3-array';
import { Cholesky } from './cholesky.ts';
import { addByGroup, addScaled, addTimes, type Column, dot, inner, weighInto } from './columns.ts';
import { exp } from './exp.ts';
import type { FixedEffects } from './fixed-effects.ts';
import { sizesOf, totalsBy } from './groups.ts';

export type Family = 'linear' | 'logistic';

/** Why a predictor has no coefficient. `by` are kinds of fixed effect, and `with` are earlier predictors. */
export type Omission =
  | { why: 'constant' }
  | { why: 'absorbed'; by: number[] }
  | { why: 'collinear'; with: number[] }
  | { why: 'separates' };

/** Shares of a sum of squares: left unexplained by a column that is explained, and left by an exact or a rough solution. */
const [EXPLAINED, EXACT, ROUGH] = [1e-8, 1e-13, 1e-5];
/** A step that gains less in deviance moves no coefficient by a hundredth of its standard error. */
const SETTLED = 1e-4;
/** Under separation the likelihood settles, while each step still moves some rows' log odds by about one. */
const RUNAWAY = 0.3;
const [MOST_STEPS, MOST_HALVINGS, LEAST_WEIGHT] = [100, 30, 1e-12];

const logit = (hits: number, trials: number): number => Math.log((hits + 0.25) / (trials - hits + 0.25));

export class Newton {
  readonly coefficients: Float64Array;
  readonly omissions: (Omission | undefined)[];
  /** By row. */
  readonly residuals: Float64Array;
  readonly weights: Float64Array;
  readonly #outcome: Float64Array;
  /** With nothing fitted yet, those of the outcome. */
  readonly #cellResiduals: Float64Array;
  readonly #columns: Column[];
  readonly #fixed: FixedEffects;
  readonly #effects: Float64Array;
  /** By column: the effects that explain it best, and the sum of squares that they leave. */
  readonly #projections: Float64Array[];
  #within?: number[];
  #factor = new Cholesky([], []);
  readonly #scratch: Float64Array;

  constructor(outcome: Float64Array, columns: Column[], fixed: FixedEffects) {
    [this.#outcome, this.#columns, this.#fixed] = [outcome, columns, fixed];
    this.coefficients = new Float64Array(columns.length);
    this.omissions = columns.map(({ spread }) => (spread > 0 ? undefined : { why: 'constant' }));
    this.residuals = new Float64Array(outcome.length);
    this.weights = new Float64Array(outcome.length);
    this.#cellResiduals = totalsBy(fixed.cells, outcome);
    this.#scratch = new Float64Array(outcome.length);
    this.#effects = new Float64Array(fixed.size);
    this.#projections = columns.map(() => new Float64Array(fixed.size));
  }

  /** False if it never settled. */
  fit(family: Family): boolean {
    if (family === 'linear') {
      this.residuals.set(this.#outcome);
      this.weights.fill(1);
      this.#move(this.#step(EXACT), 1);
      addScaled(this.residuals, this.#predict(this.coefficients, this.#effects), -1);
      return true;
    }
    this.#guessEffects();
    let likelihood = this.#evaluate();
    for (let steps = 0; steps < MOST_STEPS; steps++) {
      const step = this.#step(ROUGH * 100);
      this.#move(step, 1);
      if (step.gain < SETTLED) {
        this.#columns.forEach(({ spread }, index) => {
          const isRunning = Math.abs(step.coefficients[index]) * spread > RUNAWAY || !this.#factor.has(index);
          if (isRunning || likelihood > -RUNAWAY) this.omissions[index] ??= { why: 'separates' };
        });
        return true;
      }
      const before = likelihood;
      for (let halvings = 1; !((likelihood = this.#evaluate()) > before); halvings++) {
        if (halvings > MOST_HALVINGS) return false;
        this.#move(step, -(0.5 ** halvings));
      }
    }
    return false;
  }

  /** By row: how far a unit of its residual moves a coefficient. The next call overwrites it. */
  reachOf(column: number): Float64Array {
    const direction = this.#factor.solve(this.coefficients.map((_, index) => Number(index === column)));
    return this.#predict(direction, this.#effectsAgainst(direction, new Float64Array(this.#fixed.size)));
  }

  /** Takes from `effects` what they share with the columns, at these coefficients. */
  #effectsAgainst(coefficients: Float64Array, effects: Float64Array): Float64Array {
    this.#projections.forEach((projection, index) => addScaled(effects, projection, -coefficients[index]));
    return effects;
  }

  #move(step: { coefficients: Float64Array; effects: Float64Array }, length: number): void {
    addScaled(this.coefficients, step.coefficients, length);
    addScaled(this.#effects, step.effects, length);
  }

  #predict(coefficients: Float64Array, effects: Float64Array): Float64Array {
    const [predicted, byCell, cell] = [this.#scratch, this.#fixed.sumsByCell(effects), this.#fixed.cells.of];
    for (let row = 0; row < predicted.length; row++) predicted[row] = byCell[cell[row]];
    this.#columns.forEach((column, index) => addTimes(predicted, column, coefficients[index]));
    return predicted;
  }

  /** From a common start, the first step would overshoot for groups with a high rate. */
  #guessEffects(): void {
    const fixed = this.#fixed;
    const trials = sizesOf(fixed.cells);
    const [rows, hits] = [trials, this.#cellResiduals].map((byCell) => fixed.totalsOfCells(byCell));
    for (const kind of fixed.kinds.keys()) {
      const rates = fixed.sumsByCell(this.#effects);
      for (let cell = 0; cell < rates.length; cell++)
        rates[cell] = trials[cell] / (1 + Math.exp(-rates[cell]));
      const expected = fixed.totalsOfCells(rates);
      const gaps = rows.map((count, group) => logit(hits[group], count) - logit(expected[group], count));
      fixed.partOf(this.#effects, kind).set(fixed.partOf(gaps, kind));
    }
  }

  /** Sets the residuals and weights, and gives the log likelihood. */
  #evaluate(): number {
    const [logOdds, outcome] = [this.#predict(this.coefficients, this.#effects), this.#outcome];
    const { residuals, weights } = this;
    const cell = this.#fixed.cells.of;
    const cellResiduals = this.#cellResiduals.fill(0);
    const cellWeights = new Float64Array(cellResiduals.length);
    let likelihood = 0;
    let product = 1;
    for (let row = 0; row < outcome.length; row++) {
      const chance = 1 / (1 + exp(-logOdds[row]));
      const residual = (residuals[row] = outcome[row] - chance);
      cellResiduals[cell[row]] += residual;
      cellWeights[cell[row]] += weights[row] = chance * (1 - chance) + LEAST_WEIGHT;
      // One logarithm serves many rows.
      product *= 1 + LEAST_WEIGHT - Math.abs(residual);
      if (product > 1e-200) continue;
      likelihood += Math.log(product);
      product = 1;
    }
    this.#fixed.weigh(cellWeights);
    return likelihood + Math.log(product);
  }

  /** A column's weighted products with those up to itself, and its weighted totals by group. */
  #measure(index: number): { products: Float64Array; totals: Float64Array } {
    const [column, weighted, fixed] = [this.#columns[index], this.#scratch, this.#fixed];
    const [products, totals] = [new Float64Array(this.#columns.length), new Float64Array(fixed.size)];
    if (this.omissions[index]) return { products, totals };
    products[index] = weighInto(weighted, fixed.partOf(totals, 0), column, this.weights, fixed.kinds[0]);
    for (let kind = 1; kind < fixed.kinds.length; kind++)
      addByGroup(fixed.partOf(totals, kind), column, weighted, fixed.kinds[kind]);
    // Later columns are mostly the sparser ones.
    for (let later = index + 1; later < products.length; later++) {
      if (!this.omissions[later]) products[later] = dot(this.#columns[later], weighted);
    }
    return { products, totals };
  }

  /** The sum of squares that one kind of effect explains of a column with these totals. */
  #explainedBy(kind: number, totals: Float64Array): number {
    const weights = this.#fixed.partOf(this.#fixed.weights, kind);
    return sum(this.#fixed.partOf(totals, kind), (total, group) => total ** 2 / weights[group]);
  }

  #step(precision: number) {
    const [fixed, projections] = [this.#fixed, this.#projections];
    const measures = this.#columns.map((_, index) => this.#measure(index));
    const squares = measures.map(({ products }, index) => products[index]);
    const lacking = measures.map(({ totals }, index) =>
      fixed.solve(
        projections[index],
        totals,
        this.#within ? ROUGH * this.#within[index] : EXACT * squares[index],
      ),
    );
    // In this form, an error in the projections counts only as its square.
    const matrix = measures.map(({ totals }, row) =>
      Float64Array.from(
        measures.slice(0, row + 1),
        ({ products }, column) =>
          products[row] - inner(totals, projections[column]) - inner(projections[row], lacking[column]),
      ),
    );
    const floors = squares.map((all, index) =>
      this.omissions[index] ? Infinity : this.#within ? 0 : EXPLAINED * all,
    );
    this.#factor = new Cholesky(matrix, floors);
    if (!this.#within) this.#explainOmissions(matrix, floors, measures);
    this.#within = matrix.map((row, index) =>
      this.omissions[index] ? Infinity : Math.max(row[index], EXPLAINED * squares[index]),
    );

    const slopes = fixed.totalsOfCells(this.#cellResiduals);
    const effects = new Float64Array(fixed.size);
    const left = fixed.solve(
      effects,
      slopes,
      precision * sum(fixed.kinds.keys(), (kind) => this.#explainedBy(kind, slopes)),
    );
    const gradient = this.#columns.map(
      (column, index) =>
        dot(column, this.residuals) -
        inner(measures[index].totals, effects) -
        inner(projections[index], left),
    );
    const coefficients = this.#factor.solve(gradient);
    const gain = inner(coefficients, gradient) + inner(effects, slopes);
    return { coefficients, effects: this.#effectsAgainst(coefficients, effects), gain };
  }

  #explainOmissions(
    matrix: Float64Array[],
    floors: number[],
    measures: { products: Float64Array; totals: Float64Array }[],
  ): void {
    for (const [index, row] of matrix.entries()) {
      if (this.omissions[index] || this.#factor.has(index)) continue;
      if (row[index] > floors[index]) {
        const shares = this.#factor
          .solve(row, index)
          .map((weight, other) => weight ** 2 * matrix[other][other]);
        const others = [...shares.keys()].filter((other) => shares[other] > ROUGH * row[index]);
        this.omissions[index] = { why: 'collinear', with: others };
        continue;
      }
      const [{ products, totals }, kinds] = [measures[index], [...this.#fixed.kinds.keys()]];
      const alone = kinds.filter(
        (kind) => products[index] - this.#explainedBy(kind, totals) <= floors[index],
      );
      this.omissions[index] = { why: 'absorbed', by: alone.length > 0 ? alone : kinds };
    }
  }
}
