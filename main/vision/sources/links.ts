import type { LookupAddress } from 'node:dns';
import { lookup } from 'node:dns/promises';
import type { LookupFunction } from 'node:net';
import { request } from 'undici';
import { errorCode, UserError } from '../../common/errors.ts';
import { HttpClient, USER_AGENT } from '../../common/http.ts';
import type { Task } from '../../common/task.ts';
import { linkImage } from '../../store/images/images.ts';
import { unsettledLinks } from '../../store/images/sources.ts';
import type { Study } from '../../store/study.ts';
import { ImageProblem, MOST_IMAGE_BYTES, TOO_MANY_BYTES } from '../../models/limits.ts';
import { isPublicAddress, NOT_PUBLIC, refusalOf } from './address.ts';
import { type Intake, takeIn } from './intake.ts';

const MOST_REDIRECTS = 5;
/** So many in a row mean that the network is down or the server has had enough, not that the links are dead. */
const MOST_FAILURES_IN_A_ROW = 60;
const HEADERS = { ...USER_AGENT, accept: 'image/jpeg,image/png,image/webp,image/gif' };

interface LinkRules {
  isAllowed: (address: string) => boolean;
  /** For one image, redirects included. */
  milliseconds: number;
}

async function allowedAddresses(host: string, { isAllowed }: LinkRules): Promise<LookupAddress[]> {
  const found = await lookup(host, { all: true });
  if (found.every(({ address }) => isAllowed(address))) return found;
  throw new ImageProblem(NOT_PUBLIC);
}

/** The connection goes to the very addresses that were checked, so a name cannot change its answer in between. */
const guardedLookup =
  (rules: LinkRules): LookupFunction =>
  (host, _, answer) =>
    void allowedAddresses(host, rules).then(
      (found) => answer(null, found),
      (error: Error) => answer(error, []),
    );

/**
 * A proxy looks names up for itself, so it is given the checked address. For https it gets the name, as proxies
 * expect, even one that only they can look up: no private host has a certificate for a stranger's name.
 */
async function targetForProxy(link: string, rules: LinkRules): Promise<URL> {
  const url = new URL(link);
  // Few proxies open a tunnel to port 80.
  if (url.port === '') url.protocol = 'https:';
  const checked = allowedAddresses(url.hostname.replace(/^\[|\]$/g, ''), rules);
  if (url.protocol === 'https:') {
    await checked.catch((error: unknown) => {
      if (error instanceof ImageProblem || !url.hostname.includes('.')) throw error;
    });
    return url;
  }
  const found = await checked;
  url.hostname = found.find(({ family }) => family === 4)?.address ?? `[${found[0].address}]`;
  return url;
}

const clientFor = (rules: LinkRules): HttpClient =>
  new HttpClient({
    maxResponseSize: MOST_IMAGE_BYTES,
    allowH2: false,
    autoSelectFamily: true,
    connect: { lookup: guardedLookup(rules) },
  });

async function follow(
  link: string,
  wayTo: (url: string) => { http: HttpClient; rules: LinkRules },
  signal: AbortSignal,
): Promise<Uint8Array> {
  let url = link;
  for (let hop = 0; hop <= MOST_REDIRECTS; hop++) {
    const { http, rules } = wayTo(url);
    const refusal = refusalOf(url, rules.isAllowed);
    if (refusal) throw new ImageProblem(refusal);
    const { dispatcher, hasProxy } = await http.route(url, true);
    const { statusCode, headers, body } = await request(hasProxy ? await targetForProxy(url, rules) : url, {
      dispatcher,
      signal,
      headers: { ...HEADERS, host: new URL(url).host },
    });
    if (statusCode === 200) return body.bytes();
    await body.dump();
    if (statusCode < 300 || statusCode >= 400 || typeof headers.location !== 'string') {
      const mayPass = statusCode >= 500 || statusCode === 429 || statusCode === 408;
      throw new ImageProblem(`${mayPass ? 'server busy' : 'dead link'} (${statusCode})`, mayPass);
    }
    url = URL.parse(headers.location, url)?.href ?? '';
  }
  throw new ImageProblem('too many redirects');
}

function problemOf(error: unknown, deadline: AbortSignal): ImageProblem {
  if (error instanceof ImageProblem) return error;
  if (errorCode(error) === 'UND_ERR_RES_EXCEEDED_MAX_SIZE') return new ImageProblem(TOO_MANY_BYTES);
  return new ImageProblem(deadline.aborted ? 'no answer in time' : 'server not reached', true);
}

interface Fetching extends Partial<LinkRules> {
  /** Only the images of these, by their keys. */
  tweets?: number[];
  /** The origin of a server that the user has just named. It may be on their own network. */
  ownServer?: string;
}

/** Downloads the images that the tweets link to. Only ever called because the user asked. */
export async function fetchLinkedImages(
  study: Study,
  task: Task,
  { tweets: only, ownServer, isAllowed = isPublicAddress, milliseconds = 30_000 }: Fetching = {},
): Promise<Intake> {
  const [rules, ownRules] = [isAllowed, () => true].map((allows) => ({ isAllowed: allows, milliseconds }));
  await using http = clientFor(rules);
  await using own = clientFor(ownRules);
  const wayTo = (url: string) =>
    ownServer && URL.parse(url)?.origin === ownServer ? { http: own, rules: ownRules } : { http, rules };
  let failures = 0;

  async function read(link: string): Promise<Uint8Array> {
    const deadline = AbortSignal.timeout(rules.milliseconds);
    try {
      const bytes = await follow(link, wayTo, AbortSignal.any([task.signal, deadline]));
      failures = 0;
      return bytes;
    } catch (error) {
      task.signal.throwIfAborted();
      if (error instanceof UserError) throw error;
      const problem = problemOf(error, deadline);
      failures = problem.mayPass ? failures + 1 : 0;
      if (failures < MOST_FAILURES_IN_A_ROW) throw problem;
      throw new UserError(
        `Stopped after ${MOST_FAILURES_IN_A_ROW} links in a row failed: ${problem.message}. Check the connection and try later; the images so far are kept.`,
      );
    }
  }

  const wanted = only && new Set(only);
  const links = unsettledLinks(study).filter(
    ({ tweets }) => !wanted || tweets.some((key) => wanted.has(key)),
  );
  for (const { image, tweets } of links) {
    if (image !== null) study.write('images', () => linkImage(study, image, tweets));
  }
  const arrivals = links
    .filter(({ image }) => image === null)
    .map(({ location, tweets }) => ({ sources: [location], tweets, read: () => read(location) }));
  return await takeIn(study, task, 'Downloading images', arrivals);
}
