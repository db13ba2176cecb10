import { writeInSlices } from '../in-slices.ts';
import type { Study } from '../study.ts';
import { dropModel, storedModels } from './weights.ts';

/** The id of the run that follows the window's switches. It is rewritten with each change, until it is kept. */
export const LIVE_RUN = '0';

/** `settings`, `plan` and `input` are JSON. Check them with a schema: the file may come from anyone. */
export interface RunRecord {
  id: string;
  name: string;
  createdAt: number;
  settings: string;
  plan: string;
  algorithmVersion: number;
  fingerprint: string;
  checkedAt: string;
  studyChanged: number;
  input: string;
}

export type NewRun = Omit<RunRecord, 'id' | 'name' | 'studyChanged'> & {
  /** The digest under which they are saved. */
  testEvents: string;
};

/** Newest first, and the live run last. */
export function readRunRecords(study: Study): RunRecord[] {
  const select = `SELECT CAST(id AS TEXT) AS id, name, created_at AS createdAt, settings, plan, fingerprint, input,
      algorithm_version AS algorithmVersion, checked_at AS checkedAt, study_changed AS studyChanged
    FROM runs ORDER BY runs.id DESC`;
  return study.sql<RunRecord>(select).all();
}

const COLUMNS = 'created_at, settings, plan, algorithm_version, fingerprint, checked_at, input, test_events';

function dropUnusedEvents(study: Study): void {
  const used = 'SELECT test_events FROM runs UNION SELECT test_events FROM recent_inputs';
  study.sql(`DELETE FROM test_events WHERE digest NOT IN (${used})`).run();
}

/** Gives the new run's id, after which it is named. A live run takes the place of the last. */
export function insertRun(study: Study, run: NewRun, isLive = false): string {
  return study.write('runs', () => {
    if (isLive) study.sql('DELETE FROM runs WHERE id = ?').run(LIVE_RUN);
    const insert = study.sql(
      `INSERT INTO runs (id, name, ${COLUMNS}) VALUES (:id, 'Live run',
         :createdAt, :settings, :plan, :algorithmVersion, :fingerprint, :checkedAt, :input, :testEvents)`,
    );
    const id = String(insert.run({ ...run, id: isLive ? LIVE_RUN : null }).lastInsertRowid);
    if (!isLive) renameRun(study, id, `Run ${id}`);
    dropUnusedEvents(study);
    return id;
  });
}

/** Turns the live run into one like any other, and gives its new id. */
export function numberLiveRun(study: Study): string {
  return study.write('runs', () => {
    const copy = study.sql(`INSERT INTO runs (name, ${COLUMNS}, study_changed)
      SELECT '', ${COLUMNS}, study_changed FROM runs WHERE id = ?`);
    const id = String(copy.run(LIVE_RUN).lastInsertRowid);
    study.sql('UPDATE run_results SET run = ? WHERE run = ?').run(id, LIVE_RUN);
    study.sql('DELETE FROM runs WHERE id = ?').run(LIVE_RUN);
    renameRun(study, id, `Run ${id}`);
    return id;
  });
}

export function renameRun(study: Study, id: string, name: string): void {
  study.write('runs', () => study.sql('UPDATE runs SET name = ? WHERE id = ?').run(name, id));
}

export function markChecked(study: Study, id: string, checkedAt: string, studyChanged: boolean): void {
  const update = study.sql('UPDATE runs SET checked_at = ?, study_changed = ? WHERE id = ?');
  study.write('runs', () => update.run(checkedAt, Number(studyChanged), id));
}

export function saveResult(study: Study, id: string, result: { key: string }, fits: string[]): void {
  const insert = study.sql('INSERT OR REPLACE INTO run_results SELECT id, ?, ?, ? FROM runs WHERE id = ?');
  study.write('runs', () => insert.run(result.key, JSON.stringify(result), JSON.stringify(fits), id));
}

export function readResults(study: Study, id: string): unknown[] {
  const results = study.sql<string>('SELECT result FROM run_results WHERE run = ?').pluck().all(id);
  return results.map((result): unknown => JSON.parse(result));
}

/** The digests of a result's fits, in the order of its seeds. */
export function readResultFits(study: Study, id: string, key: string): string[] {
  const select = 'SELECT value FROM run_results AS result, json_each(fits) WHERE run = ? AND result.key = ?';
  return study.sql<string>(select).pluck().all(id, key);
}

/** The fits of the results of the runs that compare so with run `:id`. */
const fitsOf = (comparison: string): string =>
  `SELECT value FROM run_results, json_each(fits) WHERE run ${comparison} :id`;

/** Removes a run, and then in short writes the scores and weights that no other run uses. */
export function deleteRun(study: Study, id: string): void {
  const unused = study.write('runs', () => {
    const select = study.sql<string>(`${fitsOf('=')} EXCEPT ${fitsOf('<>')}`);
    const itsOwn = select.pluck().all({ id });
    study.sql('DELETE FROM runs WHERE id = ?').run(id);
    const isLast = study.sql('SELECT 1 FROM runs').get() === undefined;
    if (isLast) for (const table of ['searches', 'recent_inputs']) study.sql(`DELETE FROM ${table}`).run();
    dropUnusedEvents(study);
    const everyFit = study.sql<string>('SELECT digest FROM fits').pluck();
    return isLast ? [...everyFit.all(), ...storedModels(study)] : itsOwn;
  });
  // A run that began meanwhile may have taken one up.
  const isUsed = study.sql('SELECT 1 FROM run_results, json_each(fits) WHERE value = ?');
  const remove = (fit: string): void => {
    if (isUsed.get(fit)) return;
    study.sql('DELETE FROM recent_rows WHERE ? IN (SELECT value FROM json_each(fits))').run(fit);
    study.sql('DELETE FROM fits WHERE digest = ?').run(fit);
  };
  writeInSlices(study, unused, remove, { topic: 'runs' });
  for (const fit of storedModels(study)) if (unused.includes(fit) && !isUsed.get(fit)) dropModel(study, fit);
}
