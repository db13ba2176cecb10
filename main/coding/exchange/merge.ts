import { z } from 'zod';
import type { Task } from '../../common/task.ts';
import { isSame } from '../../store/coding/answers.ts';
import { allVariables, nameKey, type Variable } from '../../store/coding/codebook.ts';
import {
  coderNamed,
  type Decision,
  enrolCoder,
  historyOf,
  isKnownDecision,
  type StoredDecision,
} from '../../store/coding/decisions.ts';
import { tweetKeyOf } from '../../store/coding/tweets.ts';
import { writeInSlices } from '../../store/in-slices.ts';
import type { Study } from '../../store/study.ts';
import { append } from '../decisions/record.ts';
import { standings } from '../decisions/standing.ts';
import { LIMITS, nameSchema } from '../limits.ts';

export const tableOptions = z.object({
  /** Whose codes they are, where the table does not say. */
  coder: nameSchema.optional(),
  /** Columns to read as variables, which are made if the codebook lacks them. */
  columns: z
    .array(z.object({ column: nameSchema, variable: nameSchema }))
    .max(LIMITS.variables)
    .default([]),
  /** Adds the tweets that the study lacks, from the table's text. */
  addTweets: z.boolean().default(false),
});
export type TableOptions = z.output<typeof tableOptions>;

/** A decision from a file. Its tweet and variable go by id, and in a preview may not be in the study yet. */
export type Incoming = Omit<Decision, 'tweet' | 'variable'> & { tweetId: string; variableId: string | null };
type Asked = Pick<Incoming, 'tweetId' | 'variableId' | 'kind' | 'coder'>;

/** What a merge does to one question: a coder's answer to one variable for one tweet, or one note. */
type Outcome = 'added' | 'updated' | 'unchanged' | 'conflicts';

export const questionOf = ({ tweetId, variableId, kind, coder }: Asked): string =>
  JSON.stringify([tweetId, variableId, kind, kind === 'final' || nameKey(coder)]);

export const variablesById = (study: Study): Map<string | null, Variable> =>
  new Map(allVariables(study).map((variable) => [variable.id, variable]));

/** The study's decisions on a question that a file asks about. */
export function historyFor(
  study: Study,
  variables: Map<string | null, Variable>,
  asked: Asked,
): StoredDecision[] {
  const [tweet, variable] = [tweetKeyOf(study, asked.tweetId), variables.get(asked.variableId)?.key ?? null];
  if (tweet === undefined || (variable === null) !== (asked.variableId === null)) return [];
  return historyOf(study, { tweet, variable, kind: asked.kind, coder: coderNamed(study, asked.coder) });
}

function outcomeOf(history: StoredDecision[], added: Decision[]): Outcome {
  if (added.length === 0) return 'unchanged';
  const all = [...history, ...added];
  const standing = standings(all);
  const wasRival = new Set(history.filter((old) => old.standing === 'rival').map(({ id }) => id));
  if (all.some(({ id }) => standing.get(id) === 'rival' && !wasRival.has(id))) return 'conflicts';
  const before = history.find((old) => old.standing === 'current')?.value ?? null;
  if (isSame(before, all.find(({ id }) => standing.get(id) === 'current')?.value)) return 'unchanged';
  return before === null ? 'added' : 'updated';
}

/**
 * Adds the decisions that the study does not have, and never deletes one. A merge that is cut short is finished by
 * running it again. A preview counts the same and writes nothing.
 */
export function mergeDecisions(
  study: Study,
  incoming: Incoming[],
  isPreview: boolean,
  task: Task,
): Record<Outcome, number> {
  const variables = variablesById(study);
  const questions = Map.groupBy(
    new Map(incoming.map((decision) => [decision.id, decision])).values(),
    questionOf,
  );
  const counts = { added: 0, updated: 0, unchanged: 0, conflicts: 0 };
  let done = 0;
  function merge(decisions: Incoming[]): void {
    task.report(isPreview ? 'Comparing' : 'Merging', done++, questions.size);
    const fresh = decisions.filter(({ id }) => !isKnownDecision(study, id));
    const history = fresh.length > 0 ? historyFor(study, variables, fresh[0]) : [];
    const variable = variables.get(decisions[0].variableId);
    const added = fresh.map((decision) => ({
      ...decision,
      tweet: tweetKeyOf(study, decision.tweetId) ?? NaN,
      variable: variable?.key ?? null,
      coder: isPreview ? decision.coder : enrolCoder(study, decision.coder),
    }));
    counts[outcomeOf(history, added)]++;
    if (!isPreview && added.length > 0) append(study, history, added, variable);
  }
  if (isPreview) questions.forEach(merge);
  else writeInSlices(study, questions.values(), merge, { topic: 'codes' });
  return counts;
}
