import { writeInSteps } from '../in-slices.ts';
import { refuseRemovedSince } from '../removal/pending.ts';
import type { Study } from '../study.ts';
import type { Topic } from '../topics.ts';

const PART_BYTES = 4 * 2 ** 20;
/** Weights are large. Besides the model in use, only the two saved last stay, which an audit can compare. */
const LATEST_SAVED = 2;

/** `head` says how tweets become the model's features. */
export interface ModelBytes {
  head: Uint8Array;
  weights: Uint8Array;
}

/** For how many seeds the study has the weights of a model, which goes by the digest of its first seed's fit. */
export function savedSeeds(study: Study, fit: string): number {
  return study.sql<number>('SELECT seeds FROM run_models WHERE fit = ?').pluck().get(fit) ?? 0;
}

/** The model stops counting at once, and its weights go in short writes. */
export function dropModel(study: Study, fit: string): void {
  study.write('runs', () => study.sql('DELETE FROM run_models WHERE fit = ?').run(fit));
  const remove = study.sql('DELETE FROM run_model_parts WHERE fit = ? LIMIT 1');
  writeInSteps(study, () => remove.run(fit).changes > 0, { topic: [] });
}

/** Those that a crash has left in part are among them. */
export const storedModels = (study: Study): string[] =>
  study.sql<string>('SELECT fit FROM run_models UNION SELECT fit FROM run_model_parts').pluck().all();

/** `readAt` is the revision of the data that the model was made from. */
export function saveModel(
  study: Study,
  fit: string,
  model: ModelBytes & { seeds: number; readAt: number },
  inUse: string,
): void {
  const select =
    'SELECT fit FROM run_models WHERE fit NOT IN (?, ?) ORDER BY saved_at DESC LIMIT -1 OFFSET ?';
  const older = study.sql<string>(select).pluck();
  for (const old of [fit, ...older.all(fit, inUse, LATEST_SAVED - 1)]) dropModel(study, old);
  const write = (topics: Topic[], change: () => void): void =>
    study.write(topics, () => {
      refuseRemovedSince(study, model.readAt);
      change();
    });
  let parts = 0;
  for (const bytes of [model.head, model.weights]) {
    for (let from = 0; from < bytes.length; from += PART_BYTES) {
      const insert = study.sql('INSERT OR REPLACE INTO run_model_parts VALUES (?, ?, ?)');
      write([], () => insert.run(fit, parts++, bytes.subarray(from, from + PART_BYTES)));
    }
  }
  const insert = study.sql('INSERT OR REPLACE INTO run_models VALUES (?, ?, ?, ?)');
  write(['runs'], () => insert.run(fit, model.head.length, Date.now(), model.seeds));
}

export function readModel(study: Study, fit: string): ModelBytes | undefined {
  return study.snapshot(() => {
    const headLength = study.sql<number>('SELECT head_length FROM run_models WHERE fit = ?').pluck().get(fit);
    if (headLength === undefined) return undefined;
    const select = study.sql<Uint8Array>('SELECT bytes FROM run_model_parts WHERE fit = ? ORDER BY part');
    const bytes = Buffer.concat(select.pluck().all(fit));
    return { head: bytes.subarray(0, headLength), weights: bytes.subarray(headLength) };
  });
}
