import type { AccountRecord, RetweetRecord, StudyRecord, TweetRecord } from '../records/types.ts';
import { STAND_IN } from '../records/types.ts';
import { type Cause, type Erasures, wordsMark } from './erasures.ts';

/** Stands in others' words for the name of an erased account, and for a link to anything erased. */
export const ERASED = '[erased]';

const MENTION_OR_LINK =
  /https?:\/\/(?:\w+\.)?(?:twitter\.com|x\.com|bsky\.app)\/\S+|https?:\/\/[\w.-]+\/@\S+|@\w+(?:[.@-]+\w+)*/gi;

const REASONS: Record<Cause, string> = {
  erased: 'erased from this study',
  deleted: 'deleted by its author',
  withdrawn: 'deleted by its author',
};

type AccountMark = 'account' | 'handle' | 'holder';
const MOST_RECENT = 50_000;

/** Keeps the same object where nothing changes, so that callers can tell. */
function changed<Value extends object>(value: Value, changes: Partial<Value>): Value {
  for (const name in changes) if (value[name] !== changes[name]) return { ...value, ...changes };
  return value;
}

function changedList<Item>(items: Item[], change: (item: Item) => Item | undefined): Item[] {
  const result = items.map(change);
  return result.every((item, index) => item === items[index])
    ? items
    : result.filter((item) => item !== undefined);
}

