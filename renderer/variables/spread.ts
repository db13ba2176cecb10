import { formatShare } from '../../resources/format.ts';
import type { Summary } from './types.ts';

export const coverageOf = ({ known, total }: Pick<Summary, 'known' | 'total'>): string =>
  formatShare(total > 0 ? known / total : 0);

/** Each bar's size in CSS. One that counts anything stays in sight, and the grey one of the unknown is left out. */
export function heightsOf(summary: Summary | undefined): string[] {
  const counts =
    summary?.figure?.marks.filter(({ valence }) => valence !== 0).map(({ value }) => value as number) ?? [];
  return counts.map((count) => (count > 0 ? `max(1px, ${(100 * count) / Math.max(...counts)}%)` : '0'));
}
