import { sum } from 'd3-array';
import { attributeValues } from '../../store/accounts/attributes.ts';
import { accountNames } from '../../store/accounts/profiles.ts';
import { readFitAp } from '../../store/runs/fits.ts';
import { readTestEvents } from '../../store/runs/test-events.ts';
import type { Study } from '../../store/study.ts';
import { allVariablesOf } from '../../variables/index.ts';
import type { ModelChoice } from './choice.ts';

const namesById = (study: Study) =>
  study.cached('names by id', () => new Map(accountNames(study).map((account) => [account.id, account])));

/** With the attributes that cards show of a publisher, the one with the most values first. */
export function namedAccount(study: Study, id: string) {
  const shown = study.cached('attributes on cards', () =>
    allVariablesOf(study).flatMap((variable) =>
      variable.onCard && variable.from ? attributeValues(study, variable.from) : [],
    ),
  );
  const { key = -1, handle = null, name = null } = namesById(study).get(id) ?? {};
  return { id, handle, name, attributes: shown.flatMap((values) => values.get(key) ?? []).reverse() };
}

/** A run's readers that the study still has, those with the most test retweets first. `ap` is that of their list, or null if they have none. */
export function readersOf(study: Study, { run, fit }: ModelChoice) {
  const { readerIds, start, retweeted } = readTestEvents(study, run.id);
  const aps = readFitAp(study, fit) ?? [];
  return readerIds
    .map((id, reader) => ({
      ...namedAccount(study, id),
      testEvents: start[reader + 1] - start[reader],
      testRetweets: sum(retweeted.subarray(start[reader], start[reader + 1])),
      ap: Number.isNaN(aps[reader]) ? null : aps[reader],
    }))
    .filter(({ id }) => namesById(study).has(id))
    .sort((a, b) => b.testRetweets - a.testRetweets);
}
