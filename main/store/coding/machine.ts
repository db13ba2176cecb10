import { range } from 'd3-array';
import { writeInSlices } from '../in-slices.ts';
import type { Study } from '../study.ts';
import type { Variable } from './codebook.ts';
import { classifierOf, codeRows } from './coded-tweets.ts';

export interface Guess {
  tweet: number;
  /** Code keys. */
  codes: number[];
  certainty: number;
}

const TWEETS_IN_STEP = 500;

/** The variable's guesses stop counting. Call inside `study.write`. */
export function retireClassifiers(study: Study, variable: Variable): void {
  study.sql('UPDATE classifiers SET report = NULL WHERE variable = ?').run(variable.key);
}

/** Guesses written to it count only after `finishClassifier`, so a cancelled job leaves the old ones in force. */
export const startClassifier = (study: Study, variable: Variable): number =>
  study.write([], () =>
    Number(study.sql('INSERT INTO classifiers (variable) VALUES (?)').run(variable.key).lastInsertRowid),
  );

export function writeGuesses(study: Study, classifier: number, guesses: Guess[]): void {
  const insert = study.sql('INSERT INTO machine_codes VALUES (?, ?, ?, ?)');
  const write = ({ tweet, codes, certainty }: Guess): void => {
    for (const code of codes.length > 0 ? codes : [0]) insert.run(classifier, tweet, code, certainty);
  };
  writeInSlices(study, guesses, write, { topic: [] });
}

/** Deletes the guesses of the variable's classifiers before this one, in short writes. */
function sweep(study: Study, variable: Variable, before: number): void {
  const old = 'SELECT key FROM classifiers WHERE variable = ? AND key < ?';
  study.write([], () =>
    study.sql(`DELETE FROM machine_chances WHERE classifier IN (${old})`).run(variable.key, before),
  );
  const last = study.sql<number | null>('SELECT max(tweet) FROM machine_codes').pluck().get() ?? -1;
  const remove = study.sql(
    `DELETE FROM machine_codes WHERE tweet BETWEEN ? AND ? AND classifier IN (${old})`,
  );
  const removeFrom = (from: number): unknown =>
    remove.run(from, from + TWEETS_IN_STEP - 1, variable.key, before);
  writeInSlices(study, range(0, last + 1, TWEETS_IN_STEP), removeFrom, { topic: [] });
}

export function finishClassifier(study: Study, variable: Variable, classifier: number, report: object): void {
  study.write('codes', () => {
    retireClassifiers(study, variable);
    study.sql('UPDATE classifiers SET report = ? WHERE key = ?').run(JSON.stringify(report), classifier);
  });
  sweep(study, variable, classifier);
}

export function removeGuesses(study: Study, variable: Variable): void {
  study.write('codes', () => retireClassifiers(study, variable));
  sweep(study, variable, Number.MAX_SAFE_INTEGER);
}

export function classifierReport(study: Study, variable: Variable): unknown {
  const report = study
    .sql<string>(`SELECT report FROM classifiers WHERE key = ${classifierOf(variable)}`)
    .pluck()
    .get();
  return report === undefined ? undefined : JSON.parse(report);
}

export function guessedCodes(study: Study, variable: Variable, tweet: number): number[] {
  return study
    .sql<number>(`SELECT code FROM (${codeRows(variable, 'machine')}) WHERE tweet = ?`)
    .pluck()
    .all(tweet);
}

/** Uncoded tweets, those that the classifier is least sure of first. */
export function leastCertain(study: Study, variable: Variable): number[] {
  const rows = codeRows(variable, 'machine');
  return study
    .sql<number>(`SELECT tweet FROM (${rows}) GROUP BY tweet ORDER BY min(certainty), tweet`)
    .pluck()
    .all();
}
