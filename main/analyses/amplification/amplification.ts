import { range, sum } from 'd3-array';
import { z } from 'zod';
import type { Figure, Finding } from '../../../resources/exhibits.ts';
import { countOf, formatCount, formatEstimate, FORMATS, inWords } from '../../../resources/format.ts';
import type { Timelines } from '../../experiment/timelines/timelines.ts';
import { bare, directionOf, rescaled } from '../../statistics/estimate.ts';
import { estimateFrom, logOf, Ratio } from '../../statistics/shares.ts';
import type { Study } from '../../store/study.ts';
import { clusterChoiceOf, type ClusterOf, clustersBy } from '../../variables/clusters.ts';
import { matchMask } from '../../variables/filter/match.ts';
import { sentimentMeasure } from '../../variables/sentiment.ts';
import { columnOf } from '../../variables/values.ts';
import { accountGroups } from '../account-groups.ts';
import { analysis, Unavailable } from '../analysis.ts';
import { attributeChoices, clusterOption, filtered, usualAttribute } from '../options.ts';
import { comparableTimelines } from '../scope.ts';
import { eventsIn, is } from '../selections.ts';
import { Offers } from './offers.ts';

/** A tone from fewer retweets is mostly noise, and gets no colour. */
const FEWEST_FOR_TONE = 10;
/** With more columns, two matrices no longer fit side by side. */
const NARROW = 4;
const EACH_ACCOUNT = { value: 'account', label: 'Account' };

const side = (title: string) =>
  z.string().optional().meta({
    title,
    description: 'an attribute, or "account" for the most active accounts (default: party, if there is one)',
  });

function attributeFor(study: Study, chosen = usualAttribute(study)): string | undefined {
  return chosen === EACH_ACCOUNT.value ? undefined : chosen;
}

/** Every publisher of a matching tweet on the timelines, weighted by how often readers retweeted them. */
function publisherWeights(
  { corpus, feed, tweet, retweeted }: Timelines,
  mask: Uint8Array,
): Map<number, number> {
  // Shifted by one, for the unknown publisher.
  const weights = new Int32Array(corpus.isExcluded.length + 1);
  const arrived = feed.arrivals.tweet;
  for (let index = 0; index < arrived.length; index++)
    weights[corpus.publisher[arrived[index]] + 1] |= mask[arrived[index]];
  for (let event = 0; event < tweet.length; event++) {
    if (retweeted[event]) weights[corpus.publisher[tweet[event]] + 1] += mask[tweet[event]];
  }
  const byKey = new Map<number, number>();
  weights.forEach((weight, shifted) => weight > 0 && byKey.set(shifted - 1, weight));
  return byKey;
}

/** One group of readers against each group of publishers. */
export function rowOf(
  offers: Offers,
  members: number[],
  readerCluster: (reader: number) => number,
  publisherCluster: ClusterOf,
) {
  const cells = range(offers.width).map(() => ({
    byReader: new Ratio(),
    byPublisher: new Ratio(),
    shift: new Ratio(),
    tones: 0,
  }));
  const rates = new Float64Array(offers.readers.length);
  for (const reader of members) {
    const { offered, retweets } = offers.readers[reader];
    const cluster = readerCluster(reader);
    rates[reader] = retweets.length / sum(offered.tweets);
    cells.forEach((cell, column) => cell.byReader.add(0, rates[reader] * offered.tweets[column], cluster));
    for (const { publisher, column, score } of retweets) {
      const cell = cells[column];
      cell.byReader.add(1, 0, cluster);
      cell.byPublisher.add(1, 0, publisherCluster(publisher));
      if (Number.isNaN(score)) continue;
      cell.shift.add(
        score - offered.tone[column] / offered.scored[column],
        1,
        cluster,
        publisherCluster(publisher),
      );
      cell.tones += score;
    }
  }
  offers.forEachPublisher(rates, (publisher, column, expected) =>
    cells[column].byPublisher.add(0, expected, publisherCluster(publisher)),
  );
  return cells.map(({ byReader, byPublisher, shift, tones }, column) => {
    const { value, sides } = byReader.linearised();
    const toneShift = estimateFrom(shift.linearised());
    // A cell that only a few readers or publishers fill would get an interval that is far too narrow.
    const isFounded = !Number.isNaN(toneShift.low) || shift.bottom === 0;
    const log = logOf({ value, sides: [...sides, ...byPublisher.linearised().sides] });
    return {
      offered: sum(members, (reader) => offers.readers[reader].offered.tweets[column]),
      retweets: byReader.top,
      /** Had each reader chosen their retweets at random from their own timeline. */
      expected: byReader.bottom,
      ratio: isFounded ? rescaled(estimateFrom(log), Math.exp) : bare(value),
      /** The retweets that have a score, their mean, and how far it lies above what the same readers were offered. */
      scored: shift.bottom,
      tone: tones / shift.bottom,
      toneShift,
    };
  });
}

