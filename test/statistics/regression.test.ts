import { range, sum } from 'd3-array';
import { expect, test } from 'vitest';
import { Random } from '../../main/common/random.ts';
import { exp } from '../../main/statistics/regression/exp.ts';
import { Regression } from '../../main/statistics/regression/regression.ts';
import { sampler } from '../../main/statistics/regression/sample.ts';
import peers from '../fixtures/regression-peers.json' with { type: 'json' };

const { data } = peers;
const ALL = Int32Array.from(data.reader.keys());
const GROUPS = Object.fromEntries(
  ['reader', 'publisher', 'owner', 'week'].map((name) => [
    name,
    { of: Int32Array.from(data[name]), size: 90, known: 90 },
  ]),
);

const made = (valueOf) => ({ values: Float64Array.from(ALL, valueOf) });
const [TONE, IMAGE, LENGTH] = ['tone', 'image', 'length'].map((name) => made((row) => data[name][row]));

function fitted({
  family = 'logistic',
  fixed = ['reader', 'publisher'],
  clusters = ['reader', 'publisher'],
  sampleOf = undefined,
  ...rest
}) {
  return new Regression(
    {
      family,
      outcome: family === 'linear' ? data.amount : data.retweeted,
      rows: ALL,
      predictors: [TONE, IMAGE, LENGTH],
      fixed: fixed.map((name) => GROUPS[name]),
      clusters: clusters.map((name) => GROUPS[name]),
      ...rest,
    },
    sampleOf,
  );
}

test.each(peers.models)('$family with $fixed fixed and $clusters clustered agrees with pyfixest', (model) => {
  const { family, fixed, clusters, rows, estimates, errors } = model;
  const fit = fitted({ family, fixed, clusters });
  expect(fit.rows).toHaveLength(rows);
  for (const term of range(3)) {
    expect(fit.estimate(term).value).toBeCloseTo(estimates[term], 5);
    // pyfixest counts the other side's effects as parameters in a one-way error, which makes it a little larger.
    expect(fit.estimate(term).se / errors[term]).toBeCloseTo(
      1,
      clusters.length > 1 && fixed.length > 0 ? 1 : 2,
    );
  }
});

test.each(['linear', 'logistic'])(
  'a %s fit names what has no coefficient, and the rest is unchanged',
  (family) => {
    const predictors = [
      ...[TONE, IMAGE, LENGTH],
      made(() => 7),
      made((row) => data.publisher[row] % 2),
      made((row) => Math.sin(data.reader[row]) + Math.cos(data.publisher[row])),
      made((row) => 2 * data.tone[row] - data.length[row] + data.reader[row]),
    ];
    const fit = fitted({ family, predictors });
    expect([...predictors.keys()].slice(2).map((term) => fit.omissionOf(term))).toEqual([
      undefined,
      { why: 'constant' },
      { why: 'absorbed', by: [1] },
      { why: 'absorbed', by: [0, 1] },
      { why: 'collinear', with: [0, 2] },
    ]);
    expect(fit.estimate(0).low).toBeCloseTo(fitted({ family }).estimate(0).low, 4);
    expect(fit.estimate(4).value).toBeNaN();
  },
);

test('fits that share their samples come out as each does alone', () => {
  const sampleOf = sampler();
  const [even, odd] = [0, 1].map((rest) => ALL.filter((row) => row % 2 === rest));
  const models = [
    ...[{}, { predictors: [LENGTH, TONE] }, { fixed: ['publisher', 'reader'] }, { fixed: [] }],
    ...[
      { fixed: [], rows: even },
      { fixed: [], rows: odd },
      { fixed: [], rows: odd, family: 'linear' },
    ],
  ];
  for (const model of models)
    expect(fitted({ ...model, sampleOf }).estimate(1)).toEqual(fitted(model).estimate(1));
});

