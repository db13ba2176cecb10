import type { Task } from '../../common/task.ts';
import { allRows, type Dataset, type FeatureGroup } from '../../learn/dataset.ts';
import { accountIdsOf } from '../../store/runs/tweet-facts.ts';
import type { Study } from '../../store/study.ts';
import { readLexicon } from '../../store/text/lexicon.ts';
import { vaderWith } from '../../text/vader/vader.ts';
import { tweetVariableOf, variableOf } from '../../variables/index.ts';
import { namingOf } from '../../variables/values.ts';
import type { Variable } from '../../variables/variable.ts';
import { digestOf } from '../digest.ts';
import type { LearntGroup } from '../ranking/head.ts';
import { learnRelationships } from '../relationship/relationships.ts';
import type { Row } from '../runs/plan.ts';
import type { RunSettings } from '../runs/settings.ts';
import { codesBasisOf, type RunInput } from '../runs/shape.ts';
import { asCoded } from './codes.ts';
import { type Documents, documentsAt, readDocuments } from './documents.ts';
import { embeddingRows, learnAxes } from './embedding.ts';
import { encode, type Encoding, learnEncoding } from './encoding.ts';
import {
  EMBEDDING,
  featureGroup,
  groupsOf,
  readerGroup,
  unreadKinds,
  type WantedGroup,
  WEIGHTINGS,
} from './groups.ts';
import { matchedWords, shuffled } from './placebo.ts';
import { type Recipe, recipeOf } from './recipe.ts';
import type { Selection } from './selection.ts';
import type { TermRows } from './terms.ts';
import { eventRows, polarityRows, refuseTellingGaps, tweetRows } from './variables.ts';

export interface RowFeatures {
  data: Dataset;
  /** Covers all that training and scoring read. */
  digest: string;
  /** Whose codes it reads, if any. */
  codesBasis: RunInput['codesBasis'];
  recipe: () => Recipe;
}

/** A group's values before anything is learnt from them, a row for each tweet or event. */
interface Raw extends Pick<LearntGroup, 'side' | 'axes'> {
  rows: TermRows;
  weighting: Encoding['weighting'];
  codesBasis?: 'people' | 'machine';
  /** An empty row is then an unknown value, rather than a tweet with none of some things. */
  hasGaps?: boolean;
}

interface Learnt {
  group: FeatureGroup;
  recipe: LearntGroup;
  digest: string;
  codesBasis: Raw['codesBasis'];
}

/** The features of one selection of events. Each group is learnt once, from the training events alone. */
export class FeatureMaker {
  readonly selection: Selection;
  readonly documents: Documents;
  readonly readerIds: string[];
  readonly digest: string;
  readonly #study: Study;
  readonly #settings: RunSettings;
  readonly #task: Task;
  readonly #trainingTweets: Uint32Array;
  readonly #raws = new Map<string, Raw>();
  readonly #learnt = new Map<string, Learnt>();
  #relationships: (ReturnType<typeof learnRelationships> & { digest: string }) | undefined;

  /** A `wider` maker, which has all of the selection's tweets, spares reading them again. */
  constructor(study: Study, settings: RunSettings, selection: Selection, task: Task, wider?: FeatureMaker) {
    [this.#study, this.#settings, this.#task, this.selection] = [study, settings, task, selection];
    const { tweetKeys, readerKeys, events, train, heldOut } = selection;
    this.documents = wider ? wider.#documentsOf(tweetKeys) : readDocuments(study, tweetKeys, task);
    this.readerIds = accountIdsOf(study, readerKeys);
    const isTraining = new Uint8Array(tweetKeys.length);
    for (const row of train) isTraining[events.tweet[row]] = 1;
    this.#trainingTweets = allRows(tweetKeys.length).filter((tweet) => isTraining[tweet]);
    const ids = [this.readerIds, this.documents.tweetId.terms];
    this.digest = digestOf(...ids, events.reader, events.tweet, events.label, heldOut.label);
  }

  #documentsOf(keys: Int32Array): Documents {
    // Both lists are in id order.
    let row = 0;
    const rows = new Uint32Array(keys).map((key) => (row = this.selection.tweetKeys.indexOf(key, row)));
    return documentsAt(this.documents, rows);
  }

