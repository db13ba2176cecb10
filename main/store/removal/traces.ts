import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { writeInSlices } from '../in-slices.ts';
import { dropModel, storedModels } from '../runs/weights.ts';
import type { Study } from '../study.ts';
import { Censor, ERASED } from './censor.ts';
import { Erasures } from './erasures.ts';

// Rows that point at a tweet or account by key go with it. These name one by its id, its handle or its words.

/** Filters and settings. */
const JSON_COLUMNS = [
  ['saved_filters', 'filter'],
  ['settings', 'value'],
  ['runs', 'settings'],
  ['runs', 'input'],
  ['crawls', 'settings'],
];
/** Only under these keys, since a handle such as "time" or "topic" can also be a setting's value. */
const NAMING_KEYS = new Set(['values', 'tweets', 'accounts', 'handles']);
const PROSE_COLUMNS = [
  ['samples', 'method'],
  ['imports', 'source'],
  ['runs', 'name'],
];

const panelSchema = z.looseObject({
  accounts: z.array(z.string()),
  attributes: z.array(z.looseObject({ cells: z.array(z.string()) })),
});

/** A collection's settings hold its panel's attributes, in the order of its accounts. */
function withoutErasedAttributes(json: string): string {
  const settings = JSON.parse(json) as object;
  const panel = panelSchema.safeParse(settings).data;
  const attributes = panel?.attributes.map((attribute) => ({
    ...attribute,
    cells: attribute.cells.map((cell, place) => (panel.accounts[place] === ERASED ? '' : cell)),
  }));
  return panel?.accounts.includes(ERASED) ? JSON.stringify({ ...settings, attributes }) : json;
}

function censorJson(censor: Censor, json: string): string {
  const censored = (item: unknown): unknown =>
    typeof item === 'string' && censor.isMarked(item) ? ERASED : item;
  return JSON.stringify(JSON.parse(json), (key, value: unknown) => {
    if (typeof value === 'string') return censor.words(value);
    return NAMING_KEYS.has(key) && Array.isArray(value) ? value.map(censored) : value;
  });
}

function revise(study: Study, [table, column]: string[], change: (text: string) => string): void {
  const texts = study.sql<string>(`SELECT DISTINCT ${column} FROM ${table}`).pluck().all();
  const changes = texts.map((old) => [change(old), old]).filter(([fresh, old]) => fresh !== old);
  const update = study.sql(`UPDATE OR REPLACE ${table} SET ${column} = ? WHERE ${column} = ?`);
  writeInSlices(study, changes, (values) => update.run(values));
}

function censorNames(study: Study, censor: Censor): void {
  for (const place of JSON_COLUMNS) revise(study, place, (json) => censorJson(censor, json));
  revise(study, ['crawls', 'settings'], withoutErasedAttributes);
  for (const place of PROSE_COLUMNS) revise(study, place, (text) => censor.words(text));
  const withoutMarked = (ids: string): string =>
    ids
      .split(' ')
      .filter((id) => !censor.isMarked(id))
      .join(' ') ||
    (ids && ERASED);
  for (const [table, column] of [
    ['crawl_steps', 'subject'],
    ['crawl_accounts', 'id'],
  ]) {
    revise(study, [table, column], withoutMarked);
    study.write('data', () => study.sql(`DELETE FROM ${table} WHERE ${column} = ?`).run(ERASED));
  }
}

/** A run keeps its results, with a made-up id for each reader and tweet that has gone. It can never be current again. */
function renameInTestEvents(study: Study): void {
  const present = (column: string, table: string): string => `(
    SELECT json_group_array(coalesce(found.id, 'removed-' || (listed.key + 1)) ORDER BY listed.key)
    FROM json_each(${column}) listed LEFT JOIN ${table} found ON found.id = listed.value)`;
  const select = study.sql<[string, string, number]>(
    `SELECT readers, tweets, readers <> reader_ids OR tweets <> tweet_ids FROM (
       SELECT reader_ids, tweet_ids, ${present('reader_ids', 'accounts')} AS readers, ${present('tweet_ids', 'tweets')} AS tweets
       FROM test_events WHERE digest = ?)`,
  );
  for (const old of study.sql<string>('SELECT digest FROM test_events').pluck().all()) {
    const [readers, tweets, isChanged] = select.raw().get(old) ?? [];
    if (!isChanged) continue;
    // Under a new name, so that a later run on the same events stores them afresh.
    const names = { old, fresh: randomUUID() };
    study.write('runs', () => {
      study.db.pragma('defer_foreign_keys = ON');
      study
        .sql(
          'UPDATE test_events SET digest = @fresh, reader_ids = @readers, tweet_ids = @tweets WHERE digest = @old',
        )
        .run({ ...names, readers, tweets });
      study
        .sql(
          "UPDATE runs SET test_events = @fresh, fingerprint = '', checked_at = '' WHERE test_events = @old",
        )
        .run(names);
    });
  }
}

/** A model for ranking knows ids and words. It is trained again when it is next wanted. */
function dropModels(study: Study, since: number): void {
  const earlier = study.sql<string>('SELECT fit FROM run_models WHERE saved_at < ?').pluck().all(since);
  for (const fit of storedModels(study)) if (!earlier.includes(fit)) dropModel(study, fit);
}

/** The index keeps a deleted text's words until it happens to merge them away. It fills again at the next search. */
function emptySearchIndex(study: Study): void {
  study.write([], () =>
    study.db.exec(`
      INSERT INTO tweet_search (tweet_search) VALUES ('delete-all');
      UPDATE search_progress SET last_key = 0;
      DELETE FROM search_changes;`),
  );
}

/** Clears what is left of removed tweets and accounts outside their own rows. `since` is when they came in. */
export function removeTraces(study: Study, since: number | null): void {
  const erasures = new Erasures(study);
  if (!erasures.isEmpty) censorNames(study, new Censor(erasures));
  // Both are only shortcuts, and can hold a scope.
  study.write([], () =>
    study.db.exec("DELETE FROM recent_inputs; DELETE FROM settings WHERE name = 'timeline summary'"),
  );
  renameInTestEvents(study);
  if (since !== null) dropModels(study, since);
  emptySearchIndex(study);
  const sources = study.sql<string>(
    'SELECT source FROM image_sources WHERE source NOT IN (SELECT location FROM tweet_media)',
  );
  const remove = study.sql('DELETE FROM image_sources WHERE source = ?');
  writeInSlices(study, sources.pluck().all(), (source) => remove.run(source), { topic: 'images' });
}
