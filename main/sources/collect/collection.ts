import { randomUUID } from 'node:crypto';
import { NETWORKS } from '../../../resources/networks.ts';
import type { Task } from '../../common/task.ts';
import { CrawlState, listCrawls, type StoredCrawl } from '../../store/collecting/crawls.ts';
import { Holdings } from '../../store/collecting/holdings.ts';
import { addImport, dropIfEmpty, recordsOfImport } from '../../store/records/imports.ts';
import { writeInSlices } from '../../store/in-slices.ts';
import { tweetsIn } from '../../store/records/types.ts';
import type { Study } from '../../store/study.ts';
import { fetchLinkedImages } from '../../vision/sources/links.ts';
import type { Access } from './network.ts';
import { COLLECTORS } from './networks/index.ts';
import { type Outcome, outcomeOf, sourceOf } from './outcome.ts';
import { CapReached, Requester } from './requester.ts';
import { areSame, type Settings, spanOf, storedSettings } from './settings.ts';
import { Sitting } from './sitting.ts';
import { TooMuchMissing } from './stages/checks.ts';
import { stagesOf } from './stages/index.ts';

export interface Order {
  access: Access;
  /** The most requests of this sitting. */
  cap: number;
  /** Lets an update remove most of a collection. */
  removesMany?: boolean;
}

/** The network of these settings, ready to be asked. */
export async function linkTo(task: Task, settings: Settings, access: Access, cap?: number) {
  task.report('Connecting');
  const network = COLLECTORS[settings.network];
  const options = 'followersOnly' in settings ? settings : { server: undefined };
  const requester = new Requester(
    URL.parse(options.server ?? '')?.host ?? NETWORKS[settings.network].name,
    task,
    cap,
  );
  const connection = await network.connect(requester, access, options);
  return { network, requester, connection, [Symbol.asyncDispose]: () => requester[Symbol.asyncDispose]() };
}

/** The number of the newest collection that has these settings and `fits`, or else of a new one. */
export function findOrBegin(study: Study, settings: Settings, fits: (crawl: StoredCrawl) => boolean): number {
  const json = JSON.stringify(settings);
  const found = listCrawls(study).find((crawl) => fits(crawl) && areSame(crawl.settings, json));
  if (found) return found.key;
  const now = Date.now();
  const { since, until } = spanOf(settings, now);
  return study.write('data', () => {
    const { key } = addImport(study, sourceOf(settings), randomUUID());
    new CrawlState(study, key).begin(json, now, since, until);
    return key;
  });
}

/** Runs a round from where it stands. One that fails at its first request, as with a wrong token, leaves no trace. */
export async function runRound(sitting: Sitting, settings: Settings, removesMany = false): Promise<void> {
  const { study, state } = sitting.round;
  try {
    await sitting.run(stagesOf(sitting.round, settings, removesMany));
  } catch (error) {
    sitting.countRequests();
    if (error instanceof TooMuchMissing) study.write([], () => state.restart());
    if (!(error instanceof CapReached)) study.write('data', () => dropIfEmpty(study, state.key));
    throw error;
  }
}

async function carryOn(
  study: Study,
  task: Task,
  settings: Settings,
  order: Order,
  keyOf: () => number,
): Promise<Outcome> {
  await using link = await linkTo(task, settings, order.access, order.cap);
  const key = keyOf();
  const sitting = new Sitting(study, task, key, link);
  try {
    await runRound(sitting, settings, order.removesMany);
  } catch (error) {
    if (error instanceof CapReached) return outcomeOf(study, key);
    throw error;
  }
  const only = { tweets: sitting.round.holdings.posts(), ownServer: order.access.service };
  const intake =
    'images' in settings && settings.images ? await fetchLinkedImages(study, task, only) : undefined;
  sitting.finish(task);
  return outcomeOf(study, key, { images: intake?.added });
}

/** Collects, or continues an unfinished collection with the same settings. */
export const collect = (study: Study, task: Task, settings: Settings, order: Order): Promise<Outcome> =>
  carryOn(study, task, settings, order, () => findOrBegin(study, settings, ({ isFinished }) => !isFinished));

/** Format 1 did not list what a collection brought, but its import's records tell. */
function listHoldings(study: Study, key: number): void {
  const holdings = new Holdings(study, key, 0);
  writeInSlices(study, recordsOfImport(study, key), (record) => {
    for (const { id, text } of tweetsIn([record]))
      if (text !== undefined) holdings.addPost(id, undefined, false);
    if (record.kind === 'retweet') holdings.addRepost(record, record.id, false);
  });
}

/** Continues a collection or its update if that is unfinished, and otherwise begins an update. */
export function update(study: Study, task: Task, key: number, order: Order): Promise<Outcome> {
  const state = new CrawlState(study, key);
  const crawl = state.read();
  const settings = storedSettings(crawl.settings);
  return carryOn(study, task, settings, order, () => {
    if (state.isUnderWay()) return key;
    if (settings.kind === 'crawl' && crawl.round === 0) listHoldings(study, key);
    const now = Date.now();
    study.write('data', () => state.beginUpdate(now, spanOf(settings, now).until, randomUUID()));
    return key;
  });
}
