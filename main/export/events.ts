import { eventsOf, timelinesOf } from '../experiment/timelines/timelines.ts';
import { idsByKey } from '../store/exports/rows.ts';
import type { Study } from '../store/study.ts';
import { tweetColumn } from '../store/tweets/columns.ts';
import type { Cell, Column, Table } from '../tables/write/types.ts';
import { keysInMask, matchEvents } from '../variables/filter/match.ts';
import type { TweetFilter } from '../variables/filter/schema.ts';
import { groupLabel } from '../variables/groups.ts';
import { variableOf, variablesOf } from '../variables/index.ts';
import { pick } from '../variables/reading.ts';
import type { EventList, EventVariable, TweetVariable, Values } from '../variables/variable.ts';
import { columnFor, emptyRows, exportedValues, fillColumn, inBlocks } from './variable-columns.ts';

const FIELDS: Column[] = [
  { name: 'reader_id', type: 'id', holds: 'account' },
  { name: 'tweet_id', type: 'id', holds: 'tweet' },
  { name: 'publisher_id', type: 'id', holds: 'account' },
  { name: 'retweeted', type: 'integer', holds: 'result' },
  { name: 'part', type: 'text', holds: 'result' },
];

/** Every file has these, whether or not the study has data for them. */
const ALWAYS = ['compound', 'words'];

/** Gives what a variable's column holds for some events. */
function eventValuesOf(study: Study, variable: EventVariable | TweetVariable): (events: EventList) => Values {
  if (variable.describes === 'tweet') {
    const valuesFor = exportedValues(study, variable);
    return ({ tweet }) => valuesFor(tweet);
  }
  let labels: string[] | undefined;
  return (events) => {
    const { values, levels } = variable.read(study, events);
    labels ??= levels?.map((level) => groupLabel(study, variable, level));
    return { values, levels: labels };
  };
}

/** Every event that the filter admits, reader by reader, with all that is known of it, its tweet and both accounts. */
export function eventsTable(study: Study, filter: TweetFilter): Table {
  const timelines = timelinesOf(study);
  const { readers, start, testStart } = timelines;
  const all = eventsOf(timelines);
  const admitted = keysInMask(
    new Int32Array(all.tweet.length).map((_, event) => event),
    matchEvents(study, filter, all),
  );
  const variables = [...new Set([...ALWAYS.map((id) => variableOf(study, id)), ...variablesOf(study)])]
    .filter((variable) => variable.describes !== 'account')
    .filter(({ id, isLeftOutOfExports }) => !isLeftOutOfExports && id !== 'retweeted');
  const sources = variables.map((variable) => eventValuesOf(study, variable));
  const columns = [...FIELDS, ...variables.map(columnFor)];
  const [accountIds, tweetIds] = [idsByKey(study, 'accounts'), idsByKey(study, 'tweets')];
  const publishers = tweetColumn(study, 'publisher');
  const isTest = new Uint8Array(all.tweet.length);
  readers.forEach((_, reader) => isTest.fill(1, testStart[reader], start[reader + 1]));

  function rowsOf(block: Int32Array): Cell[][] {
    const [reader, tweet, retweeted] = [all.reader, all.tweet, all.retweeted].map((own) => pick(own, block));
    const events = {
      reader: new Int32Array(reader),
      tweet: new Int32Array(tweet),
      retweeted: new Uint8Array(retweeted),
    };
    const rows = emptyRows(block.length, columns.length);
    [
      { values: reader, levels: accountIds },
      { values: tweet, levels: tweetIds },
      { values: pick(publishers, events.tweet), levels: accountIds },
      { values: retweeted },
      { values: pick(isTest, block), levels: ['train', 'test'] },
      ...sources.map((valuesFor) => valuesFor(events)),
    ].forEach((values, column) => fillColumn(rows, column, values));
    return rows;
  }
  return { columns, rows: inBlocks(admitted).flatMap(rowsOf), count: admitted.length };
}
