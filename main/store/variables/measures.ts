import { z } from 'zod';
import { UserError } from '../../common/errors.ts';
import { writeInSteps } from '../in-slices.ts';
import type { Study } from '../study.ts';
import type { StoredVariable } from './stored.ts';

/** What a measure says of each of its variables. It is kept as the variable's `details`. */
export const traitsSchema = z.object({
  help: z.string().optional(),
  range: z.tuple([z.number(), z.number()]).optional(),
  /** As a measure of sentiment, it calls the values between these two neutral. */
  neutral: z.tuple([z.number(), z.number()]).optional(),
  isWhole: z.literal(true).optional(),
  /** A category's values, in their order. */
  values: z.array(z.string()).optional(),
  /** Keys of `resources/references.ts`. */
  cite: z.array(z.string()).optional(),
  /** Zeros are not stored: a scored tweet without a row has 0. */
  isSparse: z.literal(true).optional(),
  /** Another of the measure's variables speaks for it on cards. */
  isOffCards: z.boolean().optional(),
});

export type Output = Pick<StoredVariable, 'id' | 'label' | 'kind'> & z.infer<typeof traitsSchema>;

export interface MeasureDraft {
  /** Unique in the study. */
  name: string;
  origin: string;
  /** Where it came from, in words, such as a file's name or a model's id. */
  source: string;
  /** All that its origin needs to score a text. It must survive JSON. */
  details: unknown;
  outputs: Output[];
}

export interface Measure extends Pick<MeasureDraft, 'name' | 'origin' | 'source'> {
  key: number;
  /** Null where the values do not come from the text. */
  lastTweet: number | null;
  lastChange: number;
}

export function listMeasures(study: Study): Measure[] {
  const select = `SELECT key, name, origin, source, last_tweet AS lastTweet, last_change AS lastChange
    FROM variable_measures WHERE state = 'present' ORDER BY name`;
  return study.sql<Measure>(select).all();
}

export const measureNamed = (study: Study, name: string): Measure | undefined =>
  listMeasures(study).find((measure) => measure.name.toLowerCase() === name.toLowerCase());

/** Check it with a schema: the file may come from anyone. */
export function detailsOf(study: Study, measure: Pick<Measure, 'key'>): unknown {
  const details = study.sql<string>('SELECT details FROM variable_measures WHERE key = ?').pluck();
  return JSON.parse(details.get(measure.key) ?? 'null');
}

/** The keys of a measure's variables, in the order of its outputs. */
export const variableKeysOf = (study: Study, measure: number): number[] =>
  study.sql<number>('SELECT key FROM stored_variables WHERE measure = ? ORDER BY key').pluck().all(measure);

/** Only a present measure's variables have their real ids, so that drafts and leftovers clash with nothing. */
const HIDDEN_ID = `' left ' || key`;

/** A draft is seen nowhere until it is published. Call inside `study.write`. */
export function draftMeasure(study: Study, draft: MeasureDraft, isOfText: boolean): number {
  const { name, origin, source, details, outputs } = draft;
  const add = `INSERT INTO variable_measures (state, name, origin, source, last_tweet, last_change, details)
    VALUES ('draft', ?, ?, ?, ?, (SELECT coalesce(max(key), 0) FROM text_changes), ?)`;
  const key = Number(
    study.sql(add).run(name, origin, source, isOfText ? 0 : null, JSON.stringify(details ?? null))
      .lastInsertRowid,
  );
  outputs.forEach((output, place) => {
    const traits = JSON.stringify(traitsSchema.parse(output));
    study
      .sql(
        'INSERT INTO stored_variables (id, label, kind, origin, details, measure) VALUES (?, ?, ?, ?, ?, ?)',
      )
      .run(` draft ${key} ${place}`, output.label, output.kind, origin, traits, key);
  });
  return key;
}

/** The measure stops counting at once. `sweepMeasures` then frees its space. Call inside `study.write`. */
export function retireMeasure(study: Study, key: number): void {
  study.sql("UPDATE variable_measures SET state = 'leaving' WHERE key = ?").run(key);
  study.sql(`UPDATE stored_variables SET id = ${HIDDEN_ID} WHERE measure = ?`).run(key);
}

/** The same for a variable that no measure owns, such as a column of an import. Call inside `study.write`. */
export function retireVariable(study: Study, { key, id, origin }: StoredVariable): void {
  const measure = draftMeasure(study, { name: id, origin, source: '', details: null, outputs: [] }, false);
  study.sql('UPDATE stored_variables SET measure = ? WHERE key = ?').run(measure, key);
  retireMeasure(study, measure);
}

/** Puts a draft in the place of any measure of its name. Call inside `study.write`. */
export function publishMeasure(study: Study, key: number, { name, outputs }: MeasureDraft): void {
  const former = measureNamed(study, name);
  if (former) retireMeasure(study, former.key);
  const variables = variableKeysOf(study, key);
  if (variables.length !== outputs.length)
    throw new UserError(`${name} was removed while it was being added.`);
  study.sql("UPDATE variable_measures SET state = 'present' WHERE key = ?").run(key);
  variables.forEach((variable, place) =>
    study.sql('UPDATE stored_variables SET id = ? WHERE key = ?').run(outputs[place].id, variable),
  );
}

const ROWS_IN_STEP = 1000;

/** Deletes the measures in one state, in short writes. It can be stopped anywhere, and run again. */
export function sweepMeasures(study: Study, state: 'leaving' | 'draft', between: () => void): void {
  const remove = study.sql(`DELETE FROM variable_values WHERE variable = ? LIMIT ${ROWS_IN_STEP}`);
  for (const key of study
    .sql<number>('SELECT key FROM variable_measures WHERE state = ?')
    .pluck()
    .all(state)) {
    for (const variable of variableKeysOf(study, key))
      writeInSteps(study, () => remove.run(variable).changes > 0, { topic: [], between });
    study.write([], () => study.sql('DELETE FROM variable_measures WHERE key = ?').run(key));
  }
}
