import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { NETWORK_IDS, NETWORKS } from '../../../resources/networks.ts';
import { checked } from '../../common/checked.ts';
import { UserError } from '../../common/errors.ts';
import { serverAddress } from '../../common/server-address.ts';
import { ERASED } from '../../store/removal/censor.ts';
import type { Kind } from './network.ts';
import { COLLECTORS } from './networks/index.ts';

export const DAY_MS = 86_400_000;
/** How far back a collection with no first day goes. */
const USUAL_DAYS = 30;
/** Jetstream follows no more. */
export const MOST_ACCOUNTS = 10_000;
const HASHTAG = /^#?[\p{L}\p{M}\p{N}_]{1,64}$/u;
const ONE_HASHTAG = 'Give one hashtag, such as #rstats.';

const whole = (least: number, most: number, usual: number) => z.int().min(least).max(most).default(usual);
const off = z.boolean().default(false);
const day = z.iso.date('Write a date as year-month-day, such as 2026-03-31.').optional();

const isLoopback = (host: string): boolean => ['127.0.0.1', 'localhost', '[::1]'].includes(host);

const address = serverAddress.refine(
  (origin) => /^(https|wss):/.test(origin) || isLoopback(URL.parse(origin)?.hostname ?? ''),
  'Give an https address, so that no secret travels in the open.',
);

const network = z.enum(NETWORK_IDS);

const members = {
  accounts: z.array(z.string().max(2000)).max(MOST_ACCOUNTS).default([]),
  /** Each has a value, or an empty text, for each of `accounts`. */
  attributes: z.array(z.object({ name: z.string(), cells: z.array(z.string()) })).default([]),
  /** The link of a list or starter pack. */
  list: z.string().trim().min(1).max(2000).optional(),
};

const spanAndOptions = {
  server: address.optional(),
  /** The first and the last day, in UTC. Without a last one, each update goes on to its own time. */
  since: day,
  until: day,
  /** The most to read of one account. */
  postsEach: whole(1, 1_000_000, 10_000),
  follows: off,
  followeePosts: off,
  reposters: off,
  images: off,
  followersOnly: off,
};

const KIND_NAMES = { panel: 'a panel', search: 'a search', crawl: "the paper's crawl", listen: 'listening' };

const settingsOfKind = <Own extends Kind, Shape extends z.ZodRawShape>(kind: Own, shape: Shape) =>
  z.strictObject(
    { kind: z.literal(kind), network, ...shape },
    {
      error: (issue) =>
        issue.code === 'unrecognized_keys'
          ? `The option “${issue.keys[0].slice(0, 60).replace(/[A-Z]/g, '-$&').toLowerCase()}” does not apply to ${KIND_NAMES[kind]}.`
          : undefined,
    },
  );

/** The shape of settings, as they are stored. */
const storedSchema = z.discriminatedUnion('kind', [
  settingsOfKind('panel', { ...members, ...spanAndOptions }),
  settingsOfKind('search', {
    query: z.string().trim().min(1, 'Say what to search for.').max(1000),
    searchPosts: whole(1, 10_000_000, 10_000),
    ...spanAndOptions,
  }),
  // The defaults for active accounts are the paper's.
  settingsOfKind('crawl', {
    hashtag: z
      .string()
      .trim()
      .regex(HASHTAG, ONE_HASHTAG)
      .transform((tag) => tag.replace('#', '').toLowerCase()),
    /** How many of the hashtag's latest posts to take posters from. */
    searchPosts: whole(1, 100_000, 500),
    readers: whole(1, 10_000, 20),
    days: whole(1, 3650, USUAL_DAYS),
    /** X gives no more than an account's latest 3,200. */
    postsEach: whole(1, 3200, 300),
    minPosts: whole(0, 1_000_000, 100),
    /** Bounds on both followees and followers. */
    minFollows: whole(0, 100_000, 100),
    maxFollows: whole(1, 100_000, 1000),
    seed: whole(0, 2 ** 31, 1),
    images: off,
  }),
  settingsOfKind('listen', {
    ...members,
    words: z.array(z.string().trim().min(1).max(200)).max(1000).default([]),
  }),
]);
export type Settings = z.output<typeof storedSchema>;
export type SettingsOf<Kinds extends Kind> = Extract<Settings, { kind: Kinds }>;

