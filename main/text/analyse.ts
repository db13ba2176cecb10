import { UNTOLD } from '../../resources/languages.ts';
import { detectLanguage, ENGLISH, languageOfMark, plainLanguage, TOO_SHORT } from './language.ts';
import { append, type ReadChunk, readChunks } from './read-chunk.ts';
import type { LexiconAdditions } from './vader/lexicon.ts';
import type { Scores } from './vader/scores.ts';
import { readingOf, vaderWith } from './vader/vader.ts';

/** Each list is lower-case tokens in order, repeats included, parted by single spaces. Tags have no # or @. */
interface Tokens {
  words: string;
  hashtags: string;
  mentions: string;
}

/** All that a study keeps about one text. It is plain data, so it can cross between threads. */
export interface TextAnalysis extends Tokens {
  /** The language that it was analysed as. */
  language: string;
  /** What its mark or its words say of its language; null until the detector has been asked. */
  ownLanguage: string | null;
  /** Null in any other language than English. */
  scores: Scores | null;
  /** In words, counting everything between spaces. */
  length: number;
  /** The words, emoticons and emoji that VADER scored, parted by single spaces. */
  sentimentWords: string;
  /** The valence of each in its context, in hundredths. */
  valences: string;
}

function analyse(chunks: ReadChunk[], language: string, additions?: LexiconAdditions): TextAnalysis {
  const vader = language === ENGLISH ? vaderWith(additions) : undefined;
  let [words, hashtags, mentions] = ['', '', ''];
  for (const chunk of chunks) {
    words = append(words, vader ? chunk.englishStems : chunk.stemsIn(language));
    hashtags = append(hashtags, chunk.hashtags);
    mentions = append(mentions, chunk.mentions);
  }
  const reading = vader && readingOf(chunks.map((chunk) => chunk.readBy(vader)));
  return {
    language,
    ownLanguage: null,
    scores: reading?.scores ?? null,
    length: chunks.length,
    words,
    hashtags,
    mentions,
    sentimentWords: reading?.terms.join(' ') ?? '',
    valences: reading?.valences.map((valence) => Math.round(valence * 100)).join(' ') ?? '',
  };
}

/** `text` is the publisher's own words, with HTML entities decoded once. */
export const analyseAs = (text: string, language: string, additions?: LexiconAdditions): TextAnalysis =>
  analyse(readChunks(text), language, additions);

function languageWithoutDetector(chunks: ReadChunk[], mark?: string | null): string | undefined {
  const marked = languageOfMark(mark);
  if (marked) return marked;
  const counts = { spelt: 0, english: 0, otherLetters: 0 };
  for (const chunk of chunks) chunk.countInto(counts);
  return plainLanguage(counts);
}

/**
 * In the language that its mark or its words give, and for now as English where they give none: `settleLanguages`
 * has the last word. The detector takes a moment to load, so a caller that holds the study's lock goes without.
 */
export function analyseText(
  text: string,
  mark?: string | null,
  additions?: LexiconAdditions,
  withDetector = false,
): TextAnalysis {
  const chunks = readChunks(text);
  const own = languageWithoutDetector(chunks, mark) ?? (withDetector ? detectLanguage(chunks) : null);
  const analysis = analyse(
    chunks,
    own === null || own === TOO_SHORT || own === UNTOLD ? ENGLISH : own,
    additions,
  );
  analysis.ownLanguage = own;
  return analysis;
}

/** What a text's words say of its language. It may be `TOO_SHORT` or `UNTOLD`. */
export function ownLanguageOf(text: string): string {
  const chunks = readChunks(text);
  return languageWithoutDetector(chunks) ?? detectLanguage(chunks);
}
