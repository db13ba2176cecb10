import type { InputOf, ResultOf } from '../../main/api/types.ts';
import { capitalised } from '../../resources/format.ts';

export type Model = NonNullable<ResultOf<'ranking.model'>>;
/** Which model to use. Empty is the latest finished run's best. */
export type WantedModel = InputOf<'ranking.readers'>;
export type Reader = ResultOf<'ranking.readers'>[number];
export type RankedRow = ResultOf<'ranking.list'>['rows'][number];
export type Subject = InputOf<'explain.score'>['subject'];
export type ScorePart = ResultOf<'explain.score'>['parts'][number];

const NO_FACTORS = new Map([
  ['base', 'Reader'],
  ['tweet', 'This very tweet'],
  ['changed', 'Changes since the run'],
]);

export const partLabel = (part: string): string => NO_FACTORS.get(part) ?? capitalised(part);

export const handleOf = ({ id, handle }: { id: string; handle: string | null }): string =>
  handle ? `@${handle}` : id;
