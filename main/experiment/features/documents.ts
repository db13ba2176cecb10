import { type Task, unwatched } from '../../common/task.ts';
import { allRows } from '../../learn/dataset.ts';
import { type ImageFeatures, KINDS, readImageFeatures } from '../../store/images/features.ts';
import { type Profile, readProfile, readTweetFacts, type TweetFacts } from '../../store/runs/tweet-facts.ts';
import type { Study } from '../../store/study.ts';
import { SWITCHABLE_GROUPS, type SwitchableGroup } from '../factors.ts';
import { rearranged, type TermRows, TermRowsBuilder } from './terms.ts';

/** The raw material of the paper's features, a row for each tweet. Nothing in it has been learnt. */
export type Documents = Record<Exclude<SwitchableGroup, 'attributes'> | 'tweetId', TermRows>;

const COUNTS = ['verified', 'tweets', 'listed', 'followees', 'followers'];
const TOKENS = ['words', 'hashtags', 'sentimentWords'] as const;
const SHARES = ['positive', 'negative', 'neutral'] as const;
const TWEETS_A_QUERY = 4096;

function mapGroups<Value>(make: (group: keyof Documents) => Value): Record<keyof Documents, Value> {
  const entries = [...SWITCHABLE_GROUPS.filter((group) => group !== 'attributes'), 'tweetId' as const].map(
    (group) => [group, make(group)],
  );
  return Object.fromEntries(entries) as Record<keyof Documents, Value>;
}

/** Collects documents in order, a batch of tweets at a time. */
export class DocumentsBuilder {
  readonly #study: Study;
  readonly #groups = mapGroups(() => new TermRowsBuilder());
  readonly #profiles: Map<number, Profile | undefined>;
  /** By account key: its number among the publishers, then the number and value of each count that it has. */
  readonly #publishers = new Map<number | null, number[]>([[null, []]]);

  constructor(study: Study) {
    this.#study = study;
    this.#profiles = study.cached('profiles', () => new Map<number, Profile | undefined>());
  }

  add(facts: TweetFacts, images: (ImageFeatures | undefined)[] = []): this {
    const groups = this.#groups;
    for (const id of facts.ids) {
      if (id !== null) groups.tweetId.addNew(id);
      groups.tweetId.endRow();
    }
    for (const publisher of facts.publishers) this.#addPublisher(publisher);
    for (const group of TOKENS) groups[group].addLines(facts[group]);
    const shares = SHARES.map((share) => facts[share]);
    for (let row = 0; row < facts.ids.length; row++) {
      for (let share = 0; share < SHARES.length; share++) {
        const thousandths = shares[share][row];
        if (thousandths) groups.polarity.add(SHARES[share], thousandths / 1000);
      }
      groups.polarity.endRow();
    }
    for (const kind of KINDS) {
      const builder = groups[kind];
      for (let row = 0; row < facts.ids.length; row++) {
        images[row]?.[kind].forEach(({ label, score }) => builder.add(label, score));
        builder.endRow();
      }
    }
    return this;
  }

  #addPublisher(key: number | null): void {
    const { publisherId, counts } = this.#groups;
    const terms = this.#publishers.get(key) ?? this.#numberPublisher(key as number);
    if (terms.length > 0) publisherId.addNumber(terms[0]);
    for (let at = 1; at < terms.length; at += 2) counts.addNumber(terms[at], terms[at + 1]);
    publisherId.endRow();
    counts.endRow();
  }

  #numberPublisher(key: number): number[] {
    const { publisherId, counts } = this.#groups;
    if (!this.#profiles.has(key)) this.#profiles.set(key, readProfile(this.#study, key));
    const [id, ...values] = this.#profiles.get(key) ?? [];
    const terms = id === undefined ? [] : [publisherId.numberOf(id)];
    values.forEach((count, index) => count !== null && terms.push(counts.numberOf(COUNTS[index]), count));
    this.#publishers.set(key, terms);
    return terms;
  }

  finish(): Documents {
    return mapGroups((group) => this.#groups[group].finish());
  }
}

export function readDocuments(study: Study, keys: Int32Array, task: Task = unwatched): Documents {
  const images = study.cached('image features', () => readImageFeatures(study));
  const builder = new DocumentsBuilder(study);
  for (let first = 0; first < keys.length; first += TWEETS_A_QUERY) {
    task.report('Reading the tweets', first, keys.length);
    const batch = keys.subarray(first, first + TWEETS_A_QUERY);
    builder.add(
      readTweetFacts(study, batch),
      images.size > 0 ? Array.from(batch, (key) => images.get(key)) : [],
    );
  }
  return builder.finish();
}

/** Some rows of documents that are of stored tweets, so that row r has the r-th id. */
export function documentsAt(documents: Documents, rows: Uint32Array): Documents {
  const { tweetId } = documents;
  return mapGroups((group) =>
    group === 'tweetId'
      ? { ...rearranged(tweetId, allRows(rows.length)), terms: Array.from(rows, (row) => tweetId.terms[row]) }
      : { ...documents[group], ...rearranged(documents[group], rows) },
  );
}
