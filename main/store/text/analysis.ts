import type { TextAnalysis } from '../../text/analyse.ts';
import type { Study } from '../study.ts';

/** An analysis as the columns of its two tables, which also cross between threads faster than its object does. */
export function analysisRow(analysis: TextAnalysis) {
  const { scores, length, language, ownLanguage, words, hashtags, mentions, sentimentWords, valences } =
    analysis;
  return [
    [scores?.neg, scores?.neu, scores?.pos, scores?.compound, length, language, ownLanguage],
    [words, hashtags, mentions, sentimentWords, valences],
  ];
}
export type AnalysisRow = ReturnType<typeof analysisRow>;

/** Stores a tweet's analysis in place of any earlier one. Call inside `study.write`. */
export function saveAnalysis(study: Study, tweet: number, analysis: TextAnalysis | AnalysisRow): void {
  const [sentiment, tokens] = Array.isArray(analysis) ? analysis : analysisRow(analysis);
  study
    .sql('INSERT OR REPLACE INTO tweet_sentiment VALUES (?, ?, ?, ?, ?, ?, ?, ?)')
    .run(tweet, ...sentiment);
  study.sql('INSERT OR REPLACE INTO tweet_tokens VALUES (?, ?, ?, ?, ?, ?)').run(tweet, ...tokens);
}

interface AnalysedText {
  text: string;
  language: string | null;
  ownLanguage: string | null;
}

export function analysedText(study: Study, tweet: number): AnalysedText | undefined {
  const select = `SELECT text, language, own_language AS ownLanguage
    FROM tweets JOIN tweet_sentiment ON tweet = key WHERE key = ? AND text NOT NULL`;
  return study.sql<AnalysedText>(select).get(tweet);
}

/** The texts of those of these tweets that have one, each with the source's mark of its language. */
export function markedTexts(
  study: Study,
  keys: Int32Array,
): [key: number, text: string, mark: string | null][] {
  const select = `SELECT tweets.key, text, lang FROM json_each(?) AS wanted
    CROSS JOIN tweets ON tweets.key = wanted.value WHERE text NOT NULL`;
  return study.sql<[number, string, string | null]>(select).raw().all(`[${keys.join()}]`);
}

/** Every text that has scores. `stored` is its neg, neu, pos, compound, sentiment words and their valences. */
export function* scoredTexts(study: Study): Generator<{ key: number; text: string; stored: unknown[] }> {
  const select = study.sql<[number, string, ...unknown[]]>(
    `SELECT key, text, neg, neu, pos, compound, sentiment_words, valences
     FROM tweets JOIN tweet_sentiment ON tweet = key JOIN tweet_tokens USING (tweet)
     WHERE compound NOT NULL AND text NOT NULL`,
  );
  for (const [key, text, ...stored] of select.raw().iterate()) yield { key, text, stored };
}

export const countTexts = (study: Study): number =>
  study.cached('texts', () => study.sql<number>('SELECT count(*) FROM tweet_sentiment').pluck().get() ?? 0);

/** Every text, in the order of the keys. */
export const keyedTexts = (study: Study): Iterable<[key: number, text: string]> =>
  study.sql<[number, string]>('SELECT key, text FROM tweets WHERE text NOT NULL').raw().iterate();
