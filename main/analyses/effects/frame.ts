import { narrowed } from '../../../resources/filter.ts';
import type { Selection } from '../../../resources/exhibits.ts';
import { UserError } from '../../common/errors.ts';
import { eventsOf, timelinesOf } from '../../experiment/timelines/timelines.ts';
import type { Clusters } from '../../statistics/regression/regression.ts';
import type { Study } from '../../store/study.ts';
import { keyLimit, keysByTime, tweetColumn } from '../../store/tweets/columns.ts';
import { type ClusterChanges, clusterChoiceOf, clustersBy } from '../../variables/clusters.ts';
import { matchEvents, matchMask } from '../../variables/filter/match.ts';
import type { Condition, TweetFilter } from '../../variables/filter/schema.ts';
import { tweetVariableOf, variableOf } from '../../variables/index.ts';
import { pick } from '../../variables/reading.ts';
import { eventValues, valuesOf } from '../../variables/values.ts';
import type { EventList, Values, Variable } from '../../variables/variable.ts';

/** A column of five million events takes 40 MB. */
const COLUMNS_IN_MEMORY = 16;

/** What takes the place of the study's own settings. */
interface Changes {
  window?: number;
  clusters?: ClusterChanges;
}

/** The rows of a regression: every event of the timelines, or every tweet. */
export class Frame {
  readonly study: Study;
  readonly unit: 'event' | 'tweet';
  /** By row. */
  readonly tweet: Int32Array;
  readonly #events?: EventList;
  readonly #changes: Changes;

  constructor(study: Study, unit: Frame['unit'], changes: Changes = {}) {
    [this.study, this.unit, this.#changes] = [study, unit, changes];
    this.#events = unit === 'event' ? eventsOf(timelinesOf(study, { window: changes.window })) : undefined;
    this.tweet = this.#events?.tweet ?? keysByTime(study);
  }

  #kept<Value>(kind: string, id: unknown, make: () => Value): Value {
    return this.study.cached([`frame ${kind}`, this.unit, this.#changes.window, id], make, COLUMNS_IN_MEMORY);
  }

  /** An account's variable is the publisher's. */
  variable(id: string): Variable {
    const variable = variableOf(this.study, id);
    return this.#events && variable.describes === 'event' ? variable : tweetVariableOf(this.study, id);
  }

  values(id: string): Values {
    return this.#kept('values', id, () => {
      if (this.#events) return eventValues(this.study, this.variable(id), this.#events);
      const { values, levels } = valuesOf(this.study, id);
      return { values: pick(values, this.tweet), levels };
    });
  }

  /** The rows that match. */
  rowsOf(filter: TweetFilter): Int32Array {
    const events = this.#events;
    const mask = events ? matchEvents(this.study, filter, events) : matchMask(this.study, filter);
    const rows = new Int32Array(this.tweet.length + 1);
    let count = 0;
    for (let row = 0; row < this.tweet.length; row++) {
      rows[count] = row;
      count += mask[events ? row : this.tweet[row]];
    }
    return rows.subarray(0, count);
  }

  select(filter: TweetFilter, ...conditions: Condition[]): Selection {
    const own = narrowed(filter, ...conditions);
    return { of: `${this.unit}s`, filter: own, count: this.rowsOf(own).length };
  }

  /** `reader`, `publisher` and `tweet`, whose groups are numbered by key, or any category. The last is the unknown. */
  groups(id: string): Clusters {
    return this.#kept('groups', id, () => {
      const accounts = keyLimit(this.study, 'accounts');
      if (id === 'tweet') return numbered(this.tweet, keyLimit(this.study));
      if (id === 'publisher')
        return numbered(pick(tweetColumn(this.study, 'publisher'), this.tweet), accounts);
      if (id === 'reader' && this.#events) return numbered(this.#events.reader, accounts);
      const { kind, label } = this.variable(id);
      if (kind === 'number')
        throw new UserError(`"${label}" is a number. Fixed effects, clusters and groups need a category.`);
      const { values, levels } = this.values(id);
      return numbered(values, levels?.length ?? 2);
    });
  }

  /** The attribute that the study has chosen to stand for readers or publishers. */
  standIn(id: string): string | null {
    return id === 'reader' || id === 'publisher'
      ? clusterChoiceOf(this.study, this.#changes.clusters)[`${id}s`]
      : null;
  }

  clusters(id: string): Clusters {
    const [groups, attribute] = [this.groups(id), this.standIn(id)];
    if (attribute === null) return groups;
    return this.#kept('clusters', [id, attribute], () => {
      const [clusterOf, { known }] = [clustersBy(this.study, attribute), groups];
      const byAccount = Int32Array.from({ length: groups.size }, (_, account) => clusterOf(account)).map(
        (cluster, account) => (cluster >= 0 ? cluster : known + account),
      );
      return { of: groups.of.map((account) => byAccount[account]), size: known + groups.size, known };
    });
  }
}

function numbered(values: ArrayLike<number>, known: number): Clusters {
  const of = new Int32Array(values.length);
  for (let row = 0; row < of.length; row++) of[row] = values[row] >= 0 ? values[row] : known;
  return { of, size: known + 1, known };
}

/** Those of `rows` that pass. Unlike a typed array's own `filter`, it is quick on millions. */
export function rowsWhere(rows: Int32Array, passes: (row: number) => boolean): Int32Array {
  let count = 0;
  while (count < rows.length && passes(rows[count])) count++;
  if (count === rows.length) return rows;
  const kept = rows.slice();
  for (let at = count + 1; at < rows.length; at++) {
    kept[count] = rows[at];
    count += Number(passes(rows[at]));
  }
  return kept.subarray(0, count);
}
