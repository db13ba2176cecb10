import { range, sum } from 'd3-array';
import type { Finding, Selection } from '../../../resources/exhibits.ts';
import { countOf, formatEstimate } from '../../../resources/format.ts';
import { directionOf } from '../../statistics/estimate.ts';
import { totalsBy } from '../../statistics/regression/groups.ts';
import { accountWithKey } from '../../store/accounts/find.ts';
import { tweetRows } from '../../store/exports/rows.ts';
import { Fit } from './fit.ts';
import { rowsWhere } from './frame.ts';
import type { Term } from './terms.ts';
import { effectAxis } from './wording.ts';

/** How many count as a few, if they are also at most a tenth of all. */
const FEW = { reader: 3, publisher: 3, tweet: 10 };
/** They carry a result if it loses this share of its size without them. The first-order guess runs low. */
const [CARRIED, WORTH_A_FIT] = [0.5, 0.3];

type Kind = keyof typeof FEW;

function selectionOf({ design: { frame, filter } }: Fit, kind: Kind, keys: number[]): Selection {
  const { study } = frame;
  if (kind === 'tweet')
    return frame.select({
      ...filter,
      tweets: [...tweetRows(study, Int32Array.from(keys), ['tweet_id'])].map(([, , id]) => String(id)),
    });
  return frame.select(filter, {
    variable: kind,
    values: keys.map((key) => accountWithKey(study, key)?.id ?? null),
  });
}

/** Says so where a clear result rests on the few readers, publishers or tweets that pull hardest its way. */
export function whoCarries(fit: Fit, term: Term): Finding[] {
  const { design, regression } = fit;
  const { frame } = design;
  if (directionOf(fit.estimate(term)) === 0) return [];
  const [estimate, pulls] = [fit.estimate(term), regression.pullsOn(design.terms.indexOf(term))];
  const kinds: Kind[] = frame.unit === 'event' ? ['reader', 'publisher', 'tweet'] : ['publisher', 'tweet'];
  return kinds.flatMap((kind): Finding[] => {
    const all = frame.groups(kind);
    const groups = design.sampleOf(regression.rows).groups(all);
    const shares = totalsBy(groups, pulls).map((pull) => pull / estimate.value);
    const count = Math.min(FEW[kind], Math.floor(groups.size / 10));
    const least = shares.toSorted().at(-count) ?? Infinity;
    const few = range(groups.size)
      .filter((group) => shares[group] >= least)
      .slice(0, count);
    if (sum(few, (group) => shares[group]) < WORTH_A_FIT) return [];
    const keys = few.map((group) => groups.former[group]);
    const without = new Fit(design, { rows: rowsWhere(design.rows, (row) => !keys.includes(all.of[row])) });
    if (without.estimate(term).value / estimate.value > 1 - CARRIED) return [];
    const rest = without.effect(term);
    const grounds = Number.isNaN(rest.value)
      ? 'Without them there is no estimate.'
      : `Without them it is ${formatEstimate(rest, effectAxis(design).format)}.`;
    const text = `${countOf(count, kind)} of ${groups.size.toLocaleString('en-US')} ${count === 1 ? 'carries' : 'carry'} over half of the effect of “${term.label}”.`;
    return [{ kind: 'detail', text, grounds, opens: selectionOf(fit, kind, keys) }];
  });
}
