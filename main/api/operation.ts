import type { ResourceLimits } from 'node:worker_threads';
import type { z } from 'zod';
import { UserError } from '../common/errors.ts';
import type { Task } from '../common/task.ts';
import type { Study } from '../store/study.ts';
import { type Topic, tracked } from '../store/topics.ts';
import type { Session } from './session.ts';

export interface Context {
  /** The open study. Reading this fails with a plain message when there is none. */
  readonly study: Study;
}

export interface ActionContext extends Context {
  readonly session: Session;
}

export interface JobContext extends Context {
  readonly task: Task;
}

export interface Action<Schema extends z.ZodType = z.ZodType, Result = unknown> {
  kind: 'action';
  input: Schema;
  run(input: z.output<Schema>, context: ActionContext): Result | Promise<Result>;
}

/**
 * Each has a thread and caches of its own, and a query waits only for those of its own lane. `describing` is for what
 * only lists or counts tweets, and `estimating` for what fits models.
 */
export type Lane = 'browsing' | 'describing' | 'estimating';

export interface Query<Schema extends z.ZodType = z.ZodType, Result = unknown> {
  kind: 'query';
  input: Schema;
  laneFor(input: z.output<Schema>): Lane;
  run(input: z.output<Schema>, context: Context): Result | Promise<Result>;
}

export interface Job<Schema extends z.ZodType = z.ZodType, Result = unknown> {
  kind: 'job';
  title: string;
  input: Schema;
  /** A job that streams much data bounds its garbage with these limits. It then gets a thread in a command too. */
  heapFor?(input: z.output<Schema>): ResourceLimits | undefined;
  run(input: z.output<Schema>, context: JobContext): Result | Promise<Result>;
}

/** A quick read or write. It runs on the engine's own thread, where everything else waits for it. */
export function action<Schema extends z.ZodType, Result>(
  input: Schema,
  run: Action<Schema, Result>['run'],
): Action<Schema, Result> {
  return { kind: 'action', input, run };
}

/**
 * A read that can take seconds in a large study, until its caches are warm. In the window queries have threads
 * and connections of their own, so an action, such as saving a code, never waits for them.
 */
export function query<Schema extends z.ZodType, Result>(
  input: Schema,
  run: Query<Schema, Result>['run'],
  laneFor: Query<Schema, Result>['laneFor'] = () => 'browsing',
): Query<Schema, Result> {
  return { kind: 'query', input, run, laneFor };
}

/**
 * Long work, with progress and cancel. In the window it gets a thread and a connection of its own, so it may
 * be synchronous. `title` is what the user sees, such as "Importing".
 */
export function job<Schema extends z.ZodType, Result>(
  title: string,
  input: Schema,
  run: Job<Schema, Result>['run'],
  heapFor?: Job<Schema, Result>['heapFor'],
): Job<Schema, Result> {
  return { kind: 'job', title, input, run, heapFor };
}

export type Operation = Action | Query | Job;

export function contextOf<Extra extends object>(study: Study | undefined, extra: Extra): Context & Extra {
  return {
    ...extra,
    get study() {
      if (!study) throw new UserError('No study is open.');
      return study;
    },
  };
}

/** An operation's result, which holds until one of the topics that it read is written. */
export interface Answer {
  value: unknown;
  topics: Topic[];
}

export async function answerOf(run: () => unknown): Promise<Answer> {
  const { value, topics } = tracked(run);
  return { value: await value, topics: [...topics] };
}
