import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { range } from 'd3-array';
import { beforeAll, describe, expect, test } from 'vitest';
import { Random } from '../../main/common/random.ts';
import { rejections } from '../../scripts/calibration/check.ts';
import { CHECKS } from '../../scripts/calibration/checks.ts';
import { dataOf } from '../support/analyses.ts';
import { cli, cliJson } from '../support/cli.ts';
import { hasRealData, realData } from '../support/real-data.ts';
import { newStudy, scratch } from '../support/scratch.ts';

const FILLERS = range(300).map(
  (word) => `zq${word.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}`,
);

/** Synthetic counts: "storm" multiplies likes by 1.5 on the left and not at all on the right. One account has the fluke. */
async function countedStudy({ tweets = 2400, publishers = 40, columns = {} } = {}) {
  const random = new Random(4);
  const rows = range(tweets).map((tweet) => {
    const [publisher, storm, fluke] = [tweet % publishers, random.below(2), random.below(2)];
    const gain = storm * Math.log(1.5) * (publisher % 2) + (publisher < 3 ? 3 * fluke : 0.1 * fluke);
    const words = range(4 + random.below(6)).map(() => random.pick(FILLERS));
    return {
      ...{ tweet_id: 1000 + tweet, screen_name: `account${publisher}`, lang: 'en' },
      created_at: new Date(Date.UTC(2024, 0, 1) + tweet * 3_000_000).toISOString(),
      text: [...words, storm ? 'storm' : 'chair', random.pick(['good', 'bad', 'table'])].join(' '),
      like_count: Math.round(Math.expm1(4 + publisher / 20 + gain + 0.3 * random.normal())),
      ...{
        storm,
        fluke,
        twice: 2 * storm + 0.5,
        colour: random.pick(['red', 'red', 'blue', '=green']),
        ...columns,
      },
    };
  });
  const table = (items, names) => [names, ...items.map((item) => names.map((name) => item[name]))].join('\n');
  const made = await newStudy();
  const own = ['storm', 'fluke', 'twice', 'colour'];
  const imported = Object.keys(rows[0]).filter((name) => !own.includes(name));
  await made.call('imports.run', { paths: [scratch('tweets.csv', table(rows, imported))] });
  return {
    ...made,
    add: () =>
      cliJson(
        'variables',
        'add',
        made.path,
        '--table',
        scratch('own.csv', table(rows, ['tweet_id', ...own])),
      ),
  };
}

const textOf = ({ findings }) => findings.join(' ');

