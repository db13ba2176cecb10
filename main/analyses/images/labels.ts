import { sort } from 'd3-array';
import { z } from 'zod';
import type { Figure } from '../../../resources/exhibits.ts';
import { countOf, formatSigned, FORMATS, hasInterval } from '../../../resources/format.ts';
import { eventsOf, timelinesOf } from '../../experiment/timelines/timelines.ts';
import { FEWEST_CLUSTERS } from '../../statistics/estimate.ts';
import { estimateFrom, Ratio } from '../../statistics/shares.ts';
import { KINDS } from '../../store/images/features.ts';
import { readImageSetup } from '../../store/images/setup.ts';
import { conceptValence } from '../../store/images/views.ts';
import type { Study } from '../../store/study.ts';
import { tweetColumn } from '../../store/tweets/columns.ts';
import { clusterChoiceOf, clustersBy } from '../../variables/clusters.ts';
import { keysInMask, matchMask } from '../../variables/filter/match.ts';
import { membersOf } from '../../variables/values.ts';
import { analysis, Unavailable } from '../analysis.ts';
import { filtered } from '../options.ts';
import { eventsIn, is, tweetsIn } from '../selections.ts';

/** One bit each in a 32-bit word, beside one for all the tweets. */
const SHOWN = 15;

/** `groups` has a tweet's groups as bits. */
export function retweetRates(study: Study, groups: Int32Array, count: number) {
  const { reader, tweet, retweeted } = eventsOf(timelinesOf(study));
  const choice = clusterChoiceOf(study);
  const [readerOf, publisherOf] = [choice.readers, choice.publishers].map((attribute) =>
    clustersBy(study, attribute),
  );
  const publisher = tweetColumn(study, 'publisher');
  const ratios = Array.from({ length: count }, () => new Ratio());
  for (let event = 0; event < tweet.length; event++) {
    for (let bits = groups[tweet[event]]; bits; bits &= bits - 1) {
      ratios[31 - Math.clz32(bits & -bits)].add(
        retweeted[event],
        1,
        readerOf(reader[event]),
        publisherOf(publisher[tweet[event]]),
      );
    }
  }
  return ratios.map((ratio) => {
    const rate = estimateFrom(ratio.linearised());
    return {
      events: ratio.bottom,
      rate: { ...rate, low: Math.max(0, rate.low), high: Math.min(1, rate.high) },
    };
  });
}

export const imageLabels = analysis({
  title: 'What the images show',
  question: 'Which concepts or objects are commonest in the images, and how often are they retweeted?',
  options: filtered.extend({
    kind: z.enum(KINDS).default('concepts').meta({ title: 'Count', description: 'what to count' }),
  }),
  run(study, { filter, kind }) {
    const [mask, variable] = [matchMask(study, filter), kind.slice(0, -1)];
    const all = [...membersOf(study, variable)]
      .map(([label, keys]) => ({ label, keys: keysInMask(keys, mask) }))
      .filter(({ keys }) => keys.length > 0);
    if (all.length === 0)
      throw new Unavailable(`There are no ${kind} to count. Analyse the images, or remove a filter.`);
    const shown = sort(
      all,
      ({ keys }) => -keys.length,
      ({ label }) => label,
    ).slice(0, SHOWN);
    const groups = new Int32Array(mask.length);
    for (const { keys } of all) for (const key of keys) groups[key] = 1 << shown.length;
    for (const [group, { keys }] of shown.entries()) for (const key of keys) groups[key] |= 1 << group;
    const rates = retweetRates(study, groups, shown.length + 1);
    const overall = rates[shown.length];
    const rows = shown.map(({ label, keys }, group) => ({
      label,
      valence: kind === 'concepts' ? conceptValence(study, label) : null,
      tweets: keys.length,
      ...rates[group],
    }));
    const named = ({ label, valence }: (typeof rows)[number]) =>
      valence === null ? { label } : { label: `${label} (${formatSigned(valence, 2)})`, valence };
    const frame = {
      across: kind === 'concepts' ? 'Concept (valence)' : 'Object',
      isNarrow: overall.events > 0,
    };
    const exhibits: Figure[] = [
      {
        ...{
          ...frame,
          kind: 'bars',
          id: `commonest-${kind}`,
          title: `Commonest ${kind}`,
          value: { title: 'Tweets', format: 'count' },
        },
        caption: `Tweets that have it among their top five, of ${countOf(groups.filter(Boolean).length, 'tweet')} with an analysed image.`,
        marks: rows.map((row) => ({
          ...named(row),
          value: row.tweets,
          opens: tweetsIn(row.tweets, filter, is(variable, row.label)),
        })),
      },
    ];
    if (overall.events > 0) {
      exhibits.push({
        ...{
          ...frame,
          kind: 'intervals',
          id: `retweet-rates-of-${kind}`,
          title: `How often the commonest ${kind} are retweeted`,
        },
        caption: `Of ${countOf(overall.events, 'event')} with an image. The level depends on the window, so compare with the line. ${rows.some(({ rate }) => hasInterval(rate)) ? '95% intervals are over readers and publishers.' : `There are no intervals: each needs ${FEWEST_CLUSTERS} readers and as many publishers.`}`,
        value: {
          title: 'Share of events retweeted',
          format: 'share',
          reference: { at: overall.rate.value, label: `all images ${FORMATS.share(overall.rate.value)}` },
        },
        marks: rows.map((row) => ({
          label: row.label,
          value: row.rate,
          note: countOf(row.events, 'event'),
          opens: eventsIn(row.events, filter, is(variable, row.label)),
        })),
      });
    }
    const methods = [
      `Each tweet’s top five ${kind} are those of its images’ mean prediction by ${readImageSetup(study)[kind] ?? 'the image model'}. A retweet rate’s variance is that between readers plus that between publishers, with Student’s t.`,
    ];
    return { data: { rows, overall }, findings: [], exhibits, methods };
  },
});