/** Takes all that is marked out of records, on their way into a study or a replay. Make a new one for new marks. */
export class Censor {
  readonly #erasures: Erasures;
  /** The same accounts come again and again, and each look-up takes a hash. */
  readonly #recent: Record<AccountMark, Map<string, Cause | undefined>> = {
    account: new Map(),
    handle: new Map(),
    holder: new Map(),
  };

  constructor(erasures: Erasures) {
    this.#erasures = erasures;
  }

  /** Gives the very same list if nothing in it is marked. A record that goes is counted as skipped. */
  records(records: StudyRecord[]): StudyRecord[] {
    return this.#erasures.isEmpty ? records : changedList(records, (record) => this.#record(record));
  }

  /** Whether a word is the id or handle of something that has gone for good. */
  isMarked(word: string): boolean {
    const causes = [
      this.#idCause(word),
      this.#accountCause({ id: word }),
      this.#handleCause(word.replace(/^@/, '')),
    ];
    return causes.some((cause) => cause === 'erased' || cause === 'deleted');
  }

  /** Someone else's words, without the erased accounts and tweets that they name. */
  words<Text extends string | undefined>(text: Text): Text {
    const isErased = (kind: 'tweet' | 'account' | 'handle', name: string): boolean =>
      this.#erasures.causeOf([kind, kind === 'handle' ? name.toLowerCase() : name]) === 'erased';
    return text?.replace(MENTION_OR_LINK, (found) => {
      if (found.startsWith('@')) {
        // A mention can run on into the next word, as in "@name.Thanks".
        const name = [found, found.split(/\b(?=[.@-])/)[0]].find((some) => isErased('handle', some.slice(1)));
        return name ? ERASED + found.slice(name.length) : found;
      }
      const [, , host, ...path] = found.replace(/\W+$/, '').split(/[/?#]/);
      const name = path[0] === 'profile' ? path[1] : path[0]?.replace(/^@(.*)/, `$1@${host}`);
      const isToErased =
        (name && (isErased('handle', name) || isErased('account', name))) ||
        path.some((part) => isErased('tweet', part));
      return isToErased ? ERASED : found;
    }) as Text;
  }

  /** A tweet that stays, without what it tells of any that does not. */
  tweet(tweet: TweetRecord): TweetRecord {
    const { quotedId, quotedHandle, quotedText, replyTo, replyToId } = tweet;
    const quotesMarked =
      this.#idCause(quotedId) ??
      this.#handleCause(quotedHandle) ??
      (quotedId === undefined ? this.#wordsCause(quotedHandle, quotedText) : undefined);
    const repliesToMarked = this.#accountCause(replyTo);
    return changed(tweet, {
      text: this.words(tweet.text),
      values: tweet.values && this.#own(tweet.values),
      publisher: tweet.publisher && this.#account(tweet.publisher),
      ...(quotesMarked
        ? { quotedId: undefined, quotedHandle: undefined, quotedText: undefined }
        : { quotedText: this.words(quotedText) }),
      replyTo: replyTo && !repliesToMarked ? this.#account(replyTo) : undefined,
      // A reply to a post that its author deleted is still a reply.
      replyToId:
        repliesToMarked === 'erased' || this.#idCause(replyToId) === 'erased' ? undefined : replyToId,
    });
  }

  #record(record: StudyRecord): StudyRecord | undefined {
    const skipped = (cause?: Cause): StudyRecord | undefined =>
      cause && { kind: 'skipped', reason: REASONS[cause] };
    const accounts = (some: AccountRecord[]) =>
      changedList(some, (account) => (this.#accountCause(account) ? undefined : this.#account(account)));
    switch (record.kind) {
      case 'tweet':
        return (
          skipped(this.#tweetCause(record.tweet)) ?? changed(record, { tweet: this.tweet(record.tweet) })
        );
      case 'retweet':
        return (
          skipped(this.#retweetCause(record)) ??
          changed(record, { reader: this.#account(record.reader), tweet: this.tweet(record.tweet) })
        );
      case 'account':
        return (
          skipped(this.#accountCause(record.account)) ??
          changed(record, { account: this.#account(record.account) })
        );
      case 'follows':
        if (this.#accountCause(record.follower)) return undefined;
        return changed(record, {
          follower: this.#account(record.follower),
          followees: accounts(record.followees),
        });
      case 'embedded':
        return changed(record, {
          accounts: record.accounts && accounts(record.accounts),
          tweets:
            record.tweets &&
            changedList(record.tweets, (tweet) => (this.#tweetCause(tweet) ? undefined : this.tweet(tweet))),
        });
      default:
        return record;
    }
  }

  #account(account: AccountRecord): AccountRecord {
    return changed(account, { name: this.words(account.name), description: this.words(account.description) });
  }

  /** A column of the user's own table can hold anything, such as the handle that a tweet replies to. */
  #own<Values extends Record<string, unknown>>(values: Values): Values {
    const censored = Object.entries(values).map(([name, value]) => [
      name,
      typeof value !== 'string' ? value : this.isMarked(value) ? ERASED : this.words(value),
    ]);
    return changed(values, Object.fromEntries(censored) as Values);
  }

  #idCause(id: string | undefined): Cause | undefined {
    return id === undefined ? undefined : this.#erasures.causeOf(['tweet', id]);
  }

  #handleCause(handle: string | undefined, kind: 'handle' | 'holder' = 'handle'): Cause | undefined {
    return handle === undefined ? undefined : this.#recalledCause(kind, handle.toLowerCase());
  }

  #recalledCause(kind: AccountMark, name: string): Cause | undefined {
    const recent = this.#recent[kind];
    if (recent.size > MOST_RECENT) recent.clear();
    if (!recent.has(name)) recent.set(name, this.#erasures.causeOf([kind, name]));
    return recent.get(name);
  }

  #wordsCause(handle: string | undefined, text: string | undefined): Cause | undefined {
    return handle && text ? this.#erasures.causeOf(wordsMark(handle, text)) : undefined;
  }

  #accountCause(account: AccountRecord | undefined): Cause | undefined {
    if (account?.id === undefined) return this.#handleCause(account?.handle);
    return this.#recalledCause('account', account.id) ?? this.#handleCause(account.handle, 'holder');
  }

  #tweetCause({ id, publisher, text }: TweetRecord): Cause | undefined {
    return (
      this.#idCause(id) ??
      this.#accountCause(publisher) ??
      (id.startsWith(STAND_IN) ? this.#wordsCause(publisher?.handle, text) : undefined)
    );
  }

  #retweetCause({ id, reader, tweet }: RetweetRecord): Cause | undefined {
    return (
      this.#tweetCause(tweet) ??
      this.#accountCause(reader) ??
      this.#erasures.causeOf(id === undefined ? ['pair', reader.id ?? '', tweet.id] : ['retweet', id])
    );
  }
}