describe('on counts', () => {
  let study;
  const effects = (options) => dataOf(study.call, 'effects', options);
  beforeAll(async () => {
    study = await countedStudy();
    study.add();
    const sides = range(40).map((account) => `account${account},${account % 2 ? 'left' : 'right'}`);
    await study.call('accounts.addAttributes', {
      path: scratch('sides.csv', ['handle,side', ...sides].join('\n')),
    });
  }, 30_000);

  test('the command finds what was planted, and for whom', () => {
    const result = cliJson(
      'effects',
      study.path,
      '--outcome',
      'like_count',
      '--of',
      'storm',
      'compound',
      '--controls',
      'length,fluke',
      '--by',
      'side',
    );
    expect(result).toMatchObject({ n: 2400, fixed: ['publisher', 'week'], clusters: ['publisher'] });
    expect(result.terms.map(({ term }) => term)).toEqual(['storm', 'compound', 'length', 'fluke']);
    expect(result.terms[0]).toMatchObject({ estimate: expect.closeTo(Math.log(1.5) / 2, 1), clusters: 40 });
    expect(result.models.map(({ fixed }) => fixed.length)).toEqual([0, 0, 1, 2]);
    const storm = Object.fromEntries(
      result.groups.filter(({ term }) => term === 'storm').map((each) => [each.group, each]),
    );
    expect([storm.left.estimate, storm.right.estimate]).toEqual([
      expect.closeTo(Math.log(1.5), 1),
      expect.closeTo(0, 1),
    ]);
    expect(textOf(result)).toMatch(
      /“Storm” differs by publisher’s side.*“VADER score” does not clearly differ/i,
    );
  });

  test('categories have a reference, and numbers can be cut into bins', async () => {
    const terms = async (options) => (await effects({ controls: ['none'], ...options })).terms;
    const [usual, chosen] = [
      await terms({ of: ['colour'] }),
      await terms({ of: ['colour'], reference: ['colour=Blue'] }),
    ];
    const named = (all, id) => all.find(({ term }) => term === id).estimate;
    expect(named(chosen, 'colour=red')).toBeCloseTo(-named(usual, 'colour=blue'), 9);
    const [bin] = await terms({ of: ['twice'], bins: ['twice'] });
    expect(bin).toMatchObject({
      term: 'twice=2.5',
      estimate: expect.closeTo((await terms({ of: ['storm'] }))[0].estimate, 9),
    });
    expect((await terms({ of: ['compound'], bins: ['compound'] })).map(({ term }) => term)).toEqual([
      'compound=−0.54',
      'compound=0.44',
    ]);
    await expect(terms({ of: ['colour'], reference: ['colour=pink'] })).rejects.toThrow(
      /"pink" is no level.*"red"/,
    );
  });

  test('says when a few accounts carry a result', async () => {
    expect(textOf(await effects({ of: ['fluke'] }))).toMatch(
      /3 publishers of 40 carry over half.*Without them it is \+(9|10|11)\./,
    );
    expect(textOf(await effects({ of: ['storm'] }))).not.toMatch(/carry/);
  });

  test('explains whatever has no estimate or no interval', async () => {
    expect((await effects({ of: ['side'] })).unavailable).toMatch(
      /never varies within publisher.*out of the fixed effects/,
    );
    expect((await effects({ of: ['side'], fixed: ['week'] })).terms[0].term).toMatch(/^publisher_side=/);
    expect((await effects({ of: ['is_reply'] })).unavailable).toMatch(/is the same for every tweet/);
    const collinear = await effects({ of: ['storm', 'twice'] });
    expect(collinear.omitted).toContainEqual({
      term: 'twice',
      reason: expect.stringMatching(/collinear with “Storm”/i),
    });
    expect(collinear.terms.every(({ estimate, se }) => Number.isFinite(estimate + se))).toBe(true);
    const few = await effects({ of: ['storm'], clusters: ['side'] });
    expect([few.terms[0].p, textOf(few)]).toEqual([
      NaN,
      expect.stringMatching(/no interval and no verdict.*2 values/),
    ]);
    expect((await effects({ outcome: 'retweeted' })).unavailable).toMatch(/no retweets.*such as like_count/);
    expect((await effects({ filter: { search: 'zebra' } })).unavailable).toMatch(/matches the filter/);
    await expect(effects({ of: ['like_count'] })).rejects.toThrow(/cannot also explain/);
    await expect(effects({ outcome: 'compound' })).rejects.toThrow(/is no count/);
    await expect(effects({ fixed: ['words'] })).rejects.toThrow(/is a number/);
    expect(await study.call('effects.form', { of: ['gone'] })).toMatchObject({
      model: { outcome: 'like_count' },
    });
  });

  test('a word list that works is robust, and stands out from random ones', async () => {
    const lists = scratch('words.csv', `word,category\nstorm,weather\n${FILLERS[0]},idle`);
    cliJson('variables', 'add', study.path, '--dictionary', lists, '--name', 'my');
    const tried = (id) => study.call('analyses.workOut', { analysis: 'robustness', options: { of: [id] } });
    const [works, idle] = [await tried('my_weather'), await tried('my_idle')];
    // Three sets of controls, four of fixed effects, and with or without the most active.
    expect(works.data.specifications).toHaveLength(24);
    expect(works.findings[0].text).toMatch(/positive effect.*is robust/);
    expect([
      works.data.placebo.random.length,
      works.data.placebo.p < 0.05,
      idle.data.placebo.p < 0.05,
    ]).toEqual([100, true, false]);
    const own = works.data.specifications.at(-1);
    expect(own.estimate).toBeCloseTo((await effects({ of: ['my_weather'] })).terms[0].estimate, 9);
  }, 30_000);

  test('a keyword collection and one account’s archive get other defaults', async () => {
    const keywords = await countedStudy({ tweets: 300, publishers: 280, columns: { followers_count: 10 } });
    expect(await dataOf(keywords.call, 'effects')).toMatchObject({
      fixed: ['week'],
      controls: expect.arrayContaining(['log:publisher_followers']),
    });
    const archive = await countedStudy({ tweets: 1500, publishers: 1 });
    expect(await dataOf(archive.call, 'effects')).toMatchObject({
      n: 1500,
      fixed: ['week'],
      clusters: ['week'],
    });
  });
});

