/** A group for each row, numbered from zero and below `size`. */
export interface Groups {
  of: Int32Array;
  size: number;
}

/** The groups of some rows, numbered anew without gaps. `former` has the number that each had. */
export function groupsAmong({ of, size }: Groups, rows: Int32Array): Groups & { former: number[] } {
  const [numbers, own] = [new Int32Array(size).fill(-1), new Int32Array(rows.length)];
  const former: number[] = [];
  for (let row = 0; row < rows.length; row++) {
    const group = of[rows[row]];
    if (numbers[group] < 0) numbers[group] = former.push(group) - 1;
    own[row] = numbers[group];
  }
  return { of: own, size: former.length, former };
}

/** By group: the sum of its rows' values. Rows come reader by reader, and a run of one group is summed in a register. */
export function totalsBy({ of, size }: Groups, values: Float64Array): Float64Array {
  const totals = new Float64Array(size);
  for (let row = 0; row < of.length;) {
    const group = of[row];
    let total = values[row++];
    while (row < of.length && of[row] === group) total += values[row++];
    totals[group] += total;
  }
  return totals;
}

/** By group: the number of its rows. */
export function sizesOf({ of, size }: Groups): Float64Array {
  const sizes = new Float64Array(size);
  for (let row = 0, from = 0; row < of.length; from = row) {
    while (++row < of.length && of[row] === of[from]);
    sizes[of[from]] += row - from;
  }
  return sizes;
}

/** The groups of the cells that lie within them. */
export function groupsOfCells({ of, size }: Groups, cells: Groups): Groups {
  const [own, cell] = [new Int32Array(cells.size), cells.of];
  for (let row = 0; row < of.length; row++) own[cell[row]] = of[row];
  return { of: own, size };
}

/** A group for each pair that occurs. Pairs are numbered in the order of the first groups. */
export function pairsOf(first: Groups, second: Groups): Groups {
  const ends = new Int32Array(first.size + 1);
  for (let row = 0; row < first.of.length; row++) ends[first.of[row] + 1]++;
  for (let group = 1; group < first.size; group++) ends[group] += ends[group - 1];
  const order = new Int32Array(first.of.length);
  for (let row = 0; row < order.length; row++) order[ends[first.of[row]]++] = row;

  const [of, latest] = [new Int32Array(order.length), new Int32Array(second.size).fill(-1)];
  let size = 0;
  for (let group = 0, at = 0; group < first.size; group++) {
    for (const earliest = size; at < ends[group]; at++) {
      const other = second.of[order[at]];
      if (latest[other] < earliest) latest[other] = size++;
      of[order[at]] = latest[other];
    }
  }
  return { of, size };
}

export function isNested(inner: Groups, outer: Groups): boolean {
  const seen = new Int32Array(inner.size);
  for (let row = 0; row < inner.of.length; row++) {
    if ((seen[inner.of[row]] ||= outer.of[row] + 1) !== outer.of[row] + 1) return false;
  }
  return true;
}

/** What one kind of fixed effect took out of a fit. */
export interface Dropped {
  groups: number;
  rows: number;
}

/** Marks each group that its own effect would fit exactly: with 1 if it has one row, or one value of a binary outcome. */
function uninformative({ of, size }: Groups, rows: Int32Array, binary?: ArrayLike<number>): Uint8Array {
  const [counts, positives] = [new Int32Array(size), new Int32Array(size)];
  for (let at = 0; at < rows.length; at++) {
    counts[of[rows[at]]]++;
    if (binary) positives[of[rows[at]]] += binary[rows[at]];
  }
  return Uint8Array.from(counts, (count, group) =>
    Number(binary ? count > 0 && positives[group] % count === 0 : count === 1),
  );
}

/** Drops such groups until none is left, since dropping a reader can leave a publisher with no retweet. */
export function informativeRows(
  all: Int32Array,
  fixed: Groups[],
  binary?: ArrayLike<number>,
): { rows: Int32Array; dropped: Dropped[] } {
  const dropped = fixed.map(() => ({ groups: 0, rows: 0 }));
  let rows = all;
  for (let turn = 0, unchanged = 0; unchanged < fixed.length; turn = (turn + 1) % fixed.length) {
    const [isOut, { of }] = [uninformative(fixed[turn], rows, binary), fixed[turn]];
    unchanged++;
    if (!isOut.includes(1)) continue;
    const left = rows === all ? new Int32Array(all.length) : rows;
    let kept = 0;
    for (let at = 0; at < rows.length; at++) if (!isOut[of[rows[at]]]) left[kept++] = rows[at];
    unchanged = 1;
    dropped[turn].groups += isOut.reduce((count, mark) => count + mark, 0);
    dropped[turn].rows += rows.length - kept;
    rows = left.subarray(0, kept);
  }
  return { rows, dropped };
}
