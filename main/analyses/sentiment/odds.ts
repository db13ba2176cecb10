import { z } from 'zod';
import type { Exhibit, Finding } from '../../../resources/exhibits.ts';
import { countOf } from '../../../resources/format.ts';
import { cite } from '../../../resources/references.ts';
import { bare, rescaled } from '../../statistics/estimate.ts';
import { estimateFrom, logOf, Ratio } from '../../statistics/shares.ts';
import { sentimentMeasure, USUAL_MEASURE } from '../../variables/sentiment.ts';
import { narrowed } from '../../../resources/filter.ts';
import { analysis, Unavailable } from '../analysis.ts';
import { designOf } from '../effects/fit.ts';
import { Frame } from '../effects/frame.ts';
import { specify } from '../effects/specification.ts';
import { attributeChoices, clusterOption, filtered } from '../options.ts';
import { comparableTimelines } from '../scope.ts';
import { eventsIn, is } from '../selections.ts';
import { tableOf } from '../table.ts';
import { oddsRatiosOf } from './odds-ratios.ts';

/** The paper parts tweets by whether they have any sentiment word. Another measure has only its neutral band. */
const sidesBy = (measure: string) => [
  ...(measure === USUAL_MEASURE
    ? [
        {
          name: 'With sentiment words',
          words: 'Tweets with sentiment words',
          condition: is('has_sentiment', 'yes'),
        },
        {
          name: 'Without sentiment words',
          words: 'tweets without',
          condition: is('has_sentiment', 'no'),
          valence: 0,
        },
      ]
    : [
        {
          name: 'Positive or negative',
          words: 'Positive and negative tweets',
          condition: is('tone', 'positive', 'negative'),
        },
        { name: 'Neutral', words: 'neutral ones', condition: is('tone', 'neutral'), valence: 0 },
      ]),
  { name: 'Positive', words: 'Positive tweets', condition: is('tone', 'positive'), valence: 1 },
  { name: 'Negative', words: 'negative ones', condition: is('tone', 'negative'), valence: -1 },
];

const COMPARISONS = [
  { id: 'sentiment', label: 'With against without sentiment' },
  { id: 'polarity', label: 'Positive against negative' },
];

/** Retweeted over passed-over events, with the variance between readers plus that between publishers. */
function oddsIn(frame: Frame, rows: Int32Array) {
  const { values: retweeted } = frame.values('retweeted');
  const [byReader, byPublisher] = ['reader', 'publisher'].map((side) => {
    const { of, size, known } = frame.clusters(side);
    const [events, retweets] = [new Int32Array(size), new Int32Array(size)];
    for (let at = 0; at < rows.length; at++) {
      events[of[rows[at]]]++;
      retweets[of[rows[at]]] += retweeted[rows[at]];
    }
    const ratio = new Ratio();
    events.forEach((count, group) =>
      ratio.add(retweets[group], count - retweets[group], group < known ? group : -1 - group),
    );
    return ratio;
  });
  const { value, sides } = byReader.linearised();
  const log = logOf({ value, sides: [...sides, ...byPublisher.linearised().sides] });
  return {
    retweeted: byReader.top,
    passedOver: byReader.bottom,
    odds: rescaled(estimateFrom(log), Math.exp),
  };
}

export const odds = analysis({
  title: 'Retweet odds',
  question: 'Are tweets with feeling retweeted more?',
  options: filtered.extend({
    by: z.string().optional().meta({
      title: 'Readers by',
      description: 'an attribute whose groups of readers get ratios of their own',
    }),
    cluster: clusterOption,
  }),
  choices: (study) => ({ by: attributeChoices(study, { value: '', label: 'All together' }) }),
  run(study, { filter, by, cluster }, task) {
    comparableTimelines(study, filter);
    const frame = new Frame(study, 'event', { clusters: { readers: cluster } });
    const { variable } = sentimentMeasure(study);
    const sides = sidesBy(variable.id).map((side) => {
      const rows = frame.rowsOf(narrowed(filter, side.condition));
      return { ...side, rows, ...oddsIn(frame, rows), opens: eventsIn(rows.length, filter, side.condition) };
    });
    const total = (sides[0].opens?.count ?? 0) + (sides[1].opens?.count ?? 0);
    if (total === 0)
      throw new Unavailable('None of the matching tweets is a scored event on a reader’s timeline.');
    const model = { outcome: 'retweeted', of: [variable.id], controls: ['length'], filter };
    const design = designOf(specify(study, model, { readers: cluster }));
    const pairs = [sides.slice(0, 2), sides.slice(2)];
    const compared = COMPARISONS.map((comparison, place) =>
      oddsRatiosOf(design, { ...comparison, sides: pairs[place] }, by, task),
    );
    const [sentiment, polarity] = pairs.map((pair, place) => ({
      sides: pair.map(({ retweeted, passedOver, odds }) => ({ retweeted, passedOver, odds })),
      ...compared[place].ratios,
    }));
    const basis = `${countOf(total, 'event')}, by ${variable.label}. 95% intervals allow for chance in both readers and publishers.`;
    const exhibits: Exhibit[] = [
      ...compared.map(({ figure }) => figure),
      ...compared.flatMap(({ groups }) => groups?.figure ?? []),
      {
        ...{ kind: 'intervals', id: 'odds', title: 'Odds of a retweet', across: 'Tweets', isNarrow: true },
        caption: `The paper’s Fig. 1 (“re-tweeted rate”). Its level mostly reflects how many passed-over tweets are sampled around each retweet. ${basis}`,
        value: { title: 'Retweeted ÷ passed over', format: 'decimal', min: 0 },
        marks: sides.map(({ name, odds, valence, opens }) => ({
          label: name,
          value: odds,
          valence,
          note: countOf(opens?.count ?? 0, 'event'),
          opens,
        })),
      },
      tableOf(
        {
          id: 'events-by-sentiment',
          title: 'Events by sentiment',
          caption: `The paper’s Table 4. ${basis}`,
          isNarrow: true,
        },
        sides,
        [
          { name: 'Tweets', value: ({ name }) => name },
          { name: 'Retweeted', format: 'count', value: ({ retweeted }) => retweeted },
          { name: 'Passed over', format: 'count', value: ({ passedOver }) => passedOver },
          { name: 'Odds', format: 'decimal', estimate: (side) => side.odds },
        ],
        ({ opens }) => opens,
      ),
    ];
    const methods = [
      `Each odds ratio is from a logistic regression of whether an event was a retweet, with ln(1 + words) as a control and fixed effects for reader and publisher. Standard errors were ${compared[0].clusters} ${cite('cameron')}, with Student’s t.`,
      ...compared.slice(0, 1).flatMap(({ groups }) => groups?.method ?? []),
      `The odds of a retweet are retweeted over passed-over events, also called the re-tweeted rate ${cite('harakawa')}. Their variance on the log scale is that between readers plus that between publishers.`,
    ];
    const findings: Finding[] = [
      ...compared.map(({ finding }): Finding => ({ kind: 'lead', ...finding })),
      ...compared.flatMap(({ groups }) => groups?.findings ?? []),
      {
        kind: 'caution',
        text: 'This is an association. Under Effects you can hold more fixed, and see how robust it is.',
      },
    ];
    const groups = [...new Set(compared.flatMap((each) => [...(each.groups?.ratios.keys() ?? [])]))].map(
      (label) => {
        const [sentiment, polarity] = compared.map((each) => ({
          adjusted: each.groups?.ratios.get(label) ?? bare(NaN),
        }));
        return { label, sentiment, polarity };
      },
    );
    return { data: { sentiment, polarity, groups }, findings, exhibits, methods };
  },
});
