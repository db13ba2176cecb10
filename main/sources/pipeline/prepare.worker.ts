import type { StudyRecord } from '../../store/records/types.ts';
import { analyseText } from '../../text/analyse.ts';
import type { LexiconAdditions } from '../../text/vader/lexicon.ts';
import type { JsonBatch } from '../json/read.ts';
import { Preparer } from './prepare.ts';

/** Records and analyses travel as JSON, which crosses between threads much faster than objects do. */
export interface Order {
  raw: JsonBatch | string;
  lexicon: LexiconAdditions;
}

export interface Answer {
  /** Left out where the order had them. */
  records?: string;
  packed: Uint8Array;
  analyses: string;
}

// The word lists load while the import is still looking at its files.
analyseText('Word lists');

let preparer: Preparer | undefined;

export default function prepare({ raw, lexicon }: Order): Answer {
  preparer ??= new Preparer(lexicon);
  const hasRecords = typeof raw === 'string';
  const { json, packed, analyses } = hasRecords
    ? preparer.prepare(JSON.parse(raw) as StudyRecord[], raw)
    : preparer.prepare(raw);
  return { records: hasRecords ? undefined : json, packed, analyses: JSON.stringify(analyses) };
}
