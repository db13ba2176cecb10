// How a reader's AP varies with the tweets that happened to be posted. In each draw a tweet counts a Poisson(1)
// number of times, tied with itself, and the same number of times on every reader's list.
import { randomPoisson } from 'd3-random';
import { Random } from '../common/random.ts';
import { comparable, levelOf } from './ranking.ts';

export const DRAWS = 200;

/** Weights are bytes, added four draws at a time. A byte holds the sum of this many of the largest. */
const [LARGEST_WEIGHT, ADDED_AT_ONCE, WORDS] = [10, 25, DRAWS / 4];

/** Reader r's events are `start[r]` up to `start[r + 1]`, and `tweet` numbers their tweets from zero. */
export interface RankedLists {
  start: Uint32Array;
  tweet: Uint32Array;
  retweeted: Uint8Array;
}

/** Where an event stands, against the highest score of a retweet that is not above its own. */
const [ABOVE, TIED, RETWEET, PLACES] = [0, 1, 2, 3];

export class TweetDraws {
  readonly #lists: RankedLists;
  /**
   * A tweet's weights are a stretch of one pool, from a word of its own. No two tweets share a weight within a
   * draw, and the pool stays in the processor's cache where a table of tweets by draws would not.
   */
  readonly #pool: Uint8Array;
  readonly #poolWords: Int32Array;
  readonly #firstWord: Uint32Array;
  /** 1 + 1/2 + … + 1/n. */
  readonly #harmonic: Float64Array;
  /** By event: the next that stands in the same place, or −1. */
  readonly #next: Int32Array;
  readonly #pendingWords = new Int32Array(WORDS);
  readonly #pending = new Uint8Array(this.#pendingWords.buffer);
  /** By draw: the weight passed so far down a list, of other tweets and of retweets, and that of the current tie. */
  readonly #weights = Array.from({ length: 4 }, () => new Int32Array(DRAWS));
  readonly #precisions = new Float64Array(DRAWS);

  /** The same lists always get the same draws, so results of different runs can be paired. */
  constructor(lists: RankedLists, tweets: number) {
    const random = new Random(1);
    const poisson = randomPoisson.source(() => random.float())(1);
    this.#lists = lists;
    this.#pool = new Uint8Array(4 * tweets + DRAWS).map(() => Math.min(poisson(), LARGEST_WEIGHT));
    this.#poolWords = new Int32Array(this.#pool.buffer);
    this.#firstWord = random.shuffle(new Uint32Array(tweets).map((_, tweet) => tweet));
    this.#next = new Int32Array(lists.tweet.length);
    const longest = lists.start.reduce(
      (most, at, reader) => Math.max(most, at - (lists.start[reader - 1] ?? 0)),
      0,
    );
    this.#harmonic = new Float64Array(LARGEST_WEIGHT * longest + 1);
    for (let n = 1; n < this.#harmonic.length; n++) this.#harmonic[n] = this.#harmonic[n - 1] + 1 / n;
  }

  /** By draw. */
  weightsOf(tweet: number): Uint8Array {
    return this.#pool.subarray(4 * this.#firstWord[tweet], 4 * this.#firstWord[tweet] + DRAWS);
  }

  /** A reader's AP in each draw, as the mean over the seeds' scores; NaN in a draw that leaves them no retweet. */
  averagePrecisions(reader: number, seeds: Float32Array[]): Float64Array {
    this.#precisions.fill(0);
    for (const scores of seeds) this.#descend(this.#sortIntoPlaces(reader, scores));
    const retweets = this.#weights[1];
    return this.#precisions.map((sum, draw) => sum / (retweets[draw] * seeds.length));
  }

  /** The first event of each place, from the lowest score of a retweet up. Events below that cannot affect AP. */
  #sortIntoPlaces(reader: number, scores: Float32Array): Int32Array {
    const { start, retweeted } = this.#lists;
    const [from, to] = [start[reader], start[reader + 1]];
    const distinct = new Set<number>();
    for (let event = from; event < to; event++) if (retweeted[event]) distinct.add(comparable(scores[event]));
    const levels = Float64Array.from(distinct).sort();
    const firsts = new Int32Array(PLACES * levels.length).fill(-1);
    for (let event = from; event < to; event++) {
      const score = comparable(scores[event]);
      if (score < levels[0]) continue;
      const level = levelOf(levels, score);
      const place = PLACES * level + (retweeted[event] ? RETWEET : score === levels[level] ? TIED : ABOVE);
      this.#next[event] = firsts[place];
      firsts[place] = event;
    }
    return firsts;
  }

  #addWeights(totals: Int32Array, first: number): void {
    const [pool, words, bytes] = [this.#poolWords, this.#pendingWords, this.#pending];
    for (let event = first; event >= 0;) {
      for (let added = 0; added < ADDED_AT_ONCE && event >= 0; added++, event = this.#next[event]) {
        const from = this.#firstWord[this.#lists.tweet[event]];
        for (let word = 0; word < WORDS; word++) words[word] += pool[from + word];
      }
      for (let draw = 0; draw < DRAWS; draw++) totals[draw] += bytes[draw];
      words.fill(0);
    }
  }

  /** Adds each tie's expected sum of precisions, which is that of `ranking.ts` in closed form. */
  #descend(firsts: Int32Array): void {
    const [harmonic, precisions, pool] = [this.#harmonic, this.#precisions, this.#pool];
    const [others, retweets, tiedOthers, tiedRetweets] = this.#weights;
    others.fill(0);
    retweets.fill(0);
    for (let place = firsts.length - PLACES; place >= 0; place -= PLACES) {
      const retweet = firsts[place + RETWEET];
      this.#addWeights(others, firsts[place + ABOVE]);
      // Nearly every retweet has a score of its own, and then needs no division.
      if (firsts[place + TIED] < 0 && this.#next[retweet] < 0) {
        const from = 4 * this.#firstWord[this.#lists.tweet[retweet]];
        for (let draw = 0; draw < DRAWS; draw++) {
          const weight = pool[from + draw];
          const above = others[draw] + retweets[draw];
          precisions[draw] += weight - others[draw] * (harmonic[above + weight] - harmonic[above]);
          retweets[draw] += weight;
        }
        continue;
      }
      this.#addWeights(tiedOthers.fill(0), firsts[place + TIED]);
      this.#addWeights(tiedRetweets.fill(0), retweet);
      for (let draw = 0; draw < DRAWS; draw++) {
        const size = tiedOthers[draw] + tiedRetweets[draw];
        const above = others[draw] + retweets[draw];
        const share = size > 1 ? (tiedRetweets[draw] - 1) / (size - 1) : 0;
        const rest = (retweets[draw] + 1 - share * (above + 1)) * (harmonic[above + size] - harmonic[above]);
        precisions[draw] += (tiedRetweets[draw] * (share * size + rest)) / (size || 1);
        others[draw] += tiedOthers[draw];
        retweets[draw] += tiedRetweets[draw];
      }
    }
  }
}