  #trainingRows(side: Raw['side']): Uint32Array {
    return side === 'tweet' ? this.#trainingTweets : this.selection.train;
  }

  #trainingKeys(): Int32Array {
    return Int32Array.from(this.#trainingTweets, (tweet) => this.selection.tweetKeys[tweet]);
  }

  #ofVariable(variable: Variable, isMeasure: boolean): Raw {
    const study = this.#study;
    const { readerKeys, tweetKeys, runTweets, events, train } = this.selection;
    const weighting = variable.kind === 'number' && !isMeasure ? 'standard' : 'plain';
    let raw: Raw;
    if (variable.describes === 'event') {
      const reader = Int32Array.from(events.reader, (number) => readerKeys[number]);
      const tweet = Int32Array.from(events.tweet, (number) => tweetKeys[number]);
      raw = { rows: eventRows(study, variable, reader, tweet), side: 'event', weighting };
    } else {
      const ofTweets = tweetVariableOf(study, variable.id);
      const coded = isMeasure ? undefined : asCoded(study, ofTweets);
      if (coded?.covers(new Set(runTweets)))
        return { rows: coded.codesOf(tweetKeys), side: 'tweet', weighting: 'plain', codesBasis: 'people' };
      if (coded) {
        const heldOut = new Set(runTweets).difference(new Set(this.#trainingKeys()));
        const rows = coded.guesser((tweet) => heldOut.has(tweet), this.#task)(tweetKeys, this.documents);
        return { rows, side: 'tweet', weighting: 'plain', codesBasis: 'machine' };
      }
      const rows = isMeasure
        ? polarityRows(study, variable.id, tweetKeys)
        : tweetRows(study, ofTweets, tweetKeys);
      raw = { rows, side: 'tweet', weighting };
    }
    const { several, none } = namingOf(
      variable.describes === 'account' ? tweetVariableOf(study, variable.id) : variable,
    );
    if (several && none) return raw;
    refuseTellingGaps(
      variable,
      raw.rows,
      raw.side === 'tweet' ? events.tweet.subarray(0, train.length) : train,
      events.label,
    );
    return { ...raw, hasGaps: true };
  }

  #placeboOf(real: WantedGroup): Raw {
    const { seed } = this.#settings;
    const raw = this.#raw(real);
    const training = this.#trainingRows(raw.side);
    if (real.name === 'sentimentWords') {
      const lexicon = vaderWith(readLexicon(this.#study)).lexicon.keys();
      return { ...raw, rows: matchedWords(this.documents, training, lexicon, seed) };
    }
    // Like the placebo's words, the objects are labels of the same kind and number that carry no feeling.
    if (real.name === 'concepts') return { ...raw, rows: this.documents.objects };
    return { ...raw, rows: shuffled(raw.rows, training, seed, raw.hasGaps) };
  }

  #read({ name, variable, placeboOf }: WantedGroup): Raw {
    const study = this.#study;
    if (placeboOf) return this.#placeboOf(placeboOf);
    if (variable !== undefined) return this.#ofVariable(variableOf(study, variable), name === 'polarity');
    if (name === EMBEDDING) {
      const axes = learnAxes(study, this.#trainingKeys());
      return {
        rows: embeddingRows(study, this.selection.tweetKeys, axes),
        side: 'tweet',
        weighting: 'standard',
        axes,
      };
    }
    const group = name as keyof Documents;
    return { rows: this.documents[group], side: 'tweet', weighting: WEIGHTINGS[group] };
  }

  #raw(wanted: WantedGroup): Raw {
    const raw = this.#raws.get(wanted.name) ?? this.#read(wanted);
    if (wanted.variable !== undefined) this.#raws.set(wanted.name, raw);
    return raw;
  }

  #learn(wanted: WantedGroup): Learnt {
    const { name, factor, variable } = wanted;
    const done = this.#learnt.get(name);
    if (done) return done;
    this.#task.report('Making features');
    const { rows, side, weighting, axes, codesBasis } = this.#raw(wanted);
    // A factor's numbers together weigh about as much as a tweet's words, however many there are.
    const fellows = this.#settings.ownFactors.find((own) => own.name === factor)?.variables.length;
    const { encoding, numbering } = learnEncoding(rows, this.#trainingRows(side), weighting, fellows);
    const group = featureGroup(wanted, side, encoding, encode(rows, encoding, numbering));
    const { names, offset, scale } = encoding;
    const digest = digestOf(name, names, offset, scale, group.starts, group.features, group.values);
    const learnt = { group, recipe: { name, factor, variable, side, encoding, axes }, digest, codesBasis };
    this.#learnt.set(name, learnt);
    return learnt;
  }

  #learnRelationships() {
    if (this.#relationships) return this.#relationships;
    const { timelines, groupsOff } = this.#settings;
    const learnt = learnRelationships(
      this.#study,
      this.selection,
      timelines.split,
      this.#task,
      unreadKinds(groupsOff),
    );
    const { starts, features, values } = learnt.group;
    return (this.#relationships = { ...learnt, digest: digestOf(starts, features, values) });
  }

  featuresOf(row: Omit<Row, 'key'>): RowFeatures {
    const { selection, readerIds } = this;
    const { readerKeys, tweetKeys, events } = selection;
    const learnt = groupsOf(row, this.#settings)
      .map((wanted) => this.#learn(wanted))
      .filter(({ group }) => group.size > 0);
    const relationships = row.factors.includes('relationship') ? this.#learnRelationships() : undefined;
    const parts = relationships ? [...learnt, relationships] : learnt;
    const groups = [readerGroup(readerKeys.length), ...parts.map(({ group }) => group)];
    return {
      data: { readerCount: readerKeys.length, tweetCount: tweetKeys.length, groups, events },
      digest: digestOf(this.digest, ...parts.map(({ digest }) => digest)),
      codesBasis: codesBasisOf(learnt),
      recipe: recipeOf({
        selection,
        readerIds,
        tweetIds: this.documents.tweetId.terms,
        learnt,
        relationships,
      }),
    };
  }
}
