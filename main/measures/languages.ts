import { UNTOLD } from '../../resources/languages.ts';
import { UserError } from '../common/errors.ts';
import type { Task } from '../common/task.ts';
import { findAccount } from '../store/accounts/find.ts';
import type { Study } from '../store/study.ts';
import { markedTexts, saveAnalysis } from '../store/text/analysis.ts';
import {
  accountLanguages,
  languageFacts,
  type LanguageRule,
  languagesStamp,
  markSettled,
  readRule,
  undetectedTweets,
  writeAccountLanguage,
  writeRule,
} from '../store/text/languages.ts';
import { readLexicon } from '../store/text/lexicon.ts';
import { analyseText } from '../text/analyse.ts';
import { ENGLISH, languageOfMark, TOO_SHORT } from '../text/language.ts';
import { analyseAgain } from './analyse-again.ts';

const TWEETS_IN_WRITE = 1000;

/**
 * Analyses each tweet whose own language is not known yet, as an import would: after an upgrade that is all of them.
 * It is done between writes, so that loading the detector holds no lock, and again if others have written meanwhile.
 */
function detect(study: Study, task: Task): void {
  const keys = undetectedTweets(study);
  for (let done = 0; done < keys.length; done += TWEETS_IN_WRITE) {
    task.report('Telling languages apart', done, keys.length);
    const analyse = () => {
      const lexicon = readLexicon(study);
      const texts = markedTexts(study, keys.subarray(done, done + TWEETS_IN_WRITE));
      return texts.map(([key, text, mark]) => [key, analyseText(text, mark, lexicon, true)] as const);
    };
    const revision = study.revisions().data;
    const ready = analyse();
    study.write('data', () => {
      for (const [key, analysis] of study.revisions().data === revision ? ready : analyse())
        saveAnalysis(study, key, analysis);
    });
  }
}

type Tally = Map<string, number>;

const addTo = (tally: Tally, language: string): Tally => tally.set(language, (tally.get(language) ?? 0) + 1);

/** A tie goes to the code that comes first, so that the order of imports makes no difference. */
function commonest(tally: Tally): string | undefined {
  return [...tally].sort(([one, many], [other, more]) => more - many || (one < other ? -1 : 1)).at(0)?.[0];
}

/** Each tweet that was analysed as another language than it should be, with the right one. */
function misread(study: Study): Map<number, string> {
  const rule = readRule(study);
  const { keys, own, publishers, analysedAs, marks } = languageFacts(study, rule.of === 'unmarked');
  const corrected = new Map(accountLanguages(study).map(({ key, language }) => [key, language]));
  const ofStudy: Tally = new Map();
  const ofPublisher = new Map<number, Tally>();
  const told = keys.map((key, row) => {
    const publisher = publishers[key];
    const language =
      corrected.get(publisher) ??
      (rule.of === 'none' ? (own[row] ?? TOO_SHORT) : (languageOfMark(marks?.get(key)) ?? rule.language));
    if (language !== TOO_SHORT && language !== UNTOLD) {
      addTo(ofStudy, language);
      if (publisher)
        ofPublisher.set(publisher, addTo(ofPublisher.get(publisher) ?? new Map<string, number>(), language));
    }
    return language;
  });
  const usualInStudy = commonest(ofStudy) ?? ENGLISH;
  const usualOf = new Map([...ofPublisher].map(([publisher, tally]) => [publisher, commonest(tally)]));
  const changes = new Map<number, string>();
  keys.forEach((key, row) => {
    let language = told[row];
    const usual = usualOf.get(publishers[key]) ?? usualInStudy;
    if (language === TOO_SHORT || (language === UNTOLD && usual !== ENGLISH)) language = usual;
    if (language !== (analysedAs.has(key) ? analysedAs.get(key) : ENGLISH)) changes.set(key, language);
  });
  return changes;
}

/**
 * Gives every tweet its language, which for a short one depends on all the others, and analyses it as that.
 * It can be stopped anywhere, and run again. Tells how many tweets it analysed again.
 */
export function settleLanguages(study: Study, task: Task): number {
  const stamp = languagesStamp(study);
  detect(study, task);
  const changes = misread(study);
  analyseAgain(study, changes, (done) =>
    task.report('Analysing tweets in their language', done, changes.size),
  );
  study.write('data', () => markSettled(study, stamp));
  return changes.size;
}

function typedLanguage(typed: string): string {
  const language = languageOfMark(typed);
  if (language) return language;
  throw new UserError(
    `"${typed}" is no language that Undertone knows. Give a code such as de, or a name such as German.`,
  );
}

interface Corrections {
  rule?: LanguageRule;
  /** Accounts by handle or id. A null language takes a correction back. */
  accounts: { account: string; language: string | null }[];
}

export function correctLanguages(study: Study, task: Task, { rule, accounts }: Corrections): number {
  study.write('data', () => {
    if (rule)
      writeRule(study, rule.of === 'none' ? rule : { ...rule, language: typedLanguage(rule.language) });
    for (const { account, language } of accounts)
      writeAccountLanguage(
        study,
        findAccount(study, account).key,
        language === null ? null : typedLanguage(language),
      );
  });
  return settleLanguages(study, task);
}
