/** Every analysis, in the order in which they are offered. They load on first use, which keeps start-up short. */
export const ANALYSES = {
  tone: async () => (await import('./sentiment/tone.ts')).tone,
  'over-time': async () => (await import('./describe/over-time.ts')).overTime,
  'by-group': async () => (await import('./describe/by-group.ts')).byGroup,
  distribution: async () => (await import('./describe/distribution.ts')).distribution,
  'sentiment-words': async () => (await import('./sentiment/words.ts')).sentimentWords,
  odds: async () => (await import('./sentiment/odds.ts')).odds,
  amplification: async () => (await import('./amplification/amplification.ts')).amplification,
  'reader-map': async () => (await import('./amplification/reader-map.ts')).readerMap,
  counts: async () => (await import('./effects/counts.ts')).counts,
  effects: async () => (await import('./effects/effects.ts')).effects,
  robustness: async () => (await import('./effects/robustness.ts')).robustness,
  'image-labels': async () => (await import('./images/labels.ts')).imageLabels,
  'image-against-text': async () => (await import('./images/against-text.ts')).imageAgainstText,
  agreement: async () => (await import('./coding/agreement.ts')).agreement,
  shares: async () => (await import('./coding/shares.ts')).shares,
  validation: async () => (await import('./coding/validation.ts')).validation,
  ablation: async () => (await import('./ablation/results.ts')).results,
  differences: async () => (await import('./ablation/differences.ts')).differences,
  readers: async () => (await import('./ablation/readers.ts')).readers,
  'side-by-side': async () => (await import('./ablation/side-by-side.ts')).sideBySide,
  search: async () => (await import('./ablation/search.ts')).search,
  'run-settings': async () => (await import('./ablation/settings.ts')).runSettings,
  audit: async () => (await import('./audit/audit.ts')).audit,
};

export type AnalysisId = keyof typeof ANALYSES;

/** These only count tweets, so the window answers them where no regression can be ahead of them. */
export const DESCRIPTIONS: AnalysisId[] = [
  'tone',
  'over-time',
  'by-group',
  'sentiment-words',
  'distribution',
];

/** An analysis's `data`. */
export type DataOf<Id extends AnalysisId> = ReturnType<
  Awaited<ReturnType<(typeof ANALYSES)[Id]>>['run']
>['data'];
