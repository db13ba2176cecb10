import type { Task } from '../../common/task.ts';
import { CrawlState, type Step } from '../../store/collecting/crawls.ts';
import { Holdings } from '../../store/collecting/holdings.ts';
import { writeInSlices } from '../../store/in-slices.ts';
import { type StudyRecord, type TweetRecord, tweetsIn } from '../../store/records/types.ts';
import type { Study } from '../../store/study.ts';
import { Importer } from '../pipeline/importer.ts';
import { type Batch, Preparer } from '../pipeline/prepare.ts';
import type { Connection, Network, Page } from './network.ts';
import type { Requester } from './requester.ts';
import { isPost, type Round, type Stage } from './stages/stage.ts';

export const SKIP_REASONS = {
  private: 'a private account',
  deleted: 'a deleted or suspended account',
  blocked: 'an account that blocks yours, or that you block',
};
const TRIES_FOR_BLANK_PAGE = 2;
const TRIES_FOR_NEW_PAGE = 4;
const STUCK: StudyRecord = {
  kind: 'note',
  reason: 'a list that the server kept repeating, which may be incomplete',
};

/** An answer with nothing in it, not even a way on. A server in trouble gives these too. */
const isBlank = ({ records, next, unavailable = [] }: Page): boolean =>
  next === undefined &&
  unavailable.every(({ why }) => why === 'deleted') &&
  records.every((record) => record.kind === 'follows' && record.followees.length === 0);

/** One sitting of a collection. Each answer is stored with the place reached in one transaction, so it can stop anywhere. */
export class Sitting {
  readonly round: Round;
  readonly #task: Task;
  readonly #requester: Requester;
  readonly #importer: Importer;
  readonly #preparer: Preparer;
  #countedRequests: number;

  constructor(
    study: Study,
    task: Task,
    key: number,
    link: { network: Network; connection: Connection; requester: Requester },
  ) {
    const state = new CrawlState(study, key);
    const crawl = state.read();
    this.round = { ...link, study, state, crawl, holdings: new Holdings(study, key, crawl.round) };
    this.#task = task;
    this.#requester = link.requester;
    this.#countedRequests = link.requester.made;
    this.#importer = new Importer(study, { source: '', fingerprint: crawl.fingerprint });
    this.#preparer = new Preparer(this.#importer.lexicon);
  }

  async run(stages: Stage[]): Promise<void> {
    const { study, state, crawl } = this.round;
    for (let index = Math.max(crawl.stage, 0); index < stages.length; index++) {
      this.#task.report(stages[index].title);
      if (index > crawl.stage) {
        writeInSlices(study, stages[index].subjects(), (subject) => state.addStep(index, subject));
        study.write([], () => state.openStage(index));
      }
      await this.#runStage(stages[index], index);
    }
  }

  /**
   * Analyses records before the study is locked. Their counts and profiles get the `time` at which they were read,
   * and so replace older ones.
   */
  prepare(records: StudyRecord[], time = this.round.crawl.beganAt): Batch {
    const counted = (tweet: TweetRecord): TweetRecord =>
      tweet.retweetCount === undefined ? tweet : { ...tweet, countedAt: time };
    const dated = records.map((record): StudyRecord => {
      if (record.kind === 'account') return { ...record, seenAt: time };
      if (record.kind === 'embedded') return { ...record, tweets: record.tweets?.map(counted) };
      return 'tweet' in record ? { ...record, tweet: counted(record.tweet) } : record;
    });
    return this.#preparer.prepare(dated);
  }

  /** Stores records as the collection's own. `brings` is as a stage says it. Call inside `study.write`. */
  store(batch: Batch, refs?: Page['refs'], brings?: Stage['brings'] | 'heard'): void {
    const [{ holdings }, { records }] = [this.round, batch];
    if (records.length === 0) return;
    this.#importer.write([batch]);
    for (const record of records) {
      const isSought = (brings === 'sought' || brings === 'heard') && record.kind === 'tweet';
      for (const { id, text } of tweetsIn([record]))
        if (text !== undefined) holdings.addPost(id, refs?.get(id), isSought);
      // A stream tells by itself of a repost that is undone.
      if (record.kind === 'retweet' && brings !== 'heard')
        holdings.addRepost(record, record.id && (refs?.get(record.id) ?? record.id), brings === 'listed');
    }
  }