export const amplification = analysis({
  title: 'Amplification',
  question: 'Who retweets whom more than their timelines would make them, and in what tone?',
  options: filtered.extend({
    readersBy: side('Readers by'),
    publishersBy: side('Publishers by'),
    cluster: clusterOption,
  }),
  choices(study) {
    const choices = attributeChoices(study, EACH_ACCOUNT, usualAttribute(study) ?? EACH_ACCOUNT.value);
    return { readersBy: choices, publishersBy: choices };
  },
  run(study, { filter, cluster, ...by }) {
    const timelines = comparableTimelines(study, filter);
    const [readersBy, publishersBy] = [by.readersBy, by.publishersBy].map((chosen) =>
      attributeFor(study, chosen),
    );
    const [mask, { variable }] = [matchMask(study, filter), sentimentMeasure(study)];
    const publishers = accountGroups(study, 'publisher', publishersBy, publisherWeights(timelines, mask));
    const offers = new Offers(timelines, mask, columnOf(study, variable), publishers);
    const active = range(offers.readers.length).filter(
      (reader) => offers.readers[reader].retweets.length > 0,
    );
    if (active.length === 0) throw new Unavailable('No reader retweeted any of the matching tweets.');
    const weights = new Map(
      active.map((reader) => [timelines.readers[reader], offers.readers[reader].retweets.length]),
    );
    const readers = accountGroups(study, 'reader', readersBy, weights);
    const choice = clusterChoiceOf(study, { readers: cluster });
    const [readerOf, publisherOf] = [choice.readers, choice.publishers].map((attribute) =>
      clustersBy(study, attribute),
    );
    const rows = readers.groups.map((group, index) => {
      const members = active.filter((reader) => readers.groupOf.get(timelines.readers[reader]) === index);
      return {
        ...group,
        readers: members.length,
        cells: rowOf(offers, members, (reader) => readerOf(timelines.readers[reader]), publisherOf),
      };
    });

    const cells = rows.flatMap((row) =>
      row.cells.map((cell, column) => {
        const { label, condition } = publishers.groups[column];
        return {
          ...cell,
          label: row.label,
          series: label,
          conditions: [is('retweeted', 'yes'), row.condition, condition],
        };
      }),
    );
    const titled = (role: string, attribute?: string): string =>
      attribute ? `${role} by ${inWords(attribute).toLowerCase()}` : role;
    const frame = {
      kind: 'matrix',
      across: titled('Readers', readersBy),
      series: { title: titled('Publishers', publishersBy) },
      isNarrow: publishers.groups.length <= NARROW,
    } as const;
    const basis = `${countOf(sum(weights.values()), 'retweet')} by ${countOf(active.length, 'reader')}. Small type is the 95% interval, over readers and publishers, where five or more of each fill the cell.`;
    const exhibits: Figure[] = [
      {
        ...{
          ...frame,
          id: 'amplification',
          title: 'Who amplifies whom',
          value: { title: 'Retweets ÷ expected', format: 'ratio' },
        },
        caption: `Retweets as a multiple of what random picks from the same timelines would give. ${basis} A cell has no colour if its retweets, made and expected, are both under ${FEWEST_FOR_TONE}.`,
        marks: cells.map(({ label, series, ratio, retweets, expected, offered, conditions }) => ({
          ...{
            label,
            series,
            value: ratio,
            isFaint: Math.max(retweets, expected) < FEWEST_FOR_TONE,
            opens: eventsIn(retweets, filter, ...conditions),
          },
          note: `${countOf(retweets, 'retweet')}\n${formatCount(expected)} expected of ${formatCount(offered)} offered`,
        })),
      },
      {
        ...{
          ...frame,
          id: 'tone-shift',
          title: 'In what tone',
          value: { title: 'Tone shift', format: 'score', max: variable.id === 'compound' ? 0.4 : undefined },
        },
        caption: `How much more positive (+) or negative (−) the retweets are than what was offered, by ${variable.label}. ${basis} A cell with fewer than ${FEWEST_FOR_TONE} scored retweets has no colour.`,
        marks: cells.map(({ label, series, toneShift, scored, tone, conditions }) => ({
          ...{
            label,
            series,
            value: toneShift,
            isFaint: scored < FEWEST_FOR_TONE,
            opens: eventsIn(scored, filter, ...conditions, { variable: variable.id }),
          },
          note: `${countOf(scored, 'retweet')}\nwith a mean of ${FORMATS.score(tone)}`,
        })),
      },
    ];
    const own = cells.filter(
      ({ label, series, ratio }) =>
        readersBy &&
        readersBy === publishersBy &&
        label === series &&
        directionOf(ratio, 1) !== 0 &&
        !['unknown', 'all others'].includes(label),
    );
    const findings = own.map(({ label, ratio, retweets, conditions }): Finding => ({
      kind: 'detail',
      text: `Readers of “${label}” retweet their own group ${formatEstimate(ratio, 'ratio')} times as often as their timelines would make them.`,
      opens: eventsIn(retweets, filter, ...conditions),
    }));
    if (!readersBy && !publishersBy)
      findings.push({
        kind: 'caution',
        text: 'These are the most active accounts. To compare groups such as parties, add account attributes under Timelines.',
      });
    const methods = [
      `Amplification is a group of readers’ retweets from a group of publishers, divided by the number expected had each reader picked as many at random from their whole timeline. The tone shift is the mean of “${variable.label}” over those retweets, less its mean over what each reader was offered by the same publishers. Each variance is that between readers plus that between publishers, on the log scale for ratios, with Student’s t.`,
    ];
    return {
      data: { exposure: timelines.settings.exposure, columns: publishers.groups, rows },
      findings,
      exhibits,
      methods,
    };
  },
});
