import { parentPort, workerData } from 'node:worker_threads';
import { createBirpc } from 'birpc';
import { messageOf } from '../../common/errors.ts';
import { openStudy } from '../../store/open.ts';
import { answerOf, type Query } from '../operation.ts';
import { findOperation } from '../table.ts';
import type { QuerySide, QueryStudy } from './thread.ts';

const { studyPath } = workerData as QueryStudy;
const study = openStudy(studyPath);

createBirpc<object, QuerySide>(
  {
    async ask(name, input) {
      const query = (await findOperation(name)) as Query;
      // An error's code does not survive the port, so it is put into words here.
      return answerOf(() => query.run(input, { study })).catch((error) =>
        Promise.reject(new Error(messageOf(error))),
      );
    },
    close() {
      study.close();
      // In a worker this ends only the thread, and with it any query that is between two slices.
      process.exit();
    },
  },
  {
    post: (message) => parentPort?.postMessage(message),
    on: (listener) => parentPort?.on('message', listener),
  },
);
