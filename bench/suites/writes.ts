import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { Random } from '../../main/common/random.ts';
import { vaderWith } from '../../main/text/vader/vader.ts';
import { NO_MODELS } from '../../test/support/no-models.ts';
import { writeApiPages } from '../api-pages.ts';
import { besideCoder, giveSample } from '../coder.ts';
import { type BenchOptions, type Measurement, Scaling } from '../harness.ts';
import { demoStudy } from '../studies.ts';

const CATEGORIES = 10;
const ATTRIBUTES = 10;
/** Events for each tweet that is imported, and for each that two coders have coded. */
const [EVENTS_AN_IMPORTED, EVENTS_A_CODED] = [100, 500];

/** Synthetic files to add to a study, which grow with it. */
function writeInputs(study: string, events: number, seed: number) {
  const random = new Random(seed);
  const db = new Database(study);
  const [tweets, accounts] = ['tweets', 'accounts'].map((table) =>
    db.prepare<[], string>(`SELECT id FROM ${table}`).pluck().all(),
  );
  db.close();
  const table = (name: string, header: string, rows: string[]): string => {
    writeFileSync(join(dirname(study), name), [header, ...rows].join('\n'));
    return join(dirname(study), name);
  };
  const several = (cell: (column: number) => string): string =>
    Array.from({ length: ATTRIBUTES }, (_, column) => cell(column)).join();
  const words = [...vaderWith([]).lexicon.keys()].filter((word) => /^[a-z]+$/.test(word));
  const pages = join(dirname(study), 'pages.jsonl');
  writeApiPages(pages, events / EVENTS_AN_IMPORTED, seed);
  return {
    pages,
    dictionary: table(
      'dictionary.csv',
      'word,category',
      words.map((word) => `${word},list${random.below(CATEGORIES)}`),
    ),
    scores: table(
      'scores.csv',
      'tweet_id,toxicity',
      tweets.map((id) => `${id},${random.float().toFixed(3)}`),
    ),
    attributes: table(
      'accounts.csv',
      `account_id,${several((column) => `trait${column}`)}`,
      accounts.map((id) => `${id},${several(() => random.pick('abc'))}`),
    ),
    codes: table(
      'codes.csv',
      'tweet_id,coder,theme',
      tweets
        .slice(0, events / EVENTS_A_CODED)
        .flatMap((id, row) =>
          ['coder_b', 'coder_c'].map(
            (coder) => `${id},${coder},${'abc'[random.float() < 0.9 ? row % 3 : 0]}`,
          ),
        ),
    ),
  };
}

/** Each command that writes much, with the longest that a coder's save in the window waits behind it. */
export default async function* writes(options: BenchOptions): AsyncGenerator<Measurement> {
  const scaling = new Scaling();
  // With the multilingual model, the classifier would first embed every tweet, which has a suite of its own.
  const models = process.env.UNDERTONE_MODELS ?? '';
  process.env.UNDERTONE_MODELS = NO_MODELS;
  for (const events of options.events) {
    const study = demoStudy(events, options);
    const files = writeInputs(study, events, options.seed);
    giveSample(study);
    yield* besideCoder(
      { study, events, scaling },
      {
        'a change of the lexicon': ['lexicon', study, '--set', 'today=2'],
        "a change of an account's language": ['languages', study, '--account', 'synthetic-publisher-1=de'],
        'adding a dictionary': [
          'variables',
          'add',
          study,
          '--dictionary',
          files.dictionary,
          '--name',
          'list',
        ],
        'removing it': ['variables', 'remove', study, 'list'],
        'adding a table of scores': ['variables', 'add', study, '--table', files.scores],
        'adding attributes': ['accounts', 'attributes', study, files.attributes],
        'the first search, with its index': ['tweets', study, '--search', 'harvest'],
        'drawing a sample': [
          'codes',
          'sample',
          study,
          '--name',
          'More',
          '--size',
          '2000',
          '--coder',
          'coder_b',
        ],
        'merging codes': ['codes', 'import', study, files.codes, '--column', 'theme'],
        'their agreement': ['codes', 'agreement', study, 'theme'],
        'extending them by the classifier': ['codes', 'extend', study, 'theme'],
        'a further import': ['import', study, files.pages],
      },
    );
  }
  process.env.UNDERTONE_MODELS = models;
}
