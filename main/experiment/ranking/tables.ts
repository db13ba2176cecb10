import { UserError } from '../../common/errors.ts';
import { type Task, unwatched } from '../../common/task.ts';
import { attributeColumns } from '../../sharing/attribute-columns.ts';
import type { Cell, Column, Table } from '../../tables/write/write-table.ts';
import { accountWithId } from '../../store/accounts/find.ts';
import { type TweetField, tweetRows } from '../../store/exports/rows.ts';
import type { Study } from '../../store/study.ts';
import { columnOf } from '../../variables/values.ts';
import { audienceOf } from './audience.ts';
import type { ModelChoice } from './choice.ts';
import { contributionsOf, type ListOptions, type RankedList, rankedList } from './list.ts';
import type { Part } from './parts.ts';
import type { Subject } from './subject.ts';

interface TableOptions {
  contributions: boolean;
}

const result = (name: string, type: Column['type'] = 'number'): Column => ({ name, type, holds: 'result' });
const READER_ID: Column = { name: 'reader_id', type: 'id', holds: 'account' };

/** The columns that end each row: the score's parts if wanted, and who the reader is. */
function closingColumns(study: Study, choice: ModelChoice, { contributions }: TableOptions) {
  const attributes = attributeColumns(study, 'reader');
  const { run, result: row } = choice;
  const mayDiffer =
    run.studyChanged !== false && (run.algorithmVersion === 1 || run.settings.ownFactors.length > 0);
  const parts = contributions ? ['base', 'tweet', ...row.factors, ...(mayDiffer ? ['changed'] : [])] : [];
  const columns: Column[] = [
    ...parts.map((part) => result(`contribution_${part}`)),
    { name: 'reader_handle', type: 'text' },
    ...attributes.columns,
  ];
  function cellsFor(readerId: string): (split?: Partial<Record<Part, number>>) => Cell[] {
    const account = accountWithId(study, readerId);
    const who = [account?.handle ?? null, ...attributes.cellsOf(account?.key ?? null)];
    return (split = {}) => [...parts.map((part) => split[part] ?? 0), ...who];
  }
  return { columns, cellsFor };
}

const TWEET_FIELDS: TweetField[] = ['tweet_id', 'text', 'publisher_id', 'publisher_handle', 'created_at'];

/** One ranked list after another, a row for each reader and tweet. */
export async function rankedListsTable(
  study: Study,
  choice: ModelChoice,
  readerIds: string[],
  options: ListOptions & TableOptions,
  task: Task,
): Promise<Table> {
  const lists: RankedList[] = [];
  for (const id of readerIds) {
    task.report('Ranking', lists.length, readerIds.length);
    lists.push(await rankedList(study, choice, id, options, lists.length === 0 ? task : unwatched));
  }
  const closing = closingColumns(study, choice, options);
  const publishers = attributeColumns(study, 'publisher');
  const compound = columnOf(study, 'compound');
  function* rows(): Generator<Cell[]> {
    for (const [reader, { tweet, score, retweeted }] of lists.entries()) {
      const id = readerIds[reader];
      const splits = options.contributions ? contributionsOf(study, choice, id, lists[reader]) : [];
      const [closingCells, stored] = [closing.cellsFor(id), [...tweetRows(study, tweet, TWEET_FIELDS)]];
      if (stored.length < tweet.length) throw new UserError('A ranked tweet is no longer in the study.');
      for (const [place, [key, publisher, tweetId, text, ...posted]] of stored.entries()) {
        yield [
          id,
          place + 1,
          tweetId,
          score[place],
          text,
          retweeted?.[place] ?? null,
          ...posted,
          compound[key],
          ...closingCells(splits[place]),
          ...publishers.cellsOf(publisher),
        ];
      }
    }
  }
  return {
    columns: [
      READER_ID,
      result('rank', 'integer'),
      { name: 'tweet_id', type: 'id', holds: 'tweet' },
      result('score'),
      { name: 'text', type: 'text' },
      result('retweeted', 'integer'),
      { name: 'publisher_id', type: 'id', holds: 'account' },
      { name: 'publisher_handle', type: 'text' },
      { name: 'created_at', type: 'time', holds: 'measure' },
      { name: 'compound', type: 'number', holds: 'measure' },
      ...closing.columns,
      ...publishers.columns,
    ],
    rows: rows(),
    count: lists.reduce((sum, { tweet }) => sum + tweet.length, 0),
  };
}

/** Readers ranked for one tweet. */
export function audienceTable(
  study: Study,
  choice: ModelChoice,
  subject: Subject,
  options: TableOptions & { top?: number },
): Table {
  const closing = closingColumns(study, choice, options);
  const rows = audienceOf(study, choice, subject)
    .readers.slice(0, options.top)
    .map(({ id, score, lift, publisher, wording, parts }, place) => {
      const split = (options.contributions ? parts() : []).map(
        ({ part, contribution }) => [part, contribution] as const,
      );
      return [
        id,
        place + 1,
        score,
        lift,
        publisher,
        wording,
        ...closing.cellsFor(id)(Object.fromEntries(split)),
      ];
    });
  return {
    columns: [
      READER_ID,
      result('rank', 'integer'),
      result('score'),
      result('lift'),
      result('lift_publisher'),
      result('lift_wording'),
      ...closing.columns,
    ],
    rows,
  };
}
