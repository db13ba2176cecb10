import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { GROUP_COLOURS } from '../../../resources/theme.ts';
import { problemIn } from '../../common/checked.ts';
import { UserError } from '../../common/errors.ts';
import { NONE_OF_THESE } from '../../store/coding/answers.ts';
import { KINDS, nameKey, SUBJECTS, type VariableRecord } from '../../store/coding/codebook.ts';
import { guidSchema, LIMITS, nameSchema, textSchema } from '../limits.ts';

/** Skip, flag, memo, reveal and undo in the coding view. */
const RESERVED_KEYS = 'sfmrz';
const FREE_KEYS = [...'123456789qwetyuiopadghjklxcvbn'];
const COLOURS = GROUP_COLOURS.light;

const codeDraft = z.object({
  id: guidSchema.default(randomUUID),
  name: nameSchema,
  definition: textSchema.default(''),
  colour: z
    .string()
    .regex(/^#([\da-f]{3}){1,2}$/i, 'A colour is written like #4477aa.')
    .transform((colour) => (colour.length === 4 ? colour.replace(/\w/g, '$&$&') : colour).toLowerCase())
    .optional(),
  hotkey: z
    .string()
    .toLowerCase()
    .regex(/^[\p{L}\p{N}]$/u, 'A key is one letter or digit.')
    .nullish(),
  value: z.number().min(-1e9).max(1e9).nullish(),
  removed: z.boolean().default(false),
  mergedInto: guidSchema.nullable().default(null),
});

/** A variable as a person or a file describes it. What is left out gets a default. */
export const variableDraft = z.object({
  id: guidSchema.default(randomUUID),
  name: nameSchema,
  kind: z.enum(KINDS),
  subject: z.enum(SUBJECTS).default('tweet'),
  definition: textSchema.default(''),
  isSentiment: z.boolean().optional(),
  removed: z.boolean().default(false),
  codes: z
    .array(codeDraft)
    .max(LIMITS.codesInVariable, `A variable may have ${LIMITS.codesInVariable} codes at most.`)
    .default([]),
});
export type VariableDraft = z.output<typeof variableDraft>;

/** For variables that a file describes, with errors that say which one is wrong. */
export function parseDraft(raw: { name: string } & Record<string, unknown>): VariableDraft {
  const result = variableDraft.safeParse(raw);
  if (result.success) return result.data;
  throw new UserError(`Variable "${raw.name.slice(0, 60)}": ${problemIn(result.error)}`);
}

function refuseRepeats(variable: string, what: string, values: (string | number | null)[]): void {
  const repeated = values.find((value, index) => value !== null && values.indexOf(value) < index);
  if (repeated !== undefined) throw new UserError(`Two codes of ${variable} have the ${what} "${repeated}".`);
}

function check({ name, kind, codes }: VariableRecord): void {
  const live = codes.filter(({ removed }) => !removed);
  const fewest = { text: 0, multiple: 1, single: 1, scale: 2 }[kind];
  if (live.length < fewest)
    throw new UserError(`${name} needs at least ${fewest === 1 ? 'one code' : 'two codes'}.`);
  if (kind === 'text' && live.length > 0) throw new UserError(`${name} is free text, so it has no codes.`);
  refuseRepeats(
    name,
    'id',
    codes.map(({ id }) => id),
  );
  refuseRepeats(
    name,
    'name',
    live.map((code) => nameKey(code.name)),
  );
  refuseRepeats(
    name,
    'key',
    live.map(({ hotkey }) => hotkey),
  );
  refuseRepeats(
    name,
    'value',
    live.map(({ value }) => value),
  );
  for (const code of live) {
    if (code.hotkey && RESERVED_KEYS.includes(code.hotkey)) {
      throw new UserError(
        `${code.name} cannot have the key "${code.hotkey}": S, F, M, R and Z work the coding view.`,
      );
    }
    if (kind === 'multiple' && (code.name.includes(';') || code.name === NONE_OF_THESE)) {
      throw new UserError(
        `Rename "${code.name}": tables write a multiple choice with ";" and "${NONE_OF_THESE}".`,
      );
    }
  }
}

/** Fills in colours, keys and scale values, and refuses a variable that could not be used. */
export function completed(draft: VariableDraft): VariableRecord {
  // A removed code keeps its key for the day when it is restored.
  const taken = new Set(draft.codes.map(({ hotkey }) => hotkey));
  const keys = FREE_KEYS.filter((key) => !taken.has(key));
  const codes = draft.codes.map((code, index) => ({
    ...code,
    colour: code.colour ?? COLOURS[index % COLOURS.length],
    hotkey: code.hotkey ?? (code.removed ? undefined : keys.shift()) ?? null,
    value: draft.kind === 'scale' ? (code.value ?? index + 1) : null,
    mergedInto: code.removed ? code.mergedInto : null,
  }));
  const isSentiment = draft.isSentiment ?? /sentiment|valence|polarity/i.test(draft.name);
  const record = { ...draft, isSentiment, codes };
  check(record);
  return record;
}
