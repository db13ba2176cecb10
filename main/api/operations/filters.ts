import { z } from 'zod';
import { describeFilter, filterInWords } from '../../variables/filter/describe.ts';
import { describeVariables } from '../../variables/describe.ts';
import { groupTweets } from '../../variables/groups.ts';
import { matchingKeys } from '../../variables/filter/match.ts';
import { removeFilter, savedFilter, savedFilters, saveFilter } from '../../variables/filter/saved.ts';
import { filterSchema, variableId } from '../../variables/filter/schema.ts';
import { action, query } from '../operation.ts';

const name = z.string().trim().min(1, 'A filter needs a name.').max(100);

export const count = query(
  z.object({ filter: filterSchema }),
  ({ filter }, { study }) => matchingKeys(study, filter).length,
);

export const list = action(z.object({}), (_, { study }) =>
  savedFilters(study).map((saved) => ({ ...saved, words: filterInWords(study, saved.filter) })),
);

export const describe = action(z.object({ filter: filterSchema }), ({ filter }, { study }) =>
  describeFilter(study, filter),
);

export const variables = query(
  z.object({}),
  (_, { study }) => describeVariables(study),
  () => 'describing',
);

export const saved = action(z.object({ name }), (input, { study }) => savedFilter(study, input.name));

export const save = action(
  z.object({ name, filter: filterSchema, replace: z.boolean().default(false) }),
  (input, { study }) => saveFilter(study, input.name, input.filter, input.replace),
);

export const remove = action(z.object({ name }), (input, { study }) => removeFilter(study, input.name));

/** The largest groups among the matching tweets whose label contains `like`, and the unknown group. */
export const groups = query(
  z.object({
    variable: variableId,
    filter: filterSchema.default({}),
    like: z.string().default(''),
    limit: z.int().min(1).default(50),
  }),
  ({ variable, filter, like, limit }, { study }) =>
    groupTweets(study, variable, filter)
      .filter((group) => !like || group.label.toLowerCase().includes(like.toLowerCase()))
      .filter((group, index) => index < limit || group.value === null)
      .map(({ value, label, keys }) => ({ value, label, tweets: keys.length })),
);
