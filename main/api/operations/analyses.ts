import { z } from 'zod';
import type { Exhibit } from '../../../resources/exhibits.ts';
import { DESCRIPTIONS } from '../../analyses/index.ts';
import {
  analysisId,
  answerTo,
  controlsOf,
  describeOptions,
  findAnalysis,
  questionSchema,
} from '../../analyses/run.ts';
import { unwatched } from '../../common/task.ts';
import { action, job, query } from '../operation.ts';

const path = z.string().min(1);
const saving = () => import('../../report/save-exhibit.ts');

/** What each analysis is, and the options that it takes. */
export const list = action(z.object({ only: analysisId.optional() }), ({ only }) =>
  Promise.all(
    (only ? [only] : analysisId.options).map(async (id) => {
      const analysis = await findAnalysis(id);
      const { title, question, isSlow = false, options } = analysis;
      return {
        id,
        title,
        question,
        isSlow,
        hasFilter: 'filter' in options.shape,
        options: describeOptions(analysis),
      };
    }),
  ),
);

export const controls = query(
  questionSchema,
  (question, { study }) => controlsOf(study, question),
  () => 'describing',
);

export const answer = query(
  questionSchema,
  (question, { study }) => answerTo(study, question, unwatched),
  ({ analysis }) => (DESCRIPTIONS.includes(analysis) ? 'describing' : 'estimating'),
);

/** The same with progress and cancel, for an analysis that is slow. */
export const workOut = job('Working out an analysis', questionSchema, (question, { study, task }) =>
  answerTo(study, question, task),
);

/** An exhibit comes back as the engine gave it. The writers escape every text in it, and take no path from it. */
const exhibit = z.custom<Exhibit>(
  (value) => z.looseObject({ kind: z.string(), id: z.string(), title: z.string() }).safeParse(value).success,
);

export const save = job('Saving', z.object({ path, exhibit }), async (input, { study }) =>
  (await saving()).saveExhibit(study, input.path, input.exhibit),
);

export const saveAll = job(
  'Saving figures and tables',
  z.object({ path, exhibits: z.array(exhibit) }),
  async (input, { study }) => (await saving()).saveExhibits(study, input.path, input.exhibits),
);
