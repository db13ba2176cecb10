import { z } from 'zod';
import { ENCODINGS } from '../../../resources/encodings.ts';
import { automatedAccounts } from '../../explore/accounts/automated.ts';
import { accountDetails, accountPage, accountQuery } from '../../explore/accounts/list.ts';
import {
  attributeCounts,
  attributeNames,
  removeAttribute,
  saveAttributes,
} from '../../store/accounts/attributes.ts';
import { excludedAccounts, setExcluded } from '../../store/accounts/excluded.ts';
import { findAccount } from '../../store/accounts/find.ts';
import { action, job, query } from '../operation.ts';

const EXAMPLES = 5;

export const page = query(
  z.object({
    query: accountQuery.prefault({}),
    offset: z.int().min(0).default(0),
    limit: z.int().min(0).default(50),
  }),
  (input, { study }) => accountPage(study, input.query, input.offset, input.limit),
);

/** Those that look automated and are not excluded. Unlike a `page` of them, this needs no timelines. */
export const suspects = query(z.object({}), (_, { study }) => {
  const excluded = excludedAccounts(study);
  return [...automatedAccounts(study)].flatMap(([key, suspect]) => (excluded.has(key) ? [] : suspect));
});

export const details = query(z.object({ account: z.string() }), ({ account }, { study }) =>
  accountDetails(study, account),
);

/** An excluded account is no reader, and its posts are on nobody's timeline. Nothing is deleted. */
export const exclude = action(
  z.object({ accounts: z.array(z.string()), excluded: z.boolean().default(true) }),
  ({ accounts, excluded }, { study }) => ({
    changed: setExcluded(
      study,
      accounts.map((name) => findAccount(study, name).key),
      excluded,
    ),
  }),
);

export const attributes = action(z.object({}), (_, { study }) =>
  attributeCounts(study).map(({ name, values }) => ({
    name,
    accounts: values.reduce((sum, { accounts }) => sum + accounts, 0),
    distinct: values.length,
    commonest: values.slice(0, 60),
  })),
);

export const addAttributes = job(
  'Reading account attributes',
  z.object({
    path: z.string().min(1),
    dryRun: z.boolean().default(false),
    keep: z.array(z.string()).default([]),
    encoding: z.enum(Object.keys(ENCODINGS)).optional(),
  }),
  async ({ path, dryRun, ...options }, { study }) => {
    const { readAttributeTable } = await import('../../explore/accounts/attribute-table.ts');
    const { attributes, unmatched, ...found } = await readAttributeTable(study, path, options);
    const known = attributeNames(study);
    if (!dryRun) saveAttributes(study, attributes);
    return {
      ...found,
      unmatched: unmatched.length,
      unmatchedExamples: unmatched.slice(0, EXAMPLES),
      attributes: attributes.map(({ name, values, missing }) => {
        const distinct = [...new Set(values.values())];
        return {
          name,
          missing,
          accounts: values.size,
          distinct: distinct.length,
          examples: distinct.slice(0, EXAMPLES),
          isNew: !known.includes(name),
        };
      }),
    };
  },
);

export const forgetAttribute = action(z.object({ name: z.string() }), ({ name }, { study }) =>
  removeAttribute(study, name),
);
