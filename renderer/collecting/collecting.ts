import { defineStore } from 'pinia';
import { reactive, shallowRef } from 'vue';
import type { InputOf, ResultOf } from '../../main/api/types.ts';
import type { NetworkId } from '../../resources/networks.ts';
import { useImporting } from '../importing/store.ts';

export type Facts = ResultOf<'collect.networks'>[number];
export type Kind = Facts['kinds'][number];
export type Collection = ResultOf<'collect.list'>[number];
export type Access = NonNullable<InputOf<'collect.run'>['access']>;

export const KINDS = {
  panel: { label: 'A panel', help: 'Fetches the posts and reposts of accounts that you choose.' },
  search: { label: 'A search', help: 'Fetches the posts that a search finds.' },
  crawl: {
    label: "The paper's crawl",
    help: "As Harakawa et al. (2018) did: samples a hashtag's active posters, and fetches their reposts, whom they follow and what those posted.",
  },
  listen: { label: 'Listen', help: 'Keeps posts and reposts as they are made, while Undertone is open.' },
} satisfies Record<Kind, object>;

/** How an earlier collection can go on. */
export const WAYS = {
  continue: { action: 'Continue', help: 'Goes on from where it stopped.' },
  update: {
    action: 'Update',
    help: 'Fetches what is new, refreshes counts, and removes from the study what has been deleted. Codes are kept.',
  },
  listen: { action: 'Listen', help: 'Goes on from the last event that was stored.' },
};

/** Each kind's numbers. The engine owns their defaults. */
export const NUMBERS = {
  panel: { postsEach: 'Most posts an account' },
  search: { searchPosts: 'Most posts' },
  crawl: { readers: 'Readers to sample', days: 'Days to look back', postsEach: 'Most posts an account' },
  listen: {},
};

export const SAMPLING = {
  minPosts: 'Least posts',
  minFollows: 'Least followees and followers',
  maxFollows: 'Most followees and followers',
  searchPosts: 'Hashtag posts to search',
  seed: 'Seed of the sample',
};

export const OPTIONS = {
  follows: 'Follow lists',
  followeePosts: "Followees' posts",
  reposters: 'Who reposted each post',
  images: 'Images',
  followersOnly: 'Posts for followers only',
};

const linesOf = (text: string, parting: RegExp): string[] =>
  text
    .split(parting)
    .map((line) => line.trim())
    .filter(Boolean);

/** What was typed stays here, so that a refused password or a closed dialog loses none of it. */
export const useCollecting = defineStore('collecting', () => {
  const importing = useImporting();
  const missing = shallowRef<{ of: unknown; accounts: ResultOf<'collect.run'>['missing'] }>();
  const draft = reactive({
    network: 'bluesky' as NetworkId,
    kind: 'panel' as Kind,
    server: '',
    accounts: '',
    table: undefined as (ResultOf<'collect.readPanel'> & { path: string }) | undefined,
    list: '',
    query: '',
    words: '',
    since: '',
    until: '',
    options: {} as Partial<Record<keyof typeof OPTIONS, boolean>>,
    numbers: { panel: {}, search: {}, crawl: {}, listen: {} } as Record<
      Kind,
      Partial<Record<string, number | ''>>
    >,
  });

  /** The draft as the engine takes it. Until it `isFilled`, examples stand in, so that defaults can be shown. */
  function settingsFor(facts: Facts): { settings: InputOf<'collect.estimate'>; isFilled: boolean } {
    const { kind, table, options } = draft;
    const accounts = [...(table?.accounts ?? []), ...linesOf(draft.accounts, /[\s,;]/)];
    const list = (facts.lists && draft.list) || undefined;
    const words = kind === 'listen' ? linesOf(draft.words, /[\n,;]/) : [];
    const hasSubject =
      kind === 'panel' || kind === 'listen'
        ? Boolean(accounts.length || list || words.length)
        : draft.query !== '';
    const members = {
      accounts: hasSubject ? accounts : [facts.examples.account],
      attributes: table?.attributes,
      list,
    };
    const query = draft.query || '#any';
    const span = {
      ...options,
      followersOnly: facts.hasFollowersOnly && options.followersOnly,
      server: facts.hasServers ? draft.server || 'any.example' : undefined,
      since: draft.since || undefined,
      until: draft.until || undefined,
    };
    const own = {
      panel: { ...members, ...span },
      search: { query, ...span },
      crawl: { hashtag: query, images: options.images },
      listen: { ...members, words },
    }[kind];
    const numbers = Object.fromEntries(
      Object.entries(draft.numbers[kind]).filter(([, value]) => value !== ''),
    );
    return {
      settings: { kind, network: facts.id, ...own, ...numbers } as InputOf<'collect.estimate'>,
      isFilled: hasSubject && !(facts.hasServers && !draft.server),
    };
  }

  /** Shows what a collection brought, where imports show theirs. */
  async function show(title: string, coming: Promise<ResultOf<'collect.run'>>): Promise<void> {
    importing.outcome = undefined;
    const result = await coming;
    const next = result.finished ? '' : ' Continue it from the list below.';
    importing.outcome = {
      title: result.finished ? title : 'Stopped at your cap',
      counts: result,
      remark: result.summary + next,
    };
    missing.value = { of: importing.outcome, accounts: result.missing };
  }

  return { draft, missing, settingsFor, show };
});
