import { defineStore } from 'pinia';
import { computed, shallowRef } from 'vue';
import type { InputOf, ResultOf } from '../../main/api/types.ts';
import { countOf } from '../../resources/format.ts';
import { call } from '../app/api.ts';
import { desktop } from '../app/desktop.ts';
import { notify } from '../app/notices.ts';
import { router } from '../app/router.ts';

export type Mapping = NonNullable<InputOf<'imports.run'>['mapping']>;
export type UnreadFile = ResultOf<'imports.run'>['unread'][number];
export type TableReport = ResultOf<'imports.run'>['tables'][number];
export type Preview = ResultOf<'imports.preview'>;
export type Counts = ResultOf<'collect.sample'>;

export interface Outcome {
  title: string;
  counts: Counts;
  remark?: string;
  tables?: TableReport[];
  /** Imports the same again, with the posts for followers only that were left out. */
  addFollowersOnly?: () => Promise<unknown>;
}

export const useImporting = defineStore('importing', () => {
  const outcome = shallowRef<Outcome>();
  const unread = shallowRef<UnreadFile[]>([]);
  /** The table whose columns are being matched. */
  const matching = shallowRef<UnreadFile>();
  /** One match serves every waiting table with the same columns. */
  const matchingTables = computed(() =>
    unread.value.filter(({ layout }) => layout && layout === matching.value?.layout),
  );

  async function run(input: InputOf<'imports.run'>): Promise<UnreadFile[]> {
    const result = await call('imports.run', input);
    const forms = result.forms.map(({ form, files }) => `${form} (${countOf(files, 'file')})`);
    if (result.images > 0) forms.push(countOf(result.images, 'image'));
    if (forms.length > 0)
      outcome.value = {
        title: result.hasStored ? 'Imported' : 'Nothing was imported',
        counts: result,
        tables: result.tables,
        addFollowersOnly: result.hasFollowersOnly ? () => run({ ...input, followersOnly: true }) : undefined,
        remark: `Read as ${forms.join(', ')}.`,
      };
    else if (result.unread.length === 0)
      notify({ text: 'There is nothing to import there.', isFailure: true });
    return result.unread;
  }

  /** For a user who has gone to another screen meanwhile, and would take the import for done. */
  function pointToUnread(): void {
    if (unread.value.length === 0) return;
    notify({
      text: `${countOf(unread.value.length, 'file was', 'files were')} not imported yet.`,
      isFailure: true,
      action: { label: 'See why', run: () => router.push('/import') },
    });
  }

  async function importPaths(paths: string[]): Promise<void> {
    await router.push('/import');
    [outcome.value, unread.value] = [undefined, []];
    unread.value = await run({ paths, askFirst: true });
    if (router.currentRoute.value.path !== '/import') return pointToUnread();
    if (!outcome.value)
      matching.value =
        unread.value.find(({ isUnderstood }) => isUnderstood) ?? unread.value.find(({ layout }) => layout);
  }

  async function choose(what: 'files' | 'folder'): Promise<void> {
    const paths = await desktop.chooseFiles({
      title: `Import ${what === 'files' ? 'files' : 'a folder'}`,
      many: true,
      folders: what === 'folder',
    });
    if (paths.length > 0) await importPaths(paths);
  }

  async function importMatched(mapping: Mapping, saveMatch: boolean): Promise<void> {
    const tables = matchingTables.value;
    const [paths, sheets] = [tables.map(({ path }) => path), tables.flatMap((table) => table.sheets ?? [])];
    matching.value = undefined;
    // What crosses to the engine must be plain data.
    const chosen = JSON.parse(JSON.stringify({ ...mapping, sheets })) as Mapping;
    const still = await run({ paths, mapping: chosen, saveMatch });
    unread.value = [...unread.value.filter((file) => !tables.includes(file)), ...still];
  }

  async function getRealSample(): Promise<void> {
    await router.push('/import');
    const remark =
      'Four weeks of tweets by members of the US Congress, from the congresstweets archive by Alex Litel.';
    outcome.value = { title: 'Imported', counts: await call('collect.sample', {}), remark };
  }

  return { outcome, unread, matching, matchingTables, importPaths, choose, importMatched, getRealSample };
});

export const skippedIn = ({ skipped }: Counts): number => skipped.reduce((sum, { count }) => sum + count, 0);
