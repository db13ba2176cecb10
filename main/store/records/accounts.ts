import type { Study } from '../study.ts';
import type { OwnValueWriter } from './own-values.ts';
import type { AccountRecord } from './types.ts';

const DAY_MS = 86_400_000;
const CACHED_ACCOUNTS = 50_000;

const PROFILE_COLUMNS = {
  handle: 'handle',
  name: 'name',
  description: 'description',
  verified: 'verified',
  tweetCount: 'tweet_count',
  listedCount: 'listed_count',
  followeeCount: 'followee_count',
  followerCount: 'follower_count',
} as const;
type Field = keyof typeof PROFILE_COLUMNS;
const FIELDS = Object.keys(PROFILE_COLUMNS) as Field[];
const COLUMNS = Object.values(PROFILE_COLUMNS);

type Value = string | number | null;

/** `values` and `days` are in the order of `FIELDS`. */
interface Profile {
  key: number;
  id: string;
  values: Value[];
  days: number[];
}

const SELECT = `SELECT key, id, seen_on, ${COLUMNS.join()} FROM accounts
  WHERE key = coalesce((SELECT account FROM joined_handles WHERE id = @id), (SELECT key FROM accounts WHERE id = @id))`;
const INSERT = `INSERT INTO accounts (key, id, seen_on, ${COLUMNS.join()})
  VALUES ((SELECT key FROM former_accounts WHERE id = ?), ?, ?, ${COLUMNS.map(() => '?').join()})`;
const UPDATE = `UPDATE accounts SET seen_on = ?, ${COLUMNS.map((column) => `${column} = ?`).join()} WHERE key = ?`;
const UPDATE_DAYS = 'UPDATE accounts SET seen_on = ? WHERE key = ?';

const isHandleOnly = (id: string): boolean => id.startsWith('@');

/** The later sighting wins; on one day, the greater value. */
function offer(profile: Profile, index: number, value: Value, day: number): boolean {
  const [held, heldDay] = [profile.values[index], profile.days[index]];
  if (value === null || (held !== null && (day < heldDay || (day === heldDay && value <= held))))
    return false;
  profile.values[index] = value;
  profile.days[index] = day;
  return true;
}

/** Merges what records say of accounts into the study. Use it inside `study.write`. */
export class AccountWriter {
  readonly #study: Study;
  readonly #own: OwnValueWriter | undefined;
  readonly #known = new Map<string, Profile>();

  constructor(study: Study, own?: OwnValueWriter) {
    this.#study = study;
    this.#own = own;
  }

  /** Call when another connection may have changed the accounts. */
  forget(): void {
    this.#known.clear();
  }

  /** Gives the account's key. `seenAt` is a time at which the profile had these values. */
  put(account: AccountRecord, seenAt = 0): number {
    const id = account.id ?? `@${account.handle?.toLowerCase()}`;
    const profile = this.#find(id) ?? {
      key: 0,
      id,
      values: FIELDS.map(() => null),
      days: FIELDS.map(() => 0),
    };
    const day = Math.floor(seenAt / DAY_MS);
    let isSeenLater = false;
    let hasNewValue = false;
    for (let index = 0; index < FIELDS.length; index++) {
      const value = account[FIELDS[index]];
      if (value === undefined || (FIELDS[index] === 'handle' && id !== profile.id)) continue;
      const held = profile.values[index];
      isSeenLater =
        offer(profile, index, typeof value === 'boolean' ? Number(value) : value, day) || isSeenLater;
      hasNewValue ||= profile.values[index] !== held;
    }
    if (profile.key === 0) this.#insert(profile);
    else if (hasNewValue) this.#update(profile);
    else if (isSeenLater) this.#study.sql(UPDATE_DAYS).run(profile.days.join(), profile.key);
    if (account.attributes) this.#own?.putAttributes(profile.key, account.attributes);
    return profile.key;
  }

  /** Gives the account `id` whatever the profile of `handleOnlyId` adds to it, but for the spelling of the handle. */
  absorb(id: string, handleOnlyId: string): void {
    const [profile, other] = [this.#find(id), this.#find(handleOnlyId)];
    if (!profile || !other) return;
    FIELDS.forEach(
      (field, index) => field !== 'handle' && offer(profile, index, other.values[index], other.days[index]),
    );
    this.#update(profile);
    this.#known.delete(handleOnlyId);
  }

  #find(id: string): Profile | undefined {
    const known = this.#known.get(id);
    if (known) return known;
    const row = this.#study.sql<[number, string, string, ...Value[]]>(SELECT).raw().get({ id });
    if (!row) return undefined;
    const [key, ownId, days, ...values] = row;
    if (this.#known.size > CACHED_ACCOUNTS) this.forget();
    // A joined handle and its account must share one cached profile.
    const profile = (isHandleOnly(id) && ownId !== id && this.#find(ownId)) || {
      key,
      id: ownId,
      values,
      days: FIELDS.map((_, index) => Number(days.split(',')[index] ?? 0)),
    };
    this.#known.set(id, profile);
    return profile;
  }

  #insert(profile: Profile): void {
    const { id, days, values } = profile;
    profile.key = Number(this.#study.sql(INSERT).run(id, id, days.join(), values).lastInsertRowid);
    if (this.#known.size > CACHED_ACCOUNTS) this.forget();
    this.#known.set(id, profile);
  }

  #update({ key, days, values }: Profile): void {
    this.#study.sql(UPDATE).run(days.join(), values, key);
  }
}
