import { withPragmas } from '../pragmas.ts';
import { readSetting } from '../settings.ts';
import type { Study } from '../study.ts';
import type { Answer } from './answers.ts';
import { nameKey } from './codebook.ts';

/** `answer` is one coder's; `final` settles a disagreement for everyone; the rest are a coder's notes. */
export const DECISION_KINDS = ['answer', 'final', 'memo', 'flag', 'skip'] as const;

/** What a decision is about. A coder's later decision on the same question takes the earlier one's place. */
export interface Question {
  tweet: number;
  kind: (typeof DECISION_KINDS)[number];
  variable: number | null;
  coder: string;
}

export interface Decision extends Question {
  id: string;
  /** Null takes the answer or note back. */
  value: Answer | true | null;
  madeAt: number;
  /** False where a table gave no time: `madeAt` is then the time of the merge. */
  dated: boolean;
  /** The decisions that its maker had in view. This, not a computer's clock, says which of two is the later. */
  replaces: string[];
  source: string | null;
}

/** A `rival` was made without sight of the current one, and differs from it: a conflict. */
export type Standing = 'current' | 'rival' | 'replaced';
export type StoredDecision = Decision & { tweetId: string; standing: Standing };

type Row = Omit<StoredDecision, 'value' | 'replaces' | 'dated'> & {
  value: string;
  replaces: string;
  dated: number;
};

function select(study: Study, where: string, ...parameters: unknown[]): StoredDecision[] {
  const rows = study.sql<Row>(
    `SELECT d.id, tweet, tweets.id AS tweetId, kind, variable, coder, value, made_at AS madeAt, dated, replaces,
       source, standing
     FROM decisions d JOIN tweets ON tweets.key = d.tweet WHERE ${where} ORDER BY d.key`,
  );
  return rows.all(...parameters).map((row) => ({
    ...row,
    dated: Boolean(row.dated),
    value: JSON.parse(row.value) as Decision['value'],
    replaces: JSON.parse(row.replaces) as string[],
  }));
}

export function historyOf(study: Study, { tweet, kind, variable, coder }: Question): StoredDecision[] {
  const where = `tweet = ? AND variable IS ? AND kind = ? AND (kind = 'final' OR coder = ?)`;
  return select(study, where, tweet, variable, kind, coder);
}

export const decisionsOn = (study: Study, tweet: number): StoredDecision[] =>
  select(study, 'tweet = ?', tweet);

export const allDecisions = (study: Study): StoredDecision[] => select(study, 'true');

export const rivalDecisions = (study: Study): StoredDecision[] => select(study, `standing = 'rival'`);

export const decisionsBy = (study: Study, coder: string): StoredDecision[] =>
  select(study, `coder = ? AND kind <> 'final'`, coder);

export const currentNotes = (study: Study): StoredDecision[] =>
  select(study, `variable IS NULL AND standing = 'current' AND value <> 'null' AND kind <> 'skip'`);

/** Memos and free text that were typed into Undertone 0.1.0 here, or into any version elsewhere, in their order. */
export const exposedTexts = (study: Study): StoredDecision[] =>
  select(
    study,
    `(kind = 'memo' OR variable IN (SELECT key FROM code_variables WHERE kind = 'text'))
     AND (source LIKE '%.undertone-package' OR source IS NULL AND d.key <= ?)`,
    Number(readSetting(study, 'last decision of format 1', 'codes') ?? 0),
  );

export const isKnownDecision = (study: Study, id: string): boolean =>
  study.sql('SELECT 1 FROM decisions WHERE id = ?').get(id) !== undefined;

export function insertDecision(study: Study, decision: Decision, standing: Standing): void {
  const { id, tweet, kind, variable, coder, value, madeAt, dated, replaces, source } = decision;
  study
    .sql('INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)')
    .run(
      id,
      tweet,
      kind,
      variable,
      coder,
      JSON.stringify(value),
      madeAt,
      Number(dated),
      JSON.stringify(replaces),
      source,
      standing,
    );
}

export function setStanding(study: Study, id: string, standing: Standing): void {
  study.sql('UPDATE decisions SET standing = ? WHERE id = ?').run(standing, id);
}

/** Writes that reach the disk before they return, so that even a power cut cannot take a saved code back. */
export const writeDurably = <Result>(study: Study, change: () => Result): Result =>
  withPragmas(study.db, { synchronous: 'FULL' }, () => study.write('codes', change));

export interface ImportedAnswer {
  file: string;
  tweet: number;
  variable: number;
  coder: string;
}

/** Answers that came in tables, whose ids are digests. Those given in Undertone have UUIDs, wherever they travel. */
export const importedAnswers = (study: Study): ImportedAnswer[] =>
  study
    .sql<ImportedAnswer>(
      `SELECT source AS file, tweet, variable, coder FROM decisions
       WHERE variable NOT NULL AND length(id) = 32 AND source NOT NULL ORDER BY key`,
    )
    .all();

export const listCoders = (study: Study): string[] =>
  study.sql<string>('SELECT name FROM coders ORDER BY spelling').pluck().all();

/** The study's own spelling of a name, so that `Coder_A` and `coder_a` are one person. */
export const coderNamed = (study: Study, name: string): string =>
  study.sql<string>('SELECT name FROM coders WHERE spelling = ?').pluck().get(nameKey(name)) ?? name;

/** Call inside `study.write`. */
export function enrolCoder(study: Study, name: string): string {
  study.sql('INSERT OR IGNORE INTO coders VALUES (?, ?)').run(nameKey(name), name);
  return coderNamed(study, name);
}
