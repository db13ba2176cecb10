import { writeInSlices } from '../store/in-slices.ts';
import type { Study } from '../store/study.ts';
import { analysedText, saveAnalysis } from '../store/text/analysis.ts';
import { readLexicon } from '../store/text/lexicon.ts';
import { analyseAs } from '../text/analyse.ts';
import type { LexiconAdditions } from '../text/vader/lexicon.ts';

/**
 * Analyses tweets as they now are, in short writes, each as the language given or else the one that it has.
 * `between` is told how many are done.
 */
export function analyseAgain(
  study: Study,
  tweets: Map<number, string | undefined>,
  between?: (done: number) => void,
): void {
  let lexicon: LexiconAdditions | undefined;
  let done = 0;
  // Word lists take a moment to load, which must hold no lock.
  for (const language of new Set(tweets.values()))
    if (language) analyseAs('word', language, readLexicon(study));
  const analyse = ([key, given]: [number, string | undefined]): void => {
    done++;
    const held = analysedText(study, key);
    const language = given ?? held?.language;
    if (!held || !language) return;
    lexicon ??= readLexicon(study);
    saveAnalysis(study, key, { ...analyseAs(held.text, language, lexicon), ownLanguage: held.ownLanguage });
  };
  writeInSlices(study, tweets, analyse, {
    between() {
      // The user may change it between two writes.
      lexicon = undefined;
      between?.(done);
    },
  });
}
