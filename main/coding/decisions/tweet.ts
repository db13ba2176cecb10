import { z } from 'zod';
import { type Answer, answerInWords, codesOf, isSame, liveAnswer } from '../../store/coding/answers.ts';
import { findVariable, listVariables, type Variable, variablesByKey } from '../../store/coding/codebook.ts';
import {
  coderNamed,
  type Decision,
  DECISION_KINDS,
  decisionsOn,
  writeDurably,
} from '../../store/coding/decisions.ts';
import { codedItems, finalOf } from '../../store/coding/finals.ts';
import { guessedCodes } from '../../store/coding/machine.ts';
import { isAssigned } from '../../store/coding/samples.ts';
import { hasImage } from '../../store/coding/tweets.ts';
import type { Study } from '../../store/study.ts';
import { tweetKey } from '../../store/tweets/rows.ts';
import { idSchema, LIMITS, nameSchema, valueSchema } from '../limits.ts';
import { workOf } from '../samples/share.ts';
import { checkedValue, decide } from './record.ts';

export const changesSchema = z.object({
  coder: nameSchema,
  changes: z
    .array(
      z.object({
        tweetId: idSchema,
        kind: z.enum(DECISION_KINDS),
        variable: idSchema.optional(),
        value: valueSchema,
      }),
    )
    .max(LIMITS.variables),
});

/** All or none, and on the disk when it returns. */
export function saveChanges(study: Study, { coder, changes }: z.output<typeof changesSchema>): void {
  function save(): void {
    for (const { tweetId, kind, value, variable: name } of changes) {
      const variable = name === undefined ? undefined : findVariable(study, name);
      decide(
        study,
        { tweet: tweetKey(study, tweetId), kind, coder },
        variable,
        checkedValue(kind, variable, value),
      );
    }
  }
  writeDurably(study, save);
}

/** A decision as it reads today. A removed code keeps its name here, since this is the record. */
export function inWords(variable: Variable | undefined, value: Decision['value']): string {
  if (value === null) return '';
  if (value === true) return 'yes';
  if (!variable) return String(value);
  const answer = liveAnswer(variable, value);
  if (answer !== null) return answerInWords(variable, answer);
  const removed = variable.retired.filter(({ id }) => Array.isArray(value) && value.includes(id));
  return removed.map(({ name }) => `${name} (removed)`).join('; ');
}

const colourOf = (variable: Variable, answer?: Answer | null): string | undefined =>
  answer == null ? undefined : codesOf(variable, answer).at(0)?.colour;

/** Every decision on a tweet, the newest first. */
export function historyOfTweet(study: Study, tweetId: string) {
  const variables = variablesByKey(study);
  const history = decisionsOn(study, tweetKey(study, tweetId)).map(
    ({ id, kind, coder, madeAt, dated, source, standing, value, variable: key }) => {
      const variable = variables.get(key ?? NaN);
      return {
        id,
        kind,
        coder,
        madeAt,
        dated,
        source,
        standing,
        variable: variable?.name,
        colour: variable && colourOf(variable, liveAnswer(variable, value)),
        words: inWords(variable, value),
      };
    },
  );
  return history.reverse().sort((first, second) => second.madeAt - first.madeAt);
}

/** A tweet's final answer, or failing any coder, the classifier's guess. */
function labelOf(study: Study, variable: Variable, tweet: number) {
  const item = codedItems(study, variable, tweet).at(0);
  const guessed = item ? [] : guessedCodes(study, variable, tweet);
  const answer = item
    ? finalOf(item)
    : variable.codes.filter(({ key }) => guessed.includes(key)).map(({ id }) => id);
  if (!item && isSame(answer, [])) return [];
  return {
    variable: variable.name,
    isMachineMade: !item,
    colour: colourOf(variable, answer),
    words: answer === undefined ? 'coders disagree' : answerInWords(variable, answer),
  };
}

/** What a tweet's card shows and edits. A tweet that waits for this coder's answer does not show the others'. */
export function codesOnCard(study: Study, tweetId: string, coderName: string) {
  const [variables, coder, tweet] = [
    listVariables(study),
    coderNamed(study, coderName),
    tweetKey(study, tweetId),
  ];
  const own = decisionsOn(study, tweet).filter(
    (decision) => decision.coder === coder && decision.standing === 'current',
  );
  const work = workOf(variables, own);
  const shown = isAssigned(study, tweet, coder)
    ? variables.filter(({ id }) => id in work.answers)
    : variables;
  return {
    variables,
    /** As it was asked for. */
    coder: coderName,
    items: [{ tweetId, hasImage: hasImage(study, tweet), needed: [] as string[], ...work }],
    labels: shown.flatMap((variable) => labelOf(study, variable, tweet)),
  };
}
