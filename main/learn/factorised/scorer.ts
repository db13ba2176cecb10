import { bucketsOf } from '../buckets.ts';
import { type Dataset, rowsOf } from '../dataset.ts';
import { toBytes } from '../saving.ts';
import type { EventFeatures, Explanation, Scorer, TweetScorer } from '../scorer.ts';
import { explainEvent } from './explain.ts';
import type { FactorisedSettings } from './layout.ts';
import { inBatches } from './packing.ts';
import { tabulateTweets } from './tweet-table.ts';
import type { Weights } from './weights.ts';

/** FFM, FM or the extended model, which differ only in their layout. */
export class FactorisedScorer implements Scorer {
  readonly settings: FactorisedSettings;
  protected readonly weights: Weights;

  constructor(weights: Weights) {
    this.settings = weights.settings;
    this.weights = weights;
  }

  score(data: Dataset, events: Uint32Array): Float32Array {
    const { kernel, plan } = this.weights;
    const scores = new Float32Array(events.length);
    // In order of tweet, each is packed once and its weights are still in the cache for its next reader.
    const order = bucketsOf(rowsOf(data.events, 'tweet', events), data.tweetCount).members;
    const ordered = order.map((place) => events[place]);
    inBatches(this.weights, data, ordered, (rows, first, count) => {
      const output = kernel.allocate(4 * count);
      kernel.run.scoreRows(plan.address, rows, count, output);
      const found = kernel.floatsAt(output, count);
      for (let index = 0; index < count; index++) scores[order[first + index]] = found[index];
    });
    return scores;
  }

  prepareTweets(data: Dataset, eventFeatures?: EventFeatures): TweetScorer {
    return tabulateTweets(this.weights, data, eventFeatures);
  }

  explain(data: Dataset, event: number): Explanation {
    return explainEvent(this.weights, data, event);
  }

  save(without?: string): Uint8Array {
    return toBytes({ settings: this.settings, state: this.weights.save(without) });
  }
}
