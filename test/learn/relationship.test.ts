import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../main/common/random.ts';
import { unwatched } from '../../main/common/task.ts';
import { finalSelection } from '../../main/experiment/features/selection.ts';
import { readDocuments } from '../../main/experiment/features/documents.ts';
import { addressingOf, postsOf } from '../../main/experiment/relationship/posts.ts';
import {
  frozenRelationships,
  learnRelationships,
  relationshipLabel,
  relationshipsOf,
} from '../../main/experiment/relationship/relationships.ts';
import { timelinesOf } from '../../main/experiment/timelines/timelines.ts';
import { checked, fromBytes, toBytes } from '../../main/learn/saving.ts';
import { hasRealData, realData } from '../support/real-data.ts';
import { add, post, retweet, studyOf } from '../experiment/support.ts';
import { newStudy, scratch } from '../support/scratch.ts';
import { times } from './synthetic.ts';

const READERS = ['r1', 'r2', 'r3'];
const random = new Random(5);
const tweets = times(500, () => ({
  publisher: random.pick(['p1', 'p2', 'p3', 'p4']),
  text: `${random.pick(['river', 'school', 'farm'])} ${random.pick(['#vote', '#jobs', '@R1', '@p2', 'tax'])}`,
  readers: READERS.filter(() => random.float() < 0.15),
}));
const records = tweets.flatMap(({ publisher, text, readers }, id) => [
  post(`${id}`, publisher, 10 * (id + 1), text),
  ...readers.map((reader) => retweet(reader, `${id}`, 10 * id + 11)),
]);

/** Each event's raw signals by label, with the scaling undone. */
function signalsOf({ starts, features, values }, { scales, attributes }, row) {
  const entries = times(starts[row + 1] - starts[row], (entry) => {
    const feature = features[starts[row] + entry];
    const { typical, spread } = scales[feature];
    return [
      relationshipLabel(feature, attributes),
      typical * Math.sinh(spread * values[starts[row] + entry]),
    ];
  });
  return Object.fromEntries(entries);
}

const near = (list) =>
  list.map((found) =>
    Object.fromEntries(Object.entries(found).map(([label, value]) => [label, expect.closeTo(value, 3)])),
  );

