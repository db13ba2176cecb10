import { range, sum } from 'd3-array';
import {
  countOf,
  formatCount,
  formatDecimal,
  formatNumber,
  formatShare,
  listed,
} from '../../../resources/format.ts';
import { spearman } from '../../statistics/correlation.ts';
import { matchingKeys } from '../../variables/filter/match.ts';
import { pick } from '../../variables/reading.ts';
import { asMeasure, type Measure, sentimentMeasure } from '../../variables/sentiment.ts';
import { columnOf } from '../../variables/values.ts';
import { analysis, Unavailable } from '../analysis.ts';
import { filtered } from '../options.ts';
import { tweetsIn } from '../selections.ts';
import { tilesOf } from '../table.ts';

const BANDS = [
  'very negative',
  'negative',
  'slightly negative',
  'neutral',
  'slightly positive',
  'positive',
  'very positive',
];
const NEUTRAL = 3;
/** From here on, a feeling is clear enough for its opposite to be a mismatch. */
const [CLEARLY_NEGATIVE, CLEARLY_POSITIVE] = [range(2), range(5, 7)];

/** Each score's band, which changes at a quarter and at half of the way out, and the values that each band holds. */
function banded({ variable, range: [low, high], neutral, toneOf }: Measure, scores: Float64Array) {
  const centre = (neutral[0] + neutral[1]) / 2;
  const held = BANDS.map(() => ({ min: Infinity, max: -Infinity }));
  const bands = scores.map((score) => {
    const out = Math.abs((score - centre) / ((score > centre ? high : low) - centre));
    const band =
      NEUTRAL +
      (toneOf(score) === 'neutral' ? 0 : Math.sign(score - centre) * (out >= 0.5 ? 3 : out >= 0.25 ? 2 : 1));
    held[band] = { min: Math.min(held[band].min, score), max: Math.max(held[band].max, score) };
    return band;
  });
  const within = (some: number[]) => ({
    variable: variable.id,
    min: Math.min(...some.map((band) => held[band].min)),
    max: Math.max(...some.map((band) => held[band].max)),
  });
  const [strong, clear] = [0.5, 0.25].map((out) => [low, high].map((end) => centre + out * (end - centre)));
  const edges = [strong[0], clear[0], ...new Set(neutral), clear[1], strong[1]].map(formatNumber);
  return {
    ...{ bands, within },
    edges: `“${variable.label}” is cut at ${listed(edges)}.`,
    clearly: `“${variable.label}” is at most ${formatNumber(clear[0])} or at least ${formatNumber(clear[1])}`,
  };
}

export const imageAgainstText = analysis({
  title: 'Images against text',
  question: 'Do a tweet’s images and its words feel the same?',
  options: filtered,
  run(study, { filter }) {
    const measures = [sentimentMeasure(study), asMeasure(study, 'image_valence')];
    const columns = measures.map(({ variable }) => columnOf(study, variable));
    const keys = matchingKeys(study, filter).filter(
      (key) => !Number.isNaN(columns[0][key] + columns[1][key]),
    );
    if (keys.length === 0)
      throw new Unavailable('None of these tweets has both a score for its text and an analysed image.');
    const scores = columns.map((column) => pick(column, keys));
    const [text, image] = measures.map((measure, side) => banded(measure, scores[side]));
    const counts = BANDS.map(() => BANDS.map(() => 0));
    text.bands.forEach((band, row) => counts[band][image.bands[row]]++);
    function part(texts: number[], images: number[]) {
      const tweets = sum(texts, (band) => sum(images, (other) => counts[band][other]));
      return { tweets, opens: tweetsIn(tweets, filter, text.within(texts), image.within(images)) };
    }
    const [brighterImage, darkerImage] = [
      part(CLEARLY_NEGATIVE, CLEARLY_POSITIVE),
      part(CLEARLY_POSITIVE, CLEARLY_NEGATIVE),
    ];
    const mismatch = (label: string, { tweets, opens }: typeof darkerImage) => ({
      label,
      value: formatCount(tweets),
      note: `${formatShare(tweets / keys.length, 1)} of the tweets`,
      opens,
    });
    const [rho, both, { label }] = [
      spearman(scores[0], scores[1]),
      `${countOf(keys.length, 'tweet')} with both scores`,
      measures[0].variable,
    ];
    return {
      data: {
        tweets: keys.length,
        spearman: rho,
        bands: BANDS,
        counts,
        brighterImage: brighterImage.tweets,
        darkerImage: darkerImage.tweets,
      },
      findings: [],
      exhibits: [
        tilesOf(
          {
            id: 'image-mismatches',
            title: 'Images and text',
            caption: `In a mismatch they point opposite ways, and both clearly: ${text.clearly}, and ${image.clearly}.`,
          },
          [
            { label: 'Spearman’s ρ', value: formatDecimal(rho, 2), note: both },
            mismatch('Positive image, negative text', brighterImage),
            mismatch('Negative image, positive text', darkerImage),
          ],
        ),
        {
          ...{
            kind: 'matrix',
            id: 'image-against-text',
            title: 'Image valence against text sentiment',
            caption: `${both}. ${text.edges} ${image.edges}`,
          },
          ...{
            across: 'Image valence',
            series: { title: label },
            value: { title: 'Tweets', format: 'count' },
          },
          marks: range(BANDS.length - 1, -1, -1).flatMap((row) =>
            BANDS.map((series, column) => ({
              label: BANDS[row],
              series,
              value: counts[column][row],
              opens: part([column], [row]).opens,
            })),
          ),
        },
      ],
      methods: [
        `Image valence, the mean valence of a tweet’s visual concepts, was set against “${label}” by Spearman’s rank correlation.`,
      ],
    };
  },
});