export const storedSettings = (json: string): Settings => checked(storedSchema, JSON.parse(json));

/** Whether settings are those of a stored collection, in which the name of an erased account is overwritten. */
export function areSame(storedJson: string, json: string): boolean {
  const [stored, given] = [storedSettings(storedJson), storedSettings(json)];
  if ('accounts' in stored && 'accounts' in given)
    given.accounts = given.accounts.map((name, place) => (stored.accounts[place] === ERASED ? ERASED : name));
  return isDeepStrictEqual(stored, given);
}

function problemOf(settings: Settings): string | undefined {
  const [{ facts }, { name }] = [COLLECTORS[settings.network], NETWORKS[settings.network]];
  if (!facts.kinds.includes(settings.kind)) return `${name} does not allow ${KIND_NAMES[settings.kind]}.`;
  if (settings.kind === 'crawl')
    return settings.minFollows > settings.maxFollows
      ? 'The least number of follows is above the most.'
      : undefined;
  if (settings.kind === 'search') {
    if (facts.searches === 'hashtag' && !HASHTAG.test(settings.query))
      return `${name} can be searched only for a hashtag. ${ONE_HASHTAG}`;
  } else {
    if (settings.list && !facts.lists) return `Lists on ${name} are private. Name the accounts instead.`;
    if (
      settings.accounts.length === 0 &&
      !settings.list &&
      !('words' in settings && settings.words.length > 0)
    )
      return settings.kind === 'panel'
        ? 'Name the accounts of the panel.'
        : 'Name accounts or words to listen for.';
    if (settings.kind === 'listen') return undefined;
  }
  if (facts.hasServers && !settings.server) return `Say which ${name} server to collect from.`;
  if (settings.followersOnly && !facts.hasFollowersOnly) return `${name} has no posts for followers only.`;
  const { since, until } = spanOf(settings, Date.now());
  if (since >= until)
    return `The first day is ${settings.until && since < Date.now() ? 'after the last' : 'in the future'}.`;
  return undefined;
}

/** An account as it was typed or pasted, in the form that its network takes. Apps put direction marks around a handle. */
export function accountNameOn(id: Settings['network'], typed: string): string {
  const name = COLLECTORS[id].accountName(typed.replace(/\p{Cf}/gu, '').trim());
  if (name !== undefined) return name;
  throw new UserError(
    `"${typed.slice(0, 80)}" is no handle on ${NETWORKS[id].name}. One looks like ${COLLECTORS[id].facts.examples.account}.`,
  );
}

export const settingsSchema = storedSchema.transform((settings): Settings => {
  const problem = problemOf(settings);
  if (problem) throw new UserError(problem);
  if (!('accounts' in settings)) return settings;
  return {
    ...settings,
    accounts: settings.accounts.map((typed) =>
      typed === ERASED ? typed : accountNameOn(settings.network, typed),
    ),
  };
});

export const accessSchema = z.object({
  service: address.optional(),
  stream: address.optional(),
  handle: z.string().trim().optional(),
  secret: z
    .string()
    .trim()
    .regex(/^[ -~]*$/, 'A token or app password has only plain letters, digits and signs.')
    .optional(),
});

/** The span of a round that begins `now`. It includes `since`, and not `until`. */
export function spanOf(settings: Settings, now: number): { since: number; until: number } {
  const latest = now - COLLECTORS[settings.network].settlingMs;
  if (settings.kind === 'listen') return { since: now, until: now };
  if (settings.kind === 'crawl') return { since: latest - settings.days * DAY_MS, until: latest };
  const until = Math.min(latest, settings.until ? Date.parse(settings.until) + DAY_MS : Infinity);
  return { since: settings.since ? Date.parse(settings.since) : until - USUAL_DAYS * DAY_MS, until };
}
