import { attributeColumns } from '../sharing/attribute-columns.ts';
import { attributeNames } from '../store/accounts/attributes.ts';
import { listVariables } from '../store/coding/codebook.ts';
import { answersOf } from '../store/coding/coded-tweets.ts';
import { type TweetField, tweetRows } from '../store/exports/rows.ts';
import type { Study } from '../store/study.ts';
import type { Cell, Column, Table } from '../tables/write/types.ts';
import { matchingKeys } from '../variables/filter/match.ts';
import type { TweetFilter } from '../variables/filter/schema.ts';
import { allVariablesOf } from '../variables/index.ts';
import type { Variable } from '../variables/variable.ts';
import { columnFor, emptyRows, exportedValues, fillColumn, inBlocks } from './variable-columns.ts';

const FIELDS: (Column & { name: TweetField })[] = [
  { name: 'tweet_id', type: 'id', holds: 'tweet' },
  { name: 'publisher_id', type: 'id', holds: 'account' },
  { name: 'publisher_handle', type: 'text' },
  { name: 'created_at', type: 'time', holds: 'measure' },
  { name: 'text', type: 'text' },
  { name: 'reply_to_id', type: 'id' },
  { name: 'quoted_id', type: 'id' },
  { name: 'quoted_text', type: 'text' },
  { name: 'url', type: 'text' },
  { name: 'image_urls', type: 'text' },
];

/** A coder's own words are no variable, and are never shared: they may quote the tweet. */
function freeTexts(study: Study): { column: Column; cellOf: (tweet: number) => Cell }[] {
  return listVariables(study)
    .filter(({ kind }) => kind === 'text')
    .map((variable) => {
      const answers = answersOf(study, variable, 'people');
      return {
        column: { name: `code_${variable.name}`, type: 'text' },
        cellOf: (tweet) => answers.get(tweet)?.toString() ?? null,
      };
    });
}

/** Every original that the filter admits, oldest first, with each of its variables. */
export function tweetsTable(study: Study, filter: TweetFilter, keys = matchingKeys(study, filter)): Table {
  const attributes = attributeColumns(study, 'publisher');
  const inAttributes = new Set(attributeNames(study).map((name) => `publisher_${name}`));
  // Every study's file has the built-in variables, with or without data.
  const isWritten = (variable: Variable): boolean =>
    !variable.isLeftOutOfExports &&
    !inAttributes.has(variable.id) &&
    (variable.section !== 'Codes' || (variable.isPresent?.(study) ?? true));
  const variables = allVariablesOf(study)
    .filter((variable) => variable.describes === 'tweet')
    .filter(isWritten);
  const readers = variables.map((variable) => exportedValues(study, variable));
  const texts = freeTexts(study);
  const columns = [
    ...FIELDS,
    ...variables.map(columnFor),
    ...texts.map(({ column }) => column),
    ...attributes.columns,
  ];
  const fields = FIELDS.map(({ name }) => name);
  function rowsOf(block: Int32Array): Cell[][] {
    const stored = [...tweetRows(study, block, fields)];
    const rows = emptyRows(stored.length, columns.length);
    stored.forEach((own, place) => {
      const [row, key, publisher] = [rows[place], own[0], own[1]];
      for (let field = 0; field < fields.length; field++) row[field] = own[field + 2];
      let column = fields.length + variables.length;
      for (const { cellOf } of texts) row[column++] = cellOf(key);
      for (const cell of attributes.cellsOf(publisher)) row[column++] = cell;
    });
    const tweets = Int32Array.from(stored, ([key]) => key);
    readers.forEach((valuesFor, place) => fillColumn(rows, fields.length + place, valuesFor(tweets)));
    return rows;
  }
  return { columns, rows: inBlocks(keys).flatMap(rowsOf), count: keys.length };
}
