import { median } from 'd3-array';
import { countOf, formatCount } from '../../../resources/format.ts';
import { type Retweeter, retweetersFrom } from '../../store/accounts/retweeters.ts';
import type { Study } from '../../store/study.ts';

const DAY_MS = 86_400_000;
/** An account with fewer retweets cannot sway a result, whatever it is. */
const ACTIVE_RETWEETS = 20;
/** With fewer active accounts, their median says nothing about what is usual. */
const ENOUGH_ACTIVE = 5;
const TIMES_USUAL = 5;
const RETWEETS_A_DAY = 50;
const RETWEETS_A_POST = 50;
const CALLS_ITSELF_A_BOT =
  /(?<!\b(?:not|no) (?:an? )?)\b(?:bot|retweetbot|twitterbot|automated account|auto(?:matic(?:ally)?)?[- ]?retweet\w*)\b/i;

function volumeReason({ retweets, posts, retweetSpan }: Retweeter, usual: number): string | undefined {
  if (retweets < usual * TIMES_USUAL) return undefined;
  const volume = `${countOf(retweets, 'retweet')}, ${Math.round(retweets / usual)} times the usual for an active account`;
  const daily = retweetSpan === null ? 0 : retweets / Math.max(1, retweetSpan / DAY_MS);
  if (daily >= RETWEETS_A_DAY) return `${volume}, at about ${formatCount(Math.round(daily))} a day.`;
  return retweets >= posts * RETWEETS_A_POST
    ? `${volume}, and ${posts > 0 ? 'hardly any' : 'no'} posts of its own.`
    : undefined;
}

type Suspect = Pick<Retweeter, 'id' | 'retweets'> & { reason: string };

/** The accounts that look automated, by key and the busiest first. These are hints for the researcher, and exclude nobody. */
export function automatedAccounts(study: Study): Map<number, Suspect> {
  return study.cached('automated', () => {
    const active = retweetersFrom(study, ACTIVE_RETWEETS);
    const usual =
      (active.length >= ENOUGH_ACTIVE && median(active, ({ retweets }) => retweets)) || ACTIVE_RETWEETS;
    const suspects = new Map<number, Suspect>();
    for (const account of active) {
      const admits = CALLS_ITSELF_A_BOT.test(account.description ?? '');
      const reason = volumeReason(account, usual) ?? (admits ? 'Its profile speaks of a bot.' : undefined);
      if (reason) suspects.set(account.key, { id: account.id, retweets: account.retweets, reason });
    }
    return suspects;
  });
}