describe('on events', () => {
  let demo;
  beforeAll(async () => {
    demo = await newStudy();
    await demo.call('demo.create', { events: 12_000, tastes: { image: 0 } });
  });

  test('the export has every event with its variables, and a script that is never written over an edited one', async () => {
    const path = scratch('events.csv');
    const { script } = cliJson(
      'export',
      demo.path,
      'events',
      '--out',
      path,
      '--of',
      'tone',
      '--fixed',
      'reader',
    );
    const rows = parse(readFileSync(path), { columns: true, bom: true });
    const summary = await demo.call('timelines.summary', {});
    expect(rows).toHaveLength(summary.events);
    expect(rows.filter(({ part, retweeted }) => part === 'test' && retweeted === '1')).toHaveLength(
      summary.testPositives,
    );
    expect(
      rows.every(
        (row) => row.same_community === String(Number(row.reader_community === row.publisher_community)),
      ),
    ).toBe(true);
    // With one predictor and nothing fixed, the odds ratio is that of a two-by-two table.
    const odds = (same) => {
      const own = rows.filter((row) => row.same_community === same);
      return 1 / (own.length / own.filter(({ retweeted }) => retweeted === '1').length - 1);
    };
    const { terms } = await dataOf(demo.call, 'effects', { of: ['same_community'], controls: [], fixed: [] });
    expect(terms[0].estimate).toBeCloseTo(Math.log(odds('1') / odds('0')), 6);

    expect(readFileSync(script, 'utf8')).toMatch(
      /ref = "neutral".*feglm\(retweeted ~ tone_is_ \+ length .*\| reader_id,/s,
    );
    writeFileSync(script, '# Mine');
    const again = await demo.call('exports.events', { path, model: {} });
    expect([readFileSync(script, 'utf8'), existsSync(again.script)]).toEqual(['# Mine', true]);
    expect(cli('export', demo.path, 'tweets', '--out', path, '--of', 'tone').stderr).toMatch(
      /--of does not apply/,
    );
  }, 30_000);

  test('Retweet odds leads with the estimate of Effects', async () => {
    const { sentiment } = await dataOf(demo.call, 'odds');
    const {
      terms: [term],
    } = await dataOf(demo.call, 'effects', { of: ['has_sentiment'], controls: ['length'] });
    expect(sentiment.adjusted).toMatchObject({
      value: expect.closeTo(Math.exp(term.estimate), 6),
      p: expect.closeTo(term.p, 6),
    });
  });
});

describe.skipIf(!hasRealData)('on real data', () => {
  const studies = {};
  beforeAll(async () => {
    for (const name of ['user2019', 'senate2015']) {
      studies[name] = await newStudy();
      await studies[name].call('imports.run', { paths: [realData(name)] });
      await studies[name].call('variables.correctLanguages', { rule: { of: 'unmarked', language: 'en' } });
    }
  }, 120_000);

  // pyfixest was given 14,620 tweets of the Senate, of which one is its publisher's only tweet.
  test.each([
    ['user2019', { outcome: 'retweeted' }, 15_195, 0.1587, 0.144],
    ['senate2015', { outcome: 'retweet_count', fixed: ['publisher'] }, 14_619, -0.1488, 0.0318],
  ])('%s has the answer of pyfixest', async (name, options, rows, estimate, se) => {
    const { n, terms } = await dataOf(studies[name].call, 'effects', {
      of: ['compound'],
      controls: ['length'],
      ...options,
    });
    expect([n, terms[0].estimate, terms[0].se / se]).toEqual([
      rows,
      expect.closeTo(estimate, 3),
      expect.closeTo(1, 1),
    ]);
  });

  test.each([
    ['events-coin', 'user2019', 0.3],
    ['counts-coin', 'senate2015', 0.8],
    ['amplification', 'user2019', 0.15],
    ['tone-30', 'senate2015', 0.8],
  ])(
    '%s seldom finds what cannot be in %s, and finds what is planted',
    async (id, name, power) => {
      const { study, call } = studies[name];
      const trial = await CHECKS.find((check) => check.id === id).prepare(study, call);
      expect(rejections(trial, 200, 1, false).share).toBeLessThanOrEqual(0.08);
      expect(rejections(trial, 30, 1, true).share).toBeGreaterThan(power);
    },
    60_000,
  );
});
