import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { unwatched } from '../../main/common/task.ts';
import { finalSelection, searchSelection } from '../../main/experiment/features/selection.ts';
import { FeatureMaker } from '../../main/experiment/features/maker.ts';
import { readDocuments } from '../../main/experiment/features/documents.ts';
import { TermRowsBuilder } from '../../main/experiment/features/terms.ts';
import { encode, learnEncoding } from '../../main/experiment/features/encoding.ts';
import { fitNow as fit } from '../../main/experiment/fitting/fit.ts';
import { runRequest, settingsFor } from '../../main/experiment/runs/settings.ts';
import { timelinesOf } from '../../main/experiment/timelines/timelines.ts';
import { allRows } from '../../main/learn/dataset.ts';
import { MODELS, searchGrid } from '../../main/learn/settings.ts';
import { stemOf } from '../../main/text/stems.ts';
import { vaderWith } from '../../main/text/vader/vader.ts';
import { ALL_THREE, demoStudy, post, studyOf } from './support.ts';

function weighted(rows, training, weighting) {
  const builder = new TermRowsBuilder();
  for (const row of rows) {
    for (const [term, value] of row) builder.add(term, value);
    builder.endRow();
  }
  const raw = builder.finish();
  const { encoding } = learnEncoding(raw, allRows(training), weighting);
  const { starts, features, values } = encode(raw, encoding);
  return rows.map((_, row) =>
    Object.fromEntries(
      Array.from(features.subarray(starts[row], starts[row + 1]), (feature, at) => [
        encoding.names[feature],
        values[starts[row] + at],
      ]),
    ),
  );
}

const closeTo = (row) =>
  Object.fromEntries(Object.entries(row).map(([name, value]) => [name, expect.closeTo(value, 6)]));

it("weights words as scikit-learn's TF-IDF does", () => {
  const { documents, training, rows } = JSON.parse(
    readFileSync(new URL('../fixtures/tfidf.json', import.meta.url), 'utf8'),
  );
  const tokens = documents.map((text) =>
    text
      .split(' ')
      .filter(Boolean)
      .map((word) => [word, 1]),
  );
  expect(weighted(tokens, training, 'tfIdf')).toEqual(rows.map(closeTo));
});

it('scales counts over training, clips the rest, and leaves the unknown out', () => {
  const followers = [100, 300, 500, null, 9000, 5].map((count) =>
    count === null ? [] : [['followers', count]],
  );
  const expected = [{}, { followers: 0.5 }, { followers: 1 }, {}, { followers: 1 }, {}];
  expect(weighted(followers, 4, 'range')).toEqual(expected.map(closeTo));
});

