// Fixed effects are solved for on cells, the combinations of groups that occur, so no step of it reads the rows.
import { addScaled, inner } from './columns.ts';
import { type Groups, groupsOfCells, sizesOf } from './groups.ts';

const MOST_STEPS = 2000;

/** Vectors over the effects hold those of every kind, end to end. */
export class FixedEffects {
  readonly kinds: Groups[];
  readonly size: number;
  readonly cells: Groups;
  /** Where each kind's effects begin, and last where all end. */
  readonly #starts = [0];
  /** By kind, then cell: the place of its effect. Cells are in the order of the first kind. */
  readonly #places: Int32Array[];
  /** By group of the first kind: where its cells end. */
  readonly #ends: Int32Array;
  readonly #byCell: Float64Array;
  #cellWeights: Float64Array;
  /** By effect: the weight of its rows. */
  weights: Float64Array;

  /** Each kind's groups must be numbered without gaps. The cells are the `pairsOf` one kind after another. */
  constructor(kinds: Groups[], cells: Groups) {
    [this.kinds, this.cells] = [kinds, cells];
    for (const [kind, { size }] of kinds.entries()) this.#starts.push(this.#starts[kind] + size);
    this.size = this.#starts[kinds.length];
    this.#places = kinds.map((groups, kind) =>
      groupsOfCells(groups, cells).of.map((group) => this.#starts[kind] + group),
    );
    this.#ends = new Int32Array(kinds[0].size);
    this.#places[0].forEach((group, cell) => (this.#ends[group] = cell + 1));
    this.#byCell = new Float64Array(this.cells.size);
    this.#cellWeights = sizesOf(this.cells);
    this.weights = this.totalsOfCells(this.#cellWeights);
  }

  partOf(vector: Float64Array, kind: number): Float64Array {
    return vector.subarray(this.#starts[kind], this.#starts[kind + 1]);
  }

  totalsOfCells(byCell: Float64Array): Float64Array {
    const totals = new Float64Array(this.size);
    for (const places of this.#places) {
      for (let cell = 0; cell < places.length; cell++) totals[places[cell]] += byCell[cell];
    }
    return totals;
  }

  weigh(byCell: Float64Array): void {
    this.#cellWeights = byCell;
    this.weights = this.totalsOfCells(this.#cellWeights);
  }

  /** By cell: the sum of its effects, from one kind on. The next call overwrites it. */
  sumsByCell(effects: Float64Array, firstKind = 0): Float64Array {
    const sums = this.#byCell.fill(0);
    for (const places of this.#places.slice(firstKind)) {
      for (let cell = 0; cell < places.length; cell++) sums[cell] += effects[places[cell]];
    }
    return sums;
  }

  /**
   * Sets the first kind's effects to their best for the others, which is exact, and gives what the others' equations
   * then lack of `totals`.
   */
  #settle(effects: Float64Array, totals: Float64Array): Float64Array {
    const [ends, weights, sums] = [this.#ends, this.#cellWeights, this.sumsByCell(effects, 1)];
    for (let group = 0, from = 0; group < ends.length; from = ends[group++]) {
      let explained = 0;
      for (let cell = from; cell < ends[group]; cell++) explained += weights[cell] * sums[cell];
      const effect = (effects[group] = (totals[group] - explained) / this.weights[group]);
      for (let cell = from; cell < ends[group]; cell++) sums[cell] = weights[cell] * (sums[cell] + effect);
    }
    const lacking = totals.slice().fill(0, 0, ends.length);
    for (const places of this.#places.slice(1)) {
      for (let cell = 0; cell < places.length; cell++) lacking[places[cell]] -= sums[cell];
    }
    return lacking;
  }

  /**
   * Moves `effects` towards the weighted least-squares fit of a column with these weighted totals, by conjugate
   * gradients, until about `tolerance` of its sum of squares is left to gain. Gives what the equations still lack.
   */
  solve(effects: Float64Array, totals: Float64Array, tolerance: number): Float64Array {
    const lacking = this.#settle(effects, totals);
    const [none, direction] = [new Float64Array(this.size), new Float64Array(this.size)];
    const { weights } = this;
    for (let step = 0, before = Infinity; step < MOST_STEPS; step++) {
      let left = 0;
      for (let at = 0; at < lacking.length; at++) left += lacking[at] ** 2 / weights[at];
      if (!(left > tolerance)) break;
      for (let at = 0; at < lacking.length; at++) {
        direction[at] = lacking[at] / weights[at] + (left / before) * direction[at];
      }
      const change = this.#settle(direction, none);
      const length = -left / inner(direction, change);
      if (!(length > 0 && length < Infinity)) break;
      addScaled(effects, direction, length);
      addScaled(lacking, change, length);
      before = left;
    }
    return lacking;
  }
}