  countRequests(): void {
    this.round.study.write([], () =>
      this.round.state.addRequests(this.#requester.made - this.#countedRequests),
    );
    this.#countedRequests = this.#requester.made;
  }

  /** Ends the round, and clears what was deleted from the file. */
  finish(task: Task): void {
    const { study, state } = this.round;
    study.write([], () => state.clearSteps());
    this.#importer.finish(task);
  }

  async #runStage(stage: Stage, index: number): Promise<void> {
    const { state } = this.round;
    const progress = state.stepsIn(index);
    const cursors = new Set<string>();
    for (let step; (step = state.nextStep(index));) {
      this.#task.report(stage.title, progress.done, progress.total);
      if (step.cursor === null) cursors.clear();
      else cursors.add(step.cursor);
      if (this.#take(stage, step, await this.#soundPage(stage, step, cursors))) progress.done++;
    }
  }

  /** Asks again for a page that is blank, or that leads back to one of `cursors`. */
  async #soundPage(stage: Stage, step: Step, cursors: Set<string>): Promise<Page> {
    for (let [blanks, repeats] = [0, 0]; ;) {
      const page = await stage.fetch(step);
      if (page.next === undefined || !cursors.has(page.next)) {
        if (!isBlank(page) || ++blanks === TRIES_FOR_BLANK_PAGE) return page;
      } else if (++repeats === TRIES_FOR_NEW_PAGE) {
        return { ...page, records: [...page.records, STUCK], next: undefined };
      }
    }
  }

  /** Stores a page, and tells whether its step is done. */
  #take(stage: Stage, step: Step, page: Page): boolean {
    const { study, state } = this.round;
    const { kept = [], others = [] } = Object.groupBy(page.records, (record) =>
      record === STUCK || (stage.keeps?.(record, step) ?? true) ? 'kept' : 'others',
    );
    const batch = this.prepare(kept);
    const posts = kept.filter(isPost).length;
    return study.write('data', () => {
      this.store(batch, page.refs, stage.brings);
      const news = [...this.#refreshed(others, page.refs), ...this.#unavailable(page)];
      const hasMore = page.next !== undefined && !stage.ends?.(page, step);
      const isCut = hasMore && step.items + posts >= (stage.most?.posts ?? Infinity);
      if (isCut && stage.most?.note) news.push({ kind: 'note', reason: stage.most.note });
      this.store(this.prepare(news));
      stage.learn?.({ ...page, records: kept }, step);
      const isDone = !hasMore || isCut;
      state.advance(step, isDone ? undefined : page.next, posts);
      if (isDone) stage.onDone?.(step);
      this.countRequests();
      return isDone;
    });
  }

  /**
   * Notes which of the collection's posts and reposts are among these records, and gives what is new about them.
   * An import keeps all its records, so an update must not bring every text again.
   */
  #refreshed(records: StudyRecord[], refs: Page['refs']): StudyRecord[] {
    const { holdings, crawl, network } = this.round;
    if (crawl.round === 0) return [];
    for (const record of records) if (record.kind === 'retweet') holdings.seeRepost(record);
    const seen = tweetsIn(records).filter(({ id }) => holdings.seePost(id, refs?.get(id)));
    const tweets = seen.flatMap((tweet): TweetRecord | [] => {
      const { id, retweetCount, likeCount, replyCount, quoteCount, viewCount } = tweet;
      const counts = { id, retweetCount, likeCount, replyCount, quoteCount, viewCount };
      if (tweet.editedAt !== undefined) return tweet;
      return retweetCount === undefined || holdings.hasCounts(counts) ? [] : counts;
    });
    const publishers = network.sizes.profiles === 0 ? seen.flatMap(({ publisher }) => publisher ?? []) : [];
    const accounts = [...new Map(publishers.map((account) => [account.id, account])).values()];
    return tweets.length + accounts.length > 0
      ? [{ kind: 'embedded', tweets, accounts, seenAt: crawl.beganAt }]
      : [];
  }

  /**
   * Counts each unavailable account once. If it returns, all its posts are read again. One that an earlier round
   * collected and that has turned private since leaves the study.
   */
  #unavailable({ unavailable = [] }: Page): StudyRecord[] {
    const { state, holdings, crawl } = this.round;
    return unavailable.flatMap(({ id, why }): StudyRecord[] => {
      if (state.give('unavailable', [id]).length === 0) return [];
      state.take('read', id);
      const skipped: StudyRecord = { kind: 'skipped', reason: SKIP_REASONS[why] };
      const leaves =
        crawl.round > 0 && why === 'private' && (state.has('member', id) || holdings.concern(id));
      return leaves ? [skipped, { kind: 'deletion', of: 'account', id, mayReturn: true }] : [skipped];
    });
  }
}
