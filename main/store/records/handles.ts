import type { Study } from '../study.ts';
import { AccountWriter } from './accounts.ts';
import { retire } from './retire.ts';
import { writeInSlices } from '../in-slices.ts';
import { linksTo } from './links.ts';
import { moveRetweets } from './retweets.ts';

interface Join {
  fromKey: number;
  fromId: string;
  toKey: number;
  toId: string;
}

/** SQL for the key of the one account with an id that has the handle in `handleOnlyId`, or NULL. */
const soleHolder = (handleOnlyId: string): string => `(
  SELECT max(holder.key) FROM accounts holder
  WHERE holder.handle = substr(${handleOnlyId}, 2) AND holder.id NOT GLOB '@*' HAVING count(*) = 1)`;

/**
 * Joins each account known only by its handle to the account with that handle, where exactly one has it.
 * Tells how many retweets thereby turned out to be duplicates.
 */
export function joinHandles(study: Study): number {
  const joins = study
    .sql<Join>(
      `SELECT bare.key AS fromKey, bare.id AS fromId, whole.key AS toKey, whole.id AS toId
       FROM accounts bare JOIN accounts whole ON whole.key = ${soleHolder('bare.id')} WHERE bare.id GLOB '@*'`,
    )
    .all();
  const columns = linksTo(study, 'accounts').filter(({ table }) => table !== '"retweets"');
  let duplicates = 0;
  writeInSlices(study, joins, (join) => {
    new AccountWriter(study).absorb(join.toId, join.fromId);
    duplicates += moveRetweets(study, 'reader', join.fromKey, join.toKey);
    for (const { table, column } of columns) {
      study.sql(`UPDATE OR IGNORE ${table} SET ${column} = @toKey WHERE ${column} = @fromKey`).run(join);
      study.sql(`DELETE FROM ${table} WHERE ${column} = @fromKey`).run(join);
    }
    study
      .sql(
        `UPDATE accounts SET has_follow_list = accounts.has_follow_list | bare.has_follow_list,
           has_profile_record = accounts.has_profile_record | bare.has_profile_record
         FROM accounts bare WHERE bare.key = @fromKey AND accounts.key = @toKey`,
      )
      .run(join);
    retire(study, 'accounts', join.fromKey);
    study.sql('INSERT OR REPLACE INTO joined_handles VALUES (@fromId, @toKey)').run(join);
  });
  return duplicates;
}

/** Whether later records have undone a join: its account changed its handle, or another has it too. */
export function hasOutdatedJoins(study: Study): boolean {
  const outdated = `SELECT 1 FROM joined_handles WHERE account IS NOT ${soleHolder('joined_handles.id')}`;
  return study.sql(outdated).get() !== undefined;
}
