import { type Dataset, type FeatureGroup, rowCount, rowsOf, type Side } from '../dataset.ts';
import { blockBytes, blocksOf, type FactorisedSettings, fieldsOn, type Layout, SIDES } from './layout.ts';
import { ENTRY, ROW } from './packing.ts';

/** The rows on a side that the events use, each once and in order. */
function usedRows(data: Dataset, events: Uint32Array, side: Side): Uint32Array {
  const isUsed = new Uint8Array(rowCount(data, side));
  const all = rowsOf(data.events, side, events);
  for (let index = 0; index < all.length; index++) isUsed[all[index]] = 1;
  const rows = new Uint32Array(isUsed.length);
  let count = 0;
  for (let row = 0; row < isUsed.length; row++) if (isUsed[row]) rows[count++] = row;
  return rows.subarray(0, count);
}

/** Places go by first appearance, which keeps common features together in the cache. */
function surveyGroup({ starts, features, size }: FeatureGroup, rows: Uint32Array) {
  const places = new Uint32Array(size);
  let seen = 0;
  let entries = 0;
  let widest = 0;
  for (let index = 0; index < rows.length; index++) {
    const from = starts[rows[index]];
    const to = starts[rows[index] + 1];
    for (let entry = from; entry < to; entry++) places[features[entry]] ||= ++seen;
    entries += to - from;
    widest = Math.max(widest, to - from);
  }
  return { places, seen, entries, widest };
}

export interface Survey {
  layout: Layout;
  /** The kernel memory that the fit needs. */
  bytes: number;
  /** The mean size of a record on each side. */
  recordBytes: Record<Side, number>;
}

/** Finds the features that training will see. */
export function survey(settings: FactorisedSettings, data: Dataset, events: Uint32Array): Survey {
  const hasGroups = (side: Side): boolean => data.groups.some((group) => group.side === side);
  const used = SIDES.map((side) => (hasGroups(side) ? usedRows(data, events, side) : new Uint32Array()));
  // A group that training never sees must not change the fit, as an empty field would.
  const found = data.groups
    .map((group) => ({ group, ...surveyGroup(group, used[SIDES.indexOf(group.side)]) }))
    .filter(({ seen }) => seen > 0);
  const fieldName = (group: FeatureGroup): string => (settings.model === 'fm' ? '' : group.field);
  const names = [...new Set(found.map(({ group }) => fieldName(group)))];

  const widths = names.map(() => 0);
  const entriesOn = { reader: 0, tweet: 0, event: 0 };
  const groups = found.map(({ group, places, seen, entries, widest }) => {
    const field = names.indexOf(fieldName(group));
    widths[field] += widest;
    entriesOn[group.side] += entries;
    return { name: group.name, side: group.side, field, places, seen };
  });
  const paired = widths.map((width) => width > 1);
  const layout = { groups, blocks: blocksOf(settings, paired) };

  let bytes = ROW * events.length;
  for (const group of groups) bytes += group.seen * blockBytes(layout, group);
  const recordBytes = { reader: 0, tweet: 0, event: 0 };
  for (const [index, side] of SIDES.entries()) {
    if (entriesOn[side] === 0) continue;
    recordBytes[side] =
      4 * (fieldsOn(layout, side).length + 2) + (ENTRY * entriesOn[side]) / used[index].length;
    bytes += recordBytes[side] * used[index].length;
  }
  return { layout, bytes: Math.ceil(bytes), recordBytes };
}
