import { type ResourceLimits, Worker } from 'node:worker_threads';
import { siblingModule } from '../../common/paths.ts';
import type { Answer } from '../operation.ts';
import type { Progress } from './progress.ts';

export interface JobOrder {
  name: string;
  input: unknown;
  studyPath: string | undefined;
  cancelled: Int32Array;
}

export type JobMessage = { progress: Progress } | { result: Answer } | { failure: string };

/** Runs one job in a thread of its own, which ends with it and so gives all its memory back. */
export function runInThread(
  order: JobOrder,
  signal: AbortSignal,
  show: (progress: Progress) => void,
  resourceLimits?: ResourceLimits,
): Promise<Answer> {
  const worker = new Worker(siblingModule(import.meta.url, './job.worker'), {
    workerData: order,
    resourceLimits,
  });
  signal.addEventListener('abort', () => worker.postMessage('cancel'));
  return new Promise((resolve, reject) => {
    worker.on('message', (message: JobMessage) => {
      if ('progress' in message) show(message.progress);
      else if ('result' in message) resolve(message.result);
      else reject(new Error(message.failure));
    });
    worker.on('error', reject);
    worker.on('exit', () => reject(new Error('The job stopped unexpectedly.')));
  });
}