test('the quick exponential is exact to rounding', () => {
  const powers = [...range(-40, 40, 0.00731), -32, 32, 31.9999999, 0];
  expect(powers.filter((power) => !(Math.abs(exp(power) / Math.exp(power) - 1) < 1e-15))).toEqual([]);
  expect([-Infinity, Infinity, NaN].map(exp)).toEqual([0, Infinity, NaN]);
});

test('units and origin do not matter', () => {
  const time = made((row) => 1.6e12 + data.tone[row] * 1e6);
  expect(fitted({ predictors: [time, IMAGE, LENGTH] }).estimate(0).p).toBeCloseTo(
    fitted({}).estimate(0).p,
    5,
  );
});

test('a predictor that separates is named, and the others are those of the remaining rows', () => {
  const never = made((row) => Number(row % 9 === 0 && !data.retweeted[row]));
  const fit = fitted({ predictors: [TONE, never] });
  expect(fit.omissionOf(1)).toEqual({ why: 'separates' });
  const rest = fitted({ predictors: [TONE], rows: ALL.filter((row) => !never.values[row]) });
  expect(fit.estimate(0).value).toBeCloseTo(rest.estimate(0).value, 3);

  const perfect = made((row) => data.retweeted[row] + data.length[row] / 1000);
  expect(fitted({ predictors: [perfect, TONE] }).omissionOf(0)).toEqual({ why: 'separates' });
});

test('no rows, one outcome and too few clusters are told apart', () => {
  expect(fitted({ rows: new Int32Array() }).failure).toBe('no rows');
  expect(fitted({ rows: ALL.filter((row) => data.retweeted[row]) }).failure).toBe('no variation');
  const few = fitted({ family: 'linear', rows: ALL.filter((row) => data.reader[row] < 4) }).estimate(0);
  expect(few).toMatchObject({ value: expect.closeTo(0.4, 0), clusters: expect.toBeOneOf([3, 4]), low: NaN });
  const ofTwoPublishers = made((row) => Number(data.publisher[row] < 2 && row % 2));
  expect(fitted({ predictors: [ofTwoPublishers] }).estimate(0)).toMatchObject({ low: NaN, p: NaN });
});

test('the difference between two fits is the interaction in one model of both', () => {
  const halves = [1, 0].map((image) => ALL.filter((row) => data.image[row] === image));
  const [first, second] = halves.map((rows) => fitted({ rows, predictors: [TONE], fixed: [] }));
  const product = made((row) => data.tone[row] * data.image[row]);
  const interaction = fitted({ predictors: [product, TONE, IMAGE], fixed: [] }).estimate(0);
  const difference = first.differenceFrom(second, 0);
  expect([difference.value, difference.se]).toEqual(
    [interaction.value, interaction.se].map((each) => expect.closeTo(each, 3)),
  );
});

test('pulls foretell a fit without a publisher', () => {
  const fit = fitted({});
  const pull = sum(fit.pullsOn(0), (each, row) => (data.publisher[fit.rows[row]] === 3 ? each : 0));
  const without = fitted({ rows: ALL.filter((row) => data.publisher[row] !== 3) });
  expect((fit.estimate(0).value - without.estimate(0).value) / pull).toBeCloseTo(1, 0);
});

test('effects that are chained one to the next are still solved exactly', () => {
  const [random, rows] = [new Random(1), Int32Array.from(range(3000))];
  const fixed = [0, 5].map((shift) => ({ of: rows.map((row) => (row + shift) / 10), size: 301, known: 301 }));
  const effects = range(301).map(() => 50 * random.normal());
  const values = Float64Array.from(rows, (row) => random.normal() + row / 100);
  const outcome = values.map(
    (value, row) => 2 * value + effects[fixed[0].of[row]] - effects[fixed[1].of[row]] ** 2,
  );
  const fit = new Regression({
    family: 'linear',
    outcome,
    rows,
    predictors: [{ values }],
    fixed,
    clusters: [fixed[0]],
  });
  expect(fit.estimate(0).value).toBeCloseTo(2, 4);
});
