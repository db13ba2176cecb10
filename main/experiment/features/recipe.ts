import type { FeatureGroup } from '../../learn/dataset.ts';
import type { LearntGroup, ModelHead } from '../ranking/head.ts';
import type { learnRelationships } from '../relationship/relationships.ts';
import type { Selection } from './selection.ts';
import { rearranged } from './terms.ts';

/** What it takes to make a row's features for other tweets, and the held-out tweets' features as they are now. */
export type Recipe = Pick<ModelHead, 'readerIds' | 'groups' | 'relationships' | 'tested'>;

interface Ingredients {
  selection: Selection;
  readerIds: string[];
  tweetIds: string[];
  learnt: { group: FeatureGroup; recipe: LearntGroup }[];
  relationships: ReturnType<typeof learnRelationships> | undefined;
}

/** Only the row that ranks needs its recipe. Until then this holds on to no raw document. */
export function recipeOf({
  selection,
  readerIds,
  tweetIds,
  learnt,
  relationships,
}: Ingredients): () => Recipe {
  return () => {
    const { events, heldOut } = selection;
    const tweets = Uint32Array.from(new Set(heldOut.rows.map((event) => events.tweet[event])));
    const tested = [
      ...learnt.flatMap(({ group }) => (group.side === 'tweet' ? [[group.name, group] as const] : [])),
      ...Object.entries(relationships?.posts ?? {}).map(
        ([kind, posts]) => [`posts: ${kind}`, posts] as const,
      ),
    ];
    return {
      readerIds,
      groups: learnt.map(({ recipe }) => recipe),
      relationships: relationships?.frozen,
      tested: {
        tweetIds: Array.from(tweets, (tweet) => tweetIds[tweet]),
        rows: Object.fromEntries(tested.map(([name, rows]) => [name, rearranged(rows, tweets)])),
      },
    };
  };
}
