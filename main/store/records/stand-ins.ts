import { bisectLeft } from 'd3-array';
import type { Study } from '../study.ts';
import { retire } from './retire.ts';
import { writeInSlices } from '../in-slices.ts';
import { moveRetweets } from './retweets.ts';
import { STAND_IN } from './types.ts';

/** Many tables give a retweet as `RT @handle: the words…` and no id for its original. This finds the original. */

interface StandIn {
  key: number;
  id: string;
  publisher: number;
  text: string;
}

const IS_STAND_IN = `id GLOB '${STAND_IN}-*'`;
const ELLIPSIS = / ?(…|\.\.\.)$/;

/** Each stand-in with the one tweet of its publisher that has its words, if exactly one has. */
function withOriginals(study: Study, standIns: StandIn[]): (StandIn & { original: number | undefined })[] {
  const tweetsBy = study
    .sql<[number, string]>(
      `SELECT key, text FROM tweets WHERE publisher = ? AND text IS NOT NULL AND NOT ${IS_STAND_IN}`,
    )
    .raw();
  return [...Map.groupBy(standIns, ({ publisher }) => publisher)].flatMap(([publisher, group]) => {
    const tweets = tweetsBy.all(publisher).sort(([, one], [, other]) => (one < other ? -1 : 1));
    const texts = tweets.map(([, text]) => text);
    return group.map((standIn) => {
      const words = standIn.text.replace(ELLIPSIS, '');
      const first = bisectLeft(texts, words);
      const fitting = tweets
        .slice(first, first + 2)
        .filter(([, text]) => (words === standIn.text ? text === words : text.startsWith(words)));
      return { ...standIn, original: fitting.length === 1 && words !== '' ? fitting[0][0] : undefined };
    });
  });
}

/** Gives the retweets of each stand-in to its original. Tells how many thereby turned out to be duplicates. */
export function joinStandIns(study: Study): number {
  const standIns = study
    .sql<StandIn>(
      `SELECT key, id, publisher, text FROM tweets WHERE ${IS_STAND_IN} AND text IS NOT NULL AND +publisher IS NOT NULL`,
    )
    .all();
  const joins = withOriginals(study, standIns).filter(({ original }) => original !== undefined);
  let duplicates = 0;
  writeInSlices(study, joins, ({ key, id, publisher, text, original }) => {
    duplicates += moveRetweets(study, 'tweet', key, original as number);
    study
      .sql('INSERT OR REPLACE INTO joined_stand_ins VALUES (?, ?, ?, ?)')
      .run(id, original, publisher, text);
    retire(study, 'tweets', key);
  });
  return duplicates;
}

/** Whether later records have undone a join, as a second tweet with the same words does. */
export function hasOutdatedStandIns(study: Study): boolean {
  const joined = study.sql<StandIn>('SELECT tweet AS key, id, publisher, text FROM joined_stand_ins').all();
  return withOriginals(study, joined).some(({ key, original }) => original !== key);
}
