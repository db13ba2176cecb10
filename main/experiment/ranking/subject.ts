import { z } from 'zod';
import { UNTOLD } from '../../../resources/languages.ts';
import { findAccount } from '../../store/accounts/find.ts';
import type { Addressing } from '../../store/relationship/posts.ts';
import { accountKeysOf } from '../../store/runs/tweet-facts.ts';
import type { Study } from '../../store/study.ts';
import { languageCounts } from '../../store/text/languages.ts';
import { readLexicon } from '../../store/text/lexicon.ts';
import { tweetKey, tweetRow } from '../../store/tweets/rows.ts';
import { analyseAs, ownLanguageOf } from '../../text/analyse.ts';
import { ENGLISH, TOO_SHORT } from '../../text/language.ts';
import { DocumentsBuilder } from '../features/documents.ts';
import { featureOf } from '../features/encoding.ts';
import type { Batch, Ranker } from './ranker.ts';

/** One tweet to score: a tweet of the study, or a draft that somebody has typed. */
export const subject = z.union([
  z.object({ tweetId: z.string() }),
  z.object({ text: z.string().max(25_000), publisher: z.string().optional() }),
]);
export type Subject = z.infer<typeof subject>;

/** A text's own language, or the study's commonest where its words do not tell. */
export function languageOfText(study: Study, text: string): string {
  const own = ownLanguageOf(text);
  if (own !== TOO_SHORT && own !== UNTOLD) return own;
  return study.cached('commonest language', () => languageCounts(study).at(0)?.language ?? ENGLISH);
}

/** Some texts as new tweets by one publisher, with no images or variables. */
export function typedBatch(
  study: Study,
  ranker: Ranker,
  texts: string[],
  publisherId: string | null,
  language: string,
): Batch {
  const analyses = texts.map((text) => analyseAs(text, language, readLexicon(study)));
  const publisher = publisherId === null ? null : accountKeysOf(study, [publisherId])[0];
  const lines = (kind: 'words' | 'hashtags' | 'sentimentWords'): Buffer =>
    Buffer.from(analyses.map((analysis) => `${analysis[kind]}\n`).join(''));
  const thousandths = (share: 'pos' | 'neg' | 'neu') =>
    analyses.map(({ scores }) => (scores ? Math.round(1000 * scores[share]) : null));
  const builder = new DocumentsBuilder(study).add({
    ids: texts.map(() => null),
    publishers: texts.map(() => publisher),
    words: lines('words'),
    hashtags: lines('hashtags'),
    sentimentWords: lines('sentimentWords'),
    positive: thousandths('pos'),
    negative: thousandths('neg'),
    neutral: thousandths('neu'),
  });
  const addressing = analyses.map(({ mentions }): Addressing => [mentions, null, null]);
  return ranker.batchOf(new Int32Array(texts.length).fill(-1), builder.finish(), addressing);
}

export function readSubject(study: Study, ranker: Ranker, wanted: Subject) {
  if ('tweetId' in wanted) {
    const key = tweetKey(study, wanted.tweetId);
    const { text, publisherId } = tweetRow(study, key);
    const language = languageOfText(study, text ?? '');
    return { batch: ranker.read(Int32Array.of(key)), text: text ?? '', publisherId, language };
  }
  const { text } = wanted;
  const publisherId = wanted.publisher === undefined ? null : findAccount(study, wanted.publisher).id;
  const language = languageOfText(study, text);
  return { batch: typedBatch(study, ranker, [text], publisherId, language), text, publisherId, language };
}

/** Each word of a text as it is written, and whether the model knows it. That is null for stop words and links. */
export function knownWords(study: Study, ranker: Ranker, text: string, language: string) {
  const knows = (group: string, tokens: string): boolean => {
    const encoding = ranker.groupNamed(group)?.encoding;
    return encoding !== undefined && tokens.split(' ').some((token) => featureOf(encoding, token) >= 0);
  };
  const readsVader = ranker.groupNamed('polarity') !== undefined && !ranker.groupNamed('polarity')?.variable;
  const related = ranker.head.relationships?.names;
  const isIn = (names: string[], token: string): boolean => token !== '' && names.includes(token);
  const lexicon = readLexicon(study);
  return text
    .split(/\s+/)
    .filter(Boolean)
    .map((word) => {
      const { words, hashtags, mentions, sentimentWords } = analyseAs(word, language, lexicon);
      const isKnown =
        knows('words', words) ||
        knows('hashtags', hashtags) ||
        knows('sentimentWords', sentimentWords) ||
        (readsVader && sentimentWords !== '') ||
        (related !== undefined &&
          (mentions !== '' || isIn(related.words, words) || isIn(related.hashtags, hashtags)));
      return { word, isKnown: isKnown || (words + hashtags + sentimentWords === '' ? null : false) };
    });
}