describe('on the demo', () => {
  let study, settings, timelines;
  beforeAll(async () => {
    ({ study } = await demoStudy());
    settings = settingsFor(study, runRequest.parse({}));
    timelines = timelinesOf(study);
  });
  const makerOf = (selection) => new FeatureMaker(study, settings, selection, unwatched);
  const EVERYTHING = { model: 'extended', factors: [...ALL_THREE, 'relationship'], control: null };
  const PLACEBO = { model: 'ffm', factors: ['publisher', 'topic'], control: 'placebo' };

  function flippedFrom(cuts) {
    const retweeted = timelines.retweeted.slice();
    cuts.forEach((cut, reader) => {
      for (let event = cut; event < timelines.start[reader + 1]; event++) retweeted[event] ^= 1;
    });
    return { ...timelines, retweeted };
  }

  it('changes no score of any model when the test labels are flipped', () => {
    const [real, flipped] = [timelines, flippedFrom(timelines.testStart)].map((each) =>
      makerOf(finalSelection(each)),
    );
    expect(flipped.selection.heldOut.label).not.toEqual(real.selection.heldOut.label);
    for (const model of Object.keys(MODELS)) {
      const [one, other] = [real, flipped].map((maker) => {
        const { data } = maker.featuresOf({ ...EVERYTHING, model });
        return fit({ ...maker.selection, settings: searchGrid(model)[0], seed: 1, data, wants: 'scores' })
          .scores;
      });
      expect(other, model).toEqual(one);
    }
  });

  it('gives the search nothing of the test labels, and its features nothing of the validation labels', () => {
    const featuresOf = (each) => makerOf(searchSelection(each, null, 1)).featuresOf(EVERYTHING);
    const real = featuresOf(timelines);
    expect(featuresOf(flippedFrom(timelines.testStart)).digest).toBe(real.digest);
    expect(featuresOf(flippedFrom(timelines.validationStart)).data).toEqual(real.data);
  });

  it('samples whole readers for the search, by the seed', () => {
    const [one, again, other] = [1, 1, 2].map((seed) => searchSelection(timelines, 1500, seed));
    expect(one.events.label.length).toBeGreaterThanOrEqual(1500);
    expect(one.readerKeys.length).toBeLessThan(timelines.readers.length);
    expect(again.readerKeys).toEqual(one.readerKeys);
    expect(other.readerKeys).not.toEqual(one.readerKeys);
  });

  it('makes the placebo of words without sentiment that are about as common', () => {
    const maker = makerOf(finalSelection(timelines));
    const [real, placebo] = [EVERYTHING, PLACEBO].map((row) => maker.featuresOf(row));
    const groupOf = ({ data }, wanted) => data.groups.find(({ name }) => name === wanted);
    const { names } = placebo.recipe().groups.find(({ name }) => name === 'placeboWords').encoding;
    const felt = new Set([...vaderWith().lexicon.keys()].map((word) => stemOf(word)));
    expect(names.filter((name) => felt.has(name))).toEqual([]);
    expect(names.length).toBe(groupOf(real, 'sentimentWords').size);
    const uses =
      groupOf(placebo, 'placeboWords').features.length / groupOf(real, 'sentimentWords').features.length;
    expect(Math.abs(uses - 1)).toBeLessThan(0.2);
    expect(groupOf(placebo, 'placeboPolarity').values).not.toEqual(groupOf(real, 'polarity').values);
  });

  it('learns the same from training whatever the held-out tweets say', () => {
    const selection = finalSelection(timelines);
    const recipes = () =>
      [EVERYTHING, PLACEBO].map((row) => makerOf(selection).featuresOf(row).recipe().groups);
    const before = recipes();
    const trained = new Set(
      Array.from(selection.train, (row) => selection.tweetKeys[selection.events.tweet[row]]),
    );
    const rewrite = study.sql(
      "UPDATE tweet_tokens SET words = 'zebra zebra', hashtags = 'zebra', sentiment_words = 'yay' WHERE tweet = ?",
    );
    study.write('data', () => selection.tweetKeys.forEach((key) => trained.has(key) || rewrite.run(key)));
    expect(makerOf(selection).documents.words.terms).toContain('zebra');
    expect(recipes()).toEqual(before);
  });
});

const countsOf = ({ starts, features, values, terms }, row) =>
  Array.from(features.subarray(starts[row], starts[row + 1]), (term, at) => [
    terms[term],
    values[starts[row] + at],
  ]);
const counted = (tokens) => [...Map.groupBy(tokens, String)].map(([token, all]) => [token, all.length]);

it('counts lines of tokens as splitting them would, however alike their bytes are', async () => {
  const token = fc.string({
    unit: fc.constantFrom('a', 'b', '\0', '\x01', 'é', '😀'),
    minLength: 1,
    maxLength: 14,
  });
  await fc.assert(
    fc.property(fc.array(fc.array(token)), (lines) => {
      const builder = new TermRowsBuilder();
      builder.addLines(Buffer.from(lines.map((line) => `${line.join(' ')}\n`).join('')));
      const rows = builder.finish();
      expect(rows.starts).toHaveLength(lines.length + 1);
      expect(lines.map((_, row) => countsOf(rows, row))).toEqual(lines.map(counted));
    }),
    { seed: 1 },
  );
});

it("reads each tweet's own tokens and shares, whatever breaks its lines", async () => {
  const texts = [
    'good\nnews\r\n#one\n#two :)',
    '',
    '\n\n',
    'bad\u2028cats\0dogs \u0085 not\tgreat 😀\n',
    'the end',
  ];
  const { study } = await studyOf(texts.map((text, id) => post(String(id + 1), 'publisher', id, text)));
  const stored = study
    .sql('SELECT * FROM tweet_tokens JOIN tweet_sentiment USING (tweet) ORDER BY tweet DESC')
    .all();
  const documents = readDocuments(study, Int32Array.of(999, ...stored.map(({ tweet }) => tweet)));
  expect(countsOf(documents.words, 0)).toEqual([]);
  stored.forEach(({ words, hashtags, sentiment_words: sentimentWords, pos, neg, neu }, index) => {
    for (const [group, tokens] of Object.entries({ words, hashtags, sentimentWords }))
      expect(countsOf(documents[group], index + 1)).toEqual(counted(tokens.split(' ').filter(Boolean)));
    const shares = Object.entries({ positive: pos, negative: neg, neutral: neu }).filter(
      ([, share]) => share,
    );
    expect(countsOf(documents.polarity, index + 1)).toEqual(
      shares.map(([name, share]) => [name, Math.fround(share)]),
    );
  });
  expect(stored.length).toBeGreaterThan(2);
});
