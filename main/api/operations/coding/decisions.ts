import { z } from 'zod';
import { listConflicts, resolveConflicts } from '../../../coding/decisions/conflicts.ts';
import { listCopies, reviewCopies as review } from '../../../coding/decisions/copies.ts';
import { changesSchema, codesOnCard, historyOfTweet, saveChanges } from '../../../coding/decisions/tweet.ts';
import { idSchema, nameSchema } from '../../../coding/limits.ts';
import { currentNotes, listCoders } from '../../../store/coding/decisions.ts';
import { action } from '../../operation.ts';

export const coders = action(z.object({}), (_, { study }) => listCoders(study));

export const decide = action(changesSchema, (input, { study }) => saveChanges(study, input));

export const card = action(
  z.object({ tweetId: idSchema, coder: z.string() }),
  ({ tweetId, coder }, { study }) => codesOnCard(study, tweetId, coder),
);

export const history = action(z.object({ tweetId: idSchema }), ({ tweetId }, { study }) =>
  historyOfTweet(study, tweetId),
);

/** Everyone's memos and flags, the newest first. */
export const notes = action(z.object({}), (_, { study }) =>
  currentNotes(study)
    .map(({ id, tweetId, coder, kind, value, madeAt }) => ({
      id,
      tweetId,
      coder,
      madeAt,
      memo: kind === 'memo' ? String(value) : null,
    }))
    .sort((first, second) => second.madeAt - first.madeAt),
);

export const conflicts = action(z.object({}), (_, { study }) => listConflicts(study));

export const resolve = action(
  z.object({ keep: z.array(idSchema), by: nameSchema }),
  ({ keep, by }, { study }) => resolveConflicts(study, keep, by),
);

export const copies = action(z.object({}), (_, { study }) => listCopies(study));

export const reviewCopies = action(
  z.object({ ids: z.array(idSchema), verdict: z.enum(['remove', 'keep']), by: nameSchema }),
  ({ ids, verdict, by }, { study }) => review(study, ids, verdict, by),
);