describe.each(['time', 'paper'])('under the %s split', (split) => {
  let study, selection, learnt;
  const learn = (changed = selection) => learnRelationships(study, changed, split, unwatched);
  const signals = (rows, { group, frozen } = learnt) =>
    Array.from(rows, (row) => signalsOf(group, frozen, row));
  const tweetOf = (row) => tweets[selection.time[row] / 10 - 1];

  beforeAll(async () => {
    ({ study } = await studyOf([...records, post('own', 'r1', 5, 'harbour river @p3')]));
    selection = finalSelection(timelinesOf(study, { split }));
    learnt = learn();
  });

  test('held-out events get the rates that counting the training events gives', () => {
    const { events, train, heldOut } = selection;
    for (const [index, found] of signals(heldOut.rows).entries()) {
      const row = heldOut.rows[index];
      const { publisher, text } = tweetOf(row);
      const rateOf = (alike) => {
        const seen = train.filter(
          (other) => events.reader[other] === events.reader[row] && tweetOf(other) && alike(tweetOf(other)),
        );
        return seen.filter((other) => events.label[other]).length / (seen.length + 2);
      };
      const tag = text.match(/#\w+/)?.[0];
      const isFirst = READERS[events.reader[row]] === 'r1';
      expect(found["the reader's retweet rate for this publisher"]).toBeCloseTo(
        rateOf((other) => other.publisher === publisher),
        5,
      );
      expect(found["the reader's retweet rate for its hashtag"] ?? 0).toBeCloseTo(
        tag ? rateOf((other) => other.text.endsWith(tag)) : 0,
        5,
      );
      expect('mentions the reader' in found).toBe(isFirst && text.endsWith('@R1'));
      expect('the reader has addressed this publisher' in found).toBe(isFirst && publisher === 'p3');
      expect("worded like the reader's own tweets" in found).toBe(isFirst && text.startsWith('river'));
    }
  });

  test("a training event's signals hold neither its label nor its neighbours'", () => {
    const [first, last] = [selection.train.subarray(0, 50), selection.train.subarray(-50)];
    const label = selection.events.label.map((value, row) => (first.includes(row) ? 1 - value : value));
    const flipped = learn({ ...selection, events: { ...selection.events, label } });
    expect(signals(first, flipped)).toEqual(near(signals(first)));
    expect(signals(last, flipped)).not.toEqual(near(signals(last)));
  });

  test('the saved form describes tweets as held-out events were, and knows nothing personal of a stranger', () => {
    const { events, heldOut, tweetKeys } = selection;
    const frozen = checked(frozenRelationships, fromBytes(toBytes(learnt.frozen)));
    const documents = readDocuments(study, Int32Array.of(tweetKeys[0], ...tweetKeys));
    for (const [kind, unheard] of [
      ['publisherId', 'newcomer'],
      ['words', 'unheard'],
      ['hashtags', 'new'],
    ]) {
      const { starts, features, terms } = documents[kind];
      features.fill(terms.push(unheard) - 1, 0, starts[1]);
    }
    const posts = postsOf(study, documents, [['p1', null, null], ...addressingOf(study, tweetKeys)]);
    const { number, relate } = relationshipsOf(frozen);
    const groupFor = relate(number(posts)).groupOf;
    const group = groupFor({
      reader: heldOut.rows.map((row) => events.reader[row]),
      tweet: heldOut.rows.map((row) => events.tweet[row] + 1),
    });
    expect(signals(heldOut.rows.keys(), { group, frozen })).toEqual(signals(heldOut.rows));

    const stranger = groupFor({ reader: Uint32Array.of(READERS.length), tweet: Uint32Array.of(0) });
    expect(Object.keys(signalsOf(stranger, frozen, 0))).toEqual([
      "all readers' retweet rate for this publisher",
    ]);
  });

  test('what readers write after training changes nothing', async () => {
    const late = Math.max(...Array.from(selection.train, (row) => selection.time[row])) + 1;
    await add(
      study,
      READERS.map((reader) => post(`late ${reader}`, reader, late, 'school farm #vote @p1')),
    );
    expect(learn().group).toEqual(learnt.group);
  });
});

test('tells whether the publisher, or another account addressed, shares an attribute with the reader', async () => {
  const { study, call } = await studyOf(records);
  const sides = { r1: 'a', r2: 'b', p1: 'a', p2: 'b' };
  const rows = Object.entries(sides).map((row) => row.join());
  await call('accounts.addAttributes', { path: scratch('sides.csv', ['handle,side', ...rows].join('\n')) });
  const selection = finalSelection(timelinesOf(study));
  const { group, frozen } = learnRelationships(study, selection, 'time', unwatched);
  selection.events.reader.forEach((reader, row) => {
    const { publisher, text } = tweets[selection.time[row] / 10 - 1];
    const [own, found] = [sides[READERS[reader]], signalsOf(group, frozen, row)];
    expect("the publisher has the reader's side" in found).toBe(
      own !== undefined && own === sides[publisher],
    );
    expect("addresses another account of the reader's side" in found).toBe(
      own === 'b' && text.endsWith('@p2'),
    );
  });
});

test.skipIf(!hasRealData)('the extended model reaches 0.41 on useR! 2019 with default settings', async () => {
  const { call } = await newStudy();
  await call('imports.run', { paths: [realData('user2019')] });
  const factorSets = [['publisher', 'topic', 'sentiment', 'relationship']];
  const { results } = await call('runs.ablate', { models: ['extended'], factorSets });
  expect(results[0].map).toBeGreaterThan(0.41);
});
