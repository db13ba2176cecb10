import { z } from 'zod';
import { readKeys, readPairs } from '../bulk.ts';
import { readSetting, writeSetting } from '../settings.ts';
import type { Study } from '../study.ts';

const code = z.string().regex(/^[a-z]{2,3}$/);

/** Which of a study's tweets the user has given one language: none, those that no source marked, or all. */
const ruleSchema = z.union([
  z.object({ of: z.literal('none') }),
  z.object({ of: z.enum(['unmarked', 'all']), language: code }),
]);
export type LanguageRule = z.infer<typeof ruleSchema>;

export const readRule = (study: Study): LanguageRule =>
  ruleSchema.catch({ of: 'none' }).parse(readSetting(study, 'language rule'));

/** Call inside `study.write`. */
export const writeRule = (study: Study, rule: LanguageRule): void =>
  writeSetting(study, 'language rule', rule);

export function accountLanguages(
  study: Study,
): { key: number; id: string; handle: string | null; language: string }[] {
  const select =
    'SELECT key, id, handle, language FROM account_languages JOIN accounts ON key = account ORDER BY handle, id';
  return study.sql<ReturnType<typeof accountLanguages>[number]>(select).all();
}

/** Null takes the correction back. Call inside `study.write`. */
export function writeAccountLanguage(study: Study, account: number, language: string | null): void {
  if (language === null) study.sql('DELETE FROM account_languages WHERE account = ?').run(account);
  else study.sql('INSERT OR REPLACE INTO account_languages VALUES (?, ?)').run(account, language);
}

/** Changes with all that decides tweets' languages: the records imported, and the user's corrections. */
export function languagesStamp(study: Study): string {
  const batches = study.sql('SELECT count(*), max(key) FROM import_batches').raw().get();
  const accounts = study.sql('SELECT * FROM account_languages ORDER BY account').raw().all();
  return JSON.stringify([batches, readRule(study), accounts]);
}

export const areLanguagesDue = (study: Study): boolean =>
  study.sql('SELECT 1 FROM tweet_sentiment').get() !== undefined &&
  readSetting(study, 'languages settled') !== languagesStamp(study);

/** Call inside `study.write`. */
export const markSettled = (study: Study, stamp: string): void =>
  writeSetting(study, 'languages settled', stamp);

export const undetectedTweets = (study: Study): Int32Array =>
  readKeys(study, 'SELECT tweet AS key FROM tweet_sentiment WHERE own_language IS NULL');

/** What decides the language of each tweet with a text. The maps are by tweet key, and leave out what is usual. */
export function languageFacts(study: Study, withMarks: boolean) {
  const mapOf = <Value>(select: string): Map<number, Value> => {
    const [keys, values] = readPairs<Value>(study, select);
    return new Map(keys.map((key, row) => [key, values[row]]));
  };
  return study.snapshot(() => {
    const [keys, own] = readPairs<string | null>(
      study,
      'SELECT tweet AS key, own_language AS value FROM tweet_sentiment',
    );
    const publishers = new Int32Array((keys.at(-1) ?? 0) + 1);
    const [published, by] = readPairs<number>(
      study,
      'SELECT key, publisher AS value FROM tweets WHERE value NOT NULL',
    );
    published.forEach((key, row) => (publishers[key] = by[row]));
    return {
      keys,
      own,
      /** By tweet key, with 0 for unknown. */
      publishers,
      /** Those that were not analysed as English. */
      analysedAs: mapOf<string | null>(
        "SELECT tweet AS key, language AS value FROM tweet_sentiment WHERE value IS NOT 'en'",
      ),
      marks: withMarks
        ? mapOf<string>('SELECT key, lang AS value FROM tweets WHERE value NOT NULL')
        : undefined,
    };
  });
}

/** The study's languages, the commonest first. */
export function languageCounts(study: Study): { language: string; tweets: number }[] {
  const select = `SELECT language, count(*) AS tweets FROM tweet_sentiment WHERE language NOT NULL
    GROUP BY language ORDER BY tweets DESC, language`;
  return study.cached('languages', () => study.sql<{ language: string; tweets: number }>(select).all());
}
