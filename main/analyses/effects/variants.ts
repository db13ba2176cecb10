// The choices that another careful researcher might have made, each way of making them, and every combination.
import { range } from 'd3-array';
import { listed } from '../../../resources/format.ts';
import { settingsOf } from '../../experiment/timelines/settings.ts';
import { groupsAmong, sizesOf } from '../../statistics/regression/groups.ts';
import { variablesOf } from '../../variables/index.ts';
import { sentimentMeasure, USUAL_MEASURE } from '../../variables/sentiment.ts';
import { type Design, designOf, Fit } from './fit.ts';
import { Frame, rowsWhere } from './frame.ts';
import { explanatory, type Specification, unlogged } from './specification.ts';
import { nameOf } from './wording.ts';

/** The share of accounts, on each side, that counts as the most active, if there are `FEWEST_ACCOUNTS`. */
const [MOST_ACTIVE, FEWEST_ACCOUNTS] = [0.03, 20];

/** One way of making a choice. */
export interface Way<Value = unknown> {
  choice: string;
  label: string;
  /** The user's own model makes it this way. */
  isOwn: boolean;
  value: Value;
}

/** The last of `ways` is the user's own, and any that are equal count once. */
function choiceOf<Value>(choice: string, ways: [label: string, value: Value][]): Way<Value>[] {
  const own = JSON.stringify(ways[ways.length - 1][1]);
  const distinct = new Map(ways.map(([label, value]) => [JSON.stringify(value), { choice, label, value }]));
  return [...distinct].map(([key, way]) => ({ ...way, isOwn: key === own }));
}

/** The study's other scales from negative to positive, where the variable is one. */
function otherSentiment({ frame: { study } }: Specification, entry: string): string[] {
  const chosen = sentimentMeasure(study).variable.id;
  const scales = variablesOf(study)
    .filter(
      ({ id, section, ...variable }) =>
        id === USUAL_MEASURE ||
        id === chosen ||
        (section === 'Sentiment' && variable.kind === 'number' && variable.range?.join() === '-1,1'),
    )
    .map(({ id }) => id);
  return scales.includes(entry) ? scales : [];
}

function withoutMostActive({ frame, rows }: Design): Int32Array {
  return (frame.unit === 'event' ? ['reader', 'publisher'] : ['publisher']).reduce((kept, side) => {
    const all = frame.groups(side);
    const accounts = groupsAmong(all, rows);
    if (accounts.size < FEWEST_ACCOUNTS) return kept;
    const counts = sizesOf(accounts);
    const busiest = range(accounts.size).sort((one, other) => counts[other] - counts[one]);
    const left = new Set(
      busiest.slice(0, Math.ceil(accounts.size * MOST_ACTIVE)).map((account) => accounts.former[account]),
    );
    return rowsWhere(kept, (row) => !left.has(all.of[row]));
  }, rows);
}

const controlsInWords = (ids: string[]): string =>
  ids.length === 0 ? 'none' : ids.join() === 'length' ? 'length only' : 'all';

export function choicesFor(design: Design, others: string[]) {
  const { frame, of, controls, fixed } = design;
  const [entry, { window }] = [of[0], settingsOf(frame.study)];
  const measures = [
    ...otherSentiment(design, entry),
    ...others.map((id) => explanatory(frame, id).id),
  ].filter((id) => !of.includes(id));
  const windows =
    frame.unit === 'event' ? [Math.ceil(window / 2), Math.min(2 * window, 1000), window] : [window];
  const fewerFixed = fixed.map((left) => fixed.filter((id) => id !== left));
  return {
    measures: choiceOf(
      'Measure',
      [...measures, entry].map((id) => [frame.variable(unlogged(id)).label, id]),
    ),
    windows: choiceOf(
      'Window',
      windows.map((size) => [String(size), size]),
    ).sort((one, other) => one.value - other.value),
    accounts: choiceOf(
      'Accounts',
      withoutMostActive(design) === design.rows
        ? [['all', false]]
        : [
            ['without the most active', true],
            ['all', false],
          ],
    ),
    controls: choiceOf(
      'Controls',
      [[], controls.filter((id) => id === 'length'), controls].map((ids) => [controlsInWords(ids), ids]),
    ),
    fixed: choiceOf(
      'Fixed effects',
      [[], ...fewerFixed, fixed].map((ids) => [listed(ids.map((id) => nameOf(frame, id))) || 'none', ids]),
    ),
  };
}

/**
 * Fits every combination in turn. Those of one window are together, since its events take long to make, and so are
 * those with the same fixed effects, which leave the same rows.
 */
export function* variantsOf(
  own: Design,
  choices: ReturnType<typeof choicesFor>,
): Generator<{ ways: Way[]; fit: Fit }> {
  for (const window of choices.windows) {
    const frame = window.isOwn ? own.frame : new Frame(own.frame.study, 'event', { window: window.value });
    for (const measure of choices.measures) {
      const of = [measure.value, ...own.of.slice(1)];
      const design = designOf({ ...own, frame, of, controls: own.controls.filter((id) => !of.includes(id)) });
      for (const accounts of choices.accounts) {
        const rows = accounts.value ? withoutMostActive(design) : design.rows;
        for (const fixed of choices.fixed) {
          for (const controls of choices.controls) {
            const terms = design.terms.filter(
              ({ entry }) => of.includes(entry) || controls.value.includes(entry),
            );
            yield {
              ways: [measure, controls, fixed, window, accounts],
              fit: new Fit(design, { rows, terms, fixed: fixed.value }),
            };
          }
        }
      }
    }
  }
}
