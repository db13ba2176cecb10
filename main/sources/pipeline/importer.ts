import { isDeepStrictEqual } from 'node:util';
import type { Task } from '../../common/task.ts';
import { writeInSlices } from '../../store/in-slices.ts';
import {
  addImport,
  findImport,
  finishImport,
  type ImportEntry,
  logBatch,
  packRecords,
  type Resumption,
} from '../../store/records/imports.ts';
import { emptyTally, type Tally } from '../../store/records/tally.ts';
import { tweetsIn } from '../../store/records/types.ts';
import { RecordWriter } from '../../store/records/writer.ts';
import { admit } from '../../store/removal/admit.ts';
import type { Study } from '../../store/study.ts';
import { type AnalysisRow, saveAnalysis } from '../../store/text/analysis.ts';
import { readLexicon } from '../../store/text/lexicon.ts';
import { analyseText } from '../../text/analyse.ts';
import type { LexiconAdditions } from '../../text/vader/lexicon.ts';
import type { Batch } from './prepare.ts';
import { settle } from './settle.ts';

export interface Origin {
  /** What the list of imports calls it. */
  source: string;
  /** Names the exact input, so that the same again continues an unfinished import and repeats a finished one. */
  fingerprint?: string;
  resume?: Resumption;
}

/** The one writer of an import. Nothing is stored, not even its entry in the list, until the first batch. */
export class Importer {
  readonly lexicon: LexiconAdditions;
  /** How many batches an earlier, unfinished attempt has stored. */
  readonly resumesAt: number;
  readonly #study: Study;
  readonly #origin: Origin;
  readonly #writer: RecordWriter;
  /** Set when the study holds this very input already: its records are then only counted. */
  readonly #repeat: Tally | undefined;
  #entry: ImportEntry | undefined;
  #currentLexicon: LexiconAdditions | undefined;
  #ready = new Map<string, { text?: string; lang?: string; analysis: AnalysisRow }>();

  constructor(study: Study, origin: Origin) {
    this.#study = study;
    this.#origin = origin;
    this.lexicon = readLexicon(study);
    this.#entry = origin.fingerprint === undefined ? undefined : findImport(study, origin.fingerprint);
    this.#repeat = this.#entry?.state === 'finished' ? emptyTally() : undefined;
    this.resumesAt = this.#entry?.state === 'unfinished' ? this.#entry.batches : 0;
    this.#writer = new RecordWriter(study, (key, { id, text, lang }) => {
      const ready = this.#ready.get(id);
      const fits = ready?.text === text && (ready.lang ?? null) === lang;
      saveAnalysis(study, key, fits ? ready.analysis : analyseText(text, lang, this.#currentLexicon));
    });
  }

  /** Stores each batch whole, in short transactions or as part of the caller's. */
  write(batches: Batch[]): void {
    writeInSlices(this.#study, batches, (batch) => this.#write(batch), {
      topic: this.#repeat ? [] : 'data',
      between: () => (this.#currentLexicon = undefined),
    });
  }

  #write({ records, analyses, packed }: Batch): void {
    const study = this.#study;
    const { source, fingerprint, resume } = this.#origin;
    // The user may change the lexicon meanwhile, and batches are prepared with the one that the import began with.
    if (!this.#currentLexicon) {
      const stored = readLexicon(study);
      this.#currentLexicon = isDeepStrictEqual(stored, this.lexicon) ? this.lexicon : stored;
    }
    this.#ready = new Map();
    tweetsIn(records).forEach(({ id, text, lang }, index) => {
      const analysis = analyses[index];
      if (analysis && this.#currentLexicon === this.lexicon) this.#ready.set(id, { text, lang, analysis });
    });
    const entry = (this.#entry ??= addImport(study, source, fingerprint, resume));
    const admitted = admit(study, records);
    this.#writer.write(admitted, this.#repeat ?? entry.tally);
    if (!this.#repeat)
      logBatch(study, entry, admitted === records ? packed : packRecords(JSON.stringify(admitted)));
  }

  finish(task: Task): Tally {
    const entry = this.#entry;
    if (!entry || this.#repeat) return this.#repeat ?? emptyTally();
    const collapsed = Math.min(settle(this.#study, task).duplicateRetweets, entry.tally.retweets);
    entry.tally.retweets -= collapsed;
    entry.tally.duplicates += collapsed;
    this.#study.write('data', () => finishImport(this.#study, entry));
    return entry.tally;
  }
}
