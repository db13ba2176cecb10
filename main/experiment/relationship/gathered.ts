import type { SparseRows } from '../../learn/dataset.ts';
import { rearranged } from '../features/terms.ts';
import { mapKinds, type NumberedPosts } from './posts.ts';

/** Some tweets laid side by side, to be measured for one reader at a time. */
export interface Gathered {
  things: NumberedPosts;
  /** By tweet: the length of its words' idf vector. */
  lengths: Float64Array;
}

export function gathered(posts: NumberedPosts, tweets: Uint32Array, idf: Float32Array): Gathered {
  const things = mapKinds((kind) => rearranged(posts[kind], tweets));
  const { starts, features } = things.words;
  const lengths = new Float64Array(tweets.length);
  for (let row = 0, entry = 0; row < lengths.length; row++) {
    let squares = 0;
    for (const end = starts[row + 1]; entry < end; entry++)
      squares += idf[features[entry]] * idf[features[entry]];
    lengths[row] = Math.sqrt(squares);
  }
  return { things, lengths };
}

/** Gives each tweet the best score among its things, or among those that it addresses in this `way`. */
export function takeBest(
  { starts, features, values }: SparseRows,
  scores: Float32Array,
  output: Float32Array,
  way = 0,
): void {
  // Scores are never negative, so their bits order as whole numbers, whose maximum needs no branch.
  const [bits, best] = [scores, output].map(
    (floats) => new Int32Array(floats.buffer, floats.byteOffset, floats.length),
  );
  for (let row = 0, entry = 0; row < best.length; row++) {
    let most = 0;
    for (const end = starts[row + 1]; entry < end; entry++) {
      if (way !== 0 && !(values[entry] & way)) continue;
      const gain = (bits[features[entry]] - most) | 0;
      most = (most + (gain & ~(gain >> 31))) | 0;
    }
    best[row] = most;
  }
}

/** Gives 1 to each tweet that has an account, other than the reader's own, at the reader's level. */
export function takeShared(
  { starts, features }: SparseRows,
  levels: Uint32Array,
  reader: number,
  output: Float32Array,
): void {
  const level = reader < 0 ? 0 : levels[reader];
  output.fill(0);
  if (level === 0) return;
  for (let row = 0, entry = 0; row < output.length; row++) {
    let isShared = 0;
    for (const end = starts[row + 1]; entry < end; entry++)
      isShared |= Number(levels[features[entry]] === level) & Number(features[entry] !== reader);
    output[row] = isShared;
  }
}

/** Gives each tweet the cosine between its words and a reader's. */
export function takeCosine(
  { things, lengths }: Gathered,
  scores: Float32Array,
  idf: Float32Array,
  output: Float32Array,
): void {
  const { starts, features } = things.words;
  for (let row = 0, entry = 0; row < lengths.length; row++) {
    let product = 0;
    for (const end = starts[row + 1]; entry < end; entry++)
      product += idf[features[entry]] * scores[features[entry]];
    output[row] = product && product / lengths[row];
  }
}
