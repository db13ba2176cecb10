import { constants, getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { CancelledError, messageOf } from '../../common/errors.ts';
import { openStudy } from '../../store/open.ts';
import { type Answer, answerOf, contextOf, type Job } from '../operation.ts';
import { findOperation } from '../table.ts';
import { watchedTask } from './progress.ts';
import type { JobMessage, JobOrder } from './thread.ts';

const send = (message: JobMessage): void => parentPort?.postMessage(message);

async function carryOut({ name, input, studyPath, cancelled }: JobOrder): Promise<Answer> {
  const abort = new AbortController();
  parentPort?.once('message', () => abort.abort(new CancelledError()));
  const task = watchedTask(abort.signal, cancelled, (progress) => send({ progress }));
  const job = (await findOperation(name)) as Job;
  const study = studyPath === undefined ? undefined : openStudy(studyPath);
  try {
    return await answerOf(() => job.run(input, contextOf(study, { task })));
  } finally {
    study?.close();
  }
}

// The window wins over a job. Only Linux gives a priority to one thread, and to the workers that it starts.
if (process.platform === 'linux')
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));

try {
  send({ result: await carryOut(workerData as JobOrder) });
} catch (error) {
  send({ failure: messageOf(error) });
}
parentPort?.unref();
