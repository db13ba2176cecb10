import { z } from 'zod';
import type { SparseRows } from '../../learn/dataset.ts';
import { RowsBuilder } from '../../learn/rows-builder.ts';
import { float32s } from '../../learn/saving.ts';
import { documentFrequencies, type TermRows } from './terms.ts';

/** What training taught about one group. Feature f is `names[f]`, with the value (raw − offset[f]) × scale[f]. */
export const encoding = z.object({
  /** `tfIdf` rows are then scaled to unit length, and `range` values are clipped to [0, 1]. `standard` ones are z-scores, whose long tails asinh draws in. */
  weighting: z.enum(['plain', 'tfIdf', 'range', 'standard']),
  /** What then multiplies a `standard` value. */
  weight: z.number().optional(),
  names: z.array(z.string()),
  offset: float32s,
  scale: float32s,
});
export type Encoding = z.infer<typeof encoding>;

/** By term: its feature, or -1 where the encoding lacks it. */
type Numbering = Int32Array;

const LEAST_DOCUMENTS = { plain: 1, range: 1, standard: 1, tfIdf: 2 };

/**
 * Learns from the rows `training` alone. Features are numbered as those rows bring them, so no other row can
 * change a number. TF-IDF has smoothed idf, as in scikit-learn. A `standard` term shares unit length with
 * its `fellows`.
 */
export function learnEncoding(
  raw: TermRows,
  training: Uint32Array,
  weighting: Encoding['weighting'],
  fellows = raw.terms.length,
): { encoding: Encoding; numbering: Numbering } {
  const frequencies = documentFrequencies(raw, training);
  const numbering = new Int32Array(raw.terms.length).fill(-1);
  const [known, least, most, sums, squares]: number[][] = [[], [], [], [], []];
  for (const row of training) {
    for (let entry = raw.starts[row]; entry < raw.starts[row + 1]; entry++) {
      const term = raw.features[entry];
      if (frequencies[term] < LEAST_DOCUMENTS[weighting]) continue;
      if (numbering[term] < 0) numbering[term] = known.push(term) - 1;
      if (weighting !== 'range' && weighting !== 'standard') continue;
      const feature = numbering[term];
      sums[feature] = (sums[feature] ?? 0) + raw.values[entry];
      squares[feature] = (squares[feature] ?? 0) + raw.values[entry] ** 2;
      least[feature] = Math.min(least[feature] ?? Infinity, raw.values[entry]);
      most[feature] = Math.max(most[feature] ?? -Infinity, raw.values[entry]);
    }
  }
  const offset = new Float32Array(known.length);
  const scale = new Float32Array(known.length).fill(1);
  known.forEach((term, feature) => {
    if (weighting === 'tfIdf') scale[feature] = 1 + Math.log((1 + training.length) / (1 + frequencies[term]));
    if (weighting === 'standard') {
      const mean = (offset[feature] = sums[feature] / frequencies[term]);
      const variance = squares[feature] / frequencies[term] - mean ** 2;
      scale[feature] = most[feature] > least[feature] && variance > 0 ? 1 / Math.sqrt(variance) : 0;
    }
    if (weighting !== 'range') return;
    offset[feature] = least[feature];
    scale[feature] = most[feature] > least[feature] ? 1 / (most[feature] - least[feature]) : 0;
  });
  const weight = weighting === 'standard' ? 1 / Math.sqrt(fellows) : undefined;
  return {
    encoding: { weighting, weight, names: known.map((term) => raw.terms[term]), offset, scale },
    numbering,
  };
}

const lookUps = new WeakMap<Encoding, Map<string, number>>();

/** The feature of a name, or -1. */
export function featureOf(known: Encoding, name: string): number {
  let lookUp = lookUps.get(known);
  if (!lookUp) {
    lookUps.set(known, (lookUp = new Map<string, number>()));
    for (let feature = 0; feature < known.names.length; feature++) lookUp.set(known.names[feature], feature);
  }
  return lookUp.get(name) ?? -1;
}

/** Weights raw rows. Unknown terms are dropped, and so are zeros, which add nothing to a score. */
export function encode(
  raw: TermRows,
  known: Encoding,
  numbering: Numbering = new Int32Array(raw.terms.map((term) => featureOf(known, term))),
): SparseRows {
  const { weighting, weight = 1, offset, scale } = known;
  const { starts, features, values } = raw;
  const rows = starts.length - 1;
  const builder = new RowsBuilder({ rows, entries: starts[rows] });
  const [isTfIdf, isStandard] = [weighting === 'tfIdf', weighting === 'standard'];
  const most = weighting === 'range' ? 1 : Infinity;
  const scaled: number[] = [];
  for (let row = 0; row < rows; row++) {
    const from = starts[row];
    const count = starts[row + 1] - from;
    let squares = 0;
    for (let at = 0; at < count; at++) {
      const feature = numbering[features[from + at]];
      const value = feature < 0 ? 0 : (values[from + at] - offset[feature]) * scale[feature];
      scaled[at] = value;
      squares += value * value;
    }
    const length = isTfIdf ? Math.sqrt(squares) : 1;
    for (let at = 0; at < count; at++) {
      const value = scaled[at] / length;
      if (isStandard ? value === 0 : !(value > 0)) continue;
      builder.add(
        numbering[features[from + at]],
        isStandard ? weight * Math.asinh(value) : value < most ? value : most,
      );
    }
    builder.endRow();
  }
  return builder.finish();
}
