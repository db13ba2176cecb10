import { packRecords } from '../../store/records/imports.ts';
import { type StudyRecord, type TweetRecord, tweetsIn } from '../../store/records/types.ts';
import { type AnalysisRow, analysisRow } from '../../store/text/analysis.ts';
import { analyseText } from '../../text/analyse.ts';
import type { LexiconAdditions } from '../../text/vader/lexicon.ts';
import { type JsonBatch, readJsonBatch } from '../json/read.ts';

/** A stretch of input: records, or a file's JSON that is yet to be read. */
export type RawBatch = StudyRecord[] | JsonBatch;

/** A raw batch with all the work done that needs no study. */
export interface Batch {
  records: StudyRecord[];
  packed: Uint8Array;
  /** In the order of `tweetsIn`. */
  analyses: (AnalysisRow | null)[];
}

const REMEMBERED_TWEETS = 50_000;

export const recordsOf = (raw: RawBatch): StudyRecord[] => (Array.isArray(raw) ? raw : readJsonBatch(raw));

/** Prepares the raw batches of one import. A much-retweeted text is analysed once; the writer fills any gap. */
export class Preparer {
  /** How many it has analysed. */
  texts = 0;
  readonly #lexicon: LexiconAdditions;
  readonly #analysed = new Map<string, number>();

  constructor(lexicon: LexiconAdditions) {
    this.#lexicon = lexicon;
  }

  /** `json` is that of the records, for a caller that has it or needs it. */
  prepare(raw: RawBatch, knownJson?: string): Batch & { json: string } {
    const records = recordsOf(raw);
    const json = knownJson ?? JSON.stringify(records);
    if (this.#analysed.size > REMEMBERED_TWEETS) this.#analysed.clear();
    return {
      records,
      json,
      packed: packRecords(json),
      analyses: tweetsIn(records).map((tweet) => this.#analyse(tweet)),
    };
  }

  #analyse({ id, text, lang }: TweetRecord): AnalysisRow | null {
    if (text === undefined || this.#analysed.get(id) === text.length) return null;
    this.#analysed.set(id, text.length);
    this.texts++;
    return analysisRow(analyseText(text, lang, this.#lexicon, true));
  }
}
