import { z } from 'zod';
import type { Finding } from '../../../resources/exhibits.ts';
import { countOf, formatCount, formatDecimal, formatShare, listed } from '../../../resources/format.ts';
import { answersToCheck, weightingOf } from '../../coding/samples/weights.ts';
import { type classScores, shortfallOf, validate } from '../../coding/validation.ts';
import type { Study } from '../../store/study.ts';
import { variableId } from '../../variables/filter/schema.ts';
import { variablesOf } from '../../variables/index.ts';
import { asMeasure, type Measure, sentimentMeasure } from '../../variables/sentiment.ts';
import { analysis, Unavailable } from '../analysis.ts';
import { tweetsIn } from '../selections.ts';
import { type TableColumn, tableOf } from '../table.ts';
import { chosenVariable, codedChoices, codedScope, gapsIn, samplingInWords } from './scope.ts';

const FEWEST_TO_JUDGE = 30;

export const CLASS_COLUMNS: TableColumn<ReturnType<typeof classScores<string>>[number]>[] = [
  { name: 'Class', value: ({ label }) => label },
  { name: 'Tweets', format: 'count', value: ({ support }) => support },
  { name: 'Precision', format: 'decimal', value: ({ precision }) => precision },
  { name: 'Recall', format: 'decimal', value: ({ recall }) => recall },
  { name: 'F1', format: 'decimal', value: ({ f1 }) => f1 },
];

/** The study's own measure, and every other number of a tweet's that runs from below zero to above it. */
function likelyMeasures(study: Study): Measure[] {
  const own = sentimentMeasure(study).variable.id;
  return variablesOf(study)
    .filter(
      ({ id, describes, kind, section }) =>
        describes === 'tweet' &&
        kind === 'number' &&
        (id === own || ['Sentiment', 'Your variables', 'Images'].includes(section)),
    )
    .map(({ id }) => asMeasure(study, id))
    .filter(({ variable, range: [low, high] }) => variable.id === own || (low < 0 && high > 0));
}

export const validation = analysis({
  title: 'Automatic sentiment against the codes',
  question: 'Which measure of sentiment comes closest to the coders?',
  options: codedScope.extend({
    against: z
      .array(variableId)
      .optional()
      .describe('numbers to check (default: all that could be sentiment)'),
  }),
  choices: codedChoices,
  run(study, options) {
    const variable = chosenVariable(study, options);
    const weighting = weightingOf(study, variable, options.sample);
    const isWeighted = weighting.answers.length > 0;
    const measures = options.against?.map((id) => asMeasure(study, id)) ?? likelyMeasures(study);
    const results = validate(study, variable, answersToCheck(weighting), measures);
    if (results.length === 0) throw new Unavailable(shortfallOf(variable));
    const best = Math.max(...results.map(({ macroF1 }) => macroF1 ?? 0));
    const overall = tableOf(
      {
        id: 'validation',
        title: `Automatic sentiment against the final codes of ${variable.name}`,
        caption: `${isWeighted ? 'Weighted by each tweet’s chance of being drawn' : 'Unweighted'}. Pearson’s r has a 95% interval by Fisher’s transformation. Accuracy and F1 are over negative, neutral and positive. Tweets left out have no score, or a code that is no feeling.`,
      },
      results,
      [
        { name: 'Measure', value: ({ score }) => score },
        { name: 'Tweets', format: 'count', value: (result) => result.items },
        { name: 'Left out', format: 'count', value: ({ leftOut }) => leftOut },
        {
          name: 'Pearson’s r',
          format: 'decimal',
          estimate: ({ r, rInterval }) => ({ value: r ?? NaN, low: NaN, high: NaN, ...rInterval }),
        },
        { name: 'Spearman’s rho', format: 'decimal', value: ({ rho }) => rho },
        { name: 'Accuracy', format: 'share', value: ({ accuracy }) => accuracy },
        {
          name: 'Macro F1',
          format: 'decimal',
          value: ({ macroF1 }) => macroF1,
          isStrong: ({ macroF1 }) => results.length > 1 && macroF1 === best,
        },
      ],
    );
    const byClass = tableOf(
      {
        id: 'validation-by-class',
        title: 'Automatic sentiment by class',
        caption: 'Tweets are counted by their final code.',
      },
      results.flatMap(({ score, classes }) => classes.map((each) => ({ score, ...each }))),
      [{ name: 'Measure', value: ({ score }) => score }, ...CLASS_COLUMNS],
    );
    const misses = results
      .filter(({ worstMisses }) => worstMisses.length > 0)
      .map(({ score, worstMisses }, place) =>
        tableOf(
          {
            id: `worst-misses-${place + 1}`,
            title: `Worst misses of ${score}`,
            caption: 'In the wrong class, and furthest from the final code.',
            quotesTweets: true,
          },
          worstMisses,
          [
            { name: 'Tweet', value: ({ text }) => text },
            { name: 'Final code', value: ({ code }) => code },
            { name: score, format: 'score', value: (miss) => miss.score },
          ],
          ({ tweetId }) => tweetsIn(1, { tweets: [tweetId] }),
        ),
      );
    const lead = results.find(({ measure }) => measure === sentimentMeasure(study).variable.id) ?? results[0];
    const few = results.filter(({ items }) => items < FEWEST_TO_JUDGE);
    const cautions = [
      few.length > 0 &&
        `Too few coded tweets to judge ${listed(few.map(({ score, items }) => `${score} (${formatCount(items)})`))}: with fewer than ${FEWEST_TO_JUDGE}, the figures are mostly chance.`,
      !variable.isSentiment && `${variable.name} is not marked in the codebook as measuring sentiment.`,
      !isWeighted &&
        'These figures describe only the coded tweets. If those are a random sample, say how it was drawn, and they will be weighted.',
    ];
    return {
      data: results.map((result) => ({ ...result, isWeighted })),
      findings: [
        few.includes(lead)
          ? {
              kind: 'lead',
              text: `${lead.score} cannot be judged from ${countOf(lead.items, 'coded tweet')}.`,
            }
          : {
              kind: 'lead',
              text: `${lead.score} gives the coders’ tone to ${formatShare(lead.accuracy)} of ${countOf(lead.items, 'tweet')}.`,
              grounds: `Macro F1 ${formatDecimal(lead.macroF1)}; Pearson’s r ${formatDecimal(lead.r)}.`,
            },
        ...cautions.flatMap((text): Finding[] => (text ? [{ kind: 'caution', text }] : [])),
        ...gapsIn(weighting),
      ],
      exhibits: [overall, byClass, ...misses],
      methods: [
        'Each automatic measure was checked against the coders’ final codes, by correlation and as three classes: negative, neutral and positive. Machine-made codes played no part.',
        isWeighted
          ? `${samplingInWords(study, weighting)} The interval of r uses the effective size of the weighted sample.`
          : 'The figures are unweighted.',
      ],
    };
  },
});
