import { z } from 'zod';
import { modelInUse } from '../../experiment/ranking/choice.ts';
import { readReaderAp } from '../../experiment/runs/read.ts';
import { timelinesOf } from '../../experiment/timelines/timelines.ts';
import { attributesOf, attributeValues } from '../../store/accounts/attributes.ts';
import { excludedAccounts } from '../../store/accounts/excluded.ts';
import { findAccount } from '../../store/accounts/find.ts';
import { profileOf } from '../../store/accounts/profiles.ts';
import { readTestEvents } from '../../store/runs/test-events.ts';
import type { Study } from '../../store/study.ts';
import { type AccountActivity, accountActivity } from './activity.ts';
import { automatedAccounts } from './automated.ts';

export const accountQuery = z.object({
  /** Part of a handle or name, or a whole id. */
  like: z.string().max(200).default(''),
  only: z.enum(['all', 'readers', 'automated', 'excluded']).default('all'),
  /** A null value is the unknown group. */
  attribute: z.object({ name: z.string(), value: z.string().nullable() }).optional(),
  sort: z.enum(['handle', 'posts', 'retweets', 'sentimentShare', 'ap']).default('retweets'),
  /** Handles run from A to Z and numbers from high to low, unless reversed. */
  reversed: z.boolean().default(false),
});
type AccountQuery = z.infer<typeof accountQuery>;

/** AP by account id, under the latest run's best model. */
function readerAps(study: Study): Map<string, number> {
  return study.cached('reader AP', () => {
    const model = modelInUse(study);
    if (!model) return new Map<string, number>();
    const aps = readReaderAp(study, model.run, model.result.key);
    const { readerIds } = readTestEvents(study, model.run.id);
    return new Map(readerIds.flatMap((id, reader) => (Number.isNaN(aps[reader]) ? [] : [[id, aps[reader]]])));
  });
}

function standings(study: Study) {
  return {
    readers: new Set(timelinesOf(study).readers),
    automated: automatedAccounts(study),
    excluded: excludedAccounts(study),
    aps: readerAps(study),
  };
}

function toRow(
  { readers, automated, excluded, aps }: ReturnType<typeof standings>,
  account: AccountActivity,
) {
  const { key, id, handle, name, posts, retweets, sentimentShare } = account;
  const standing = {
    isReader: readers.has(key),
    isExcluded: excluded.has(key),
    automated: automated.get(key)?.reason ?? null,
  };
  return { id, handle, name, posts, retweets, sentimentShare, ap: aps.get(id) ?? null, ...standing };
}

function select(study: Study, { like, only, attribute, sort, reversed }: AccountQuery): AccountActivity[] {
  const { aps, ...sets } = standings(study);
  const typed = like.trim().replace(/^@/, '').toLowerCase();
  const values = attribute && attributeValues(study, attribute.name);
  const chosen = accountActivity(study).filter(
    ({ key, id, handle, name }) =>
      (only === 'all' || sets[only].has(key)) &&
      (!values || (values.get(key) ?? null) === attribute.value) &&
      (!typed || id === like.trim() || `${handle ?? ''}\n${name ?? ''}`.toLowerCase().includes(typed)),
  );
  if (sort === 'handle') return reversed ? chosen.reverse() : chosen;
  const sign = reversed ? 1 : -1;
  // An unknown value comes last in either direction.
  const rank = (account: AccountActivity): number =>
    sign * ((sort === 'ap' ? aps.get(account.id) : account[sort]) ?? sign * Number.MAX_SAFE_INTEGER);
  return chosen.sort((first, second) => rank(first) - rank(second));
}

export function accountPage(study: Study, query: AccountQuery, offset: number, limit: number) {
  const accounts = study.cached(['accounts', query], () => select(study, query));
  const standing = standings(study);
  return {
    total: accounts.length,
    offset,
    rows: accounts.slice(offset, offset + limit).map((account) => toRow(standing, account)),
  };
}

export function accountDetails(study: Study, name: string) {
  const { key } = findAccount(study, name);
  const activity = accountActivity(study).find((account) => account.key === key) as AccountActivity;
  return {
    ...toRow(standings(study), activity),
    ...profileOf(study, key),
    attributes: attributesOf(study, key),
  };
}
