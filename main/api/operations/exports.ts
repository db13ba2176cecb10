import { z } from 'zod';
import type { ModelToExport } from '../../analyses/effects/export.ts';
import { PAPER_FACTORS } from '../../experiment/factors.ts';
import { fullestRow, leadingModel } from '../../experiment/runs/comparisons.ts';
import { findResult, findRun } from '../../experiment/runs/read.ts';
import { factorSet } from '../../experiment/runs/settings.ts';
import { timelineChanges } from '../../experiment/timelines/settings.ts';
import { tweetsOn } from '../../explore/listing/listing.ts';
import { viewSchema } from '../../explore/listing/view.ts';
import { writeLibffm } from '../../export/libffm.ts';
import { retweetsTable } from '../../export/retweets.ts';
import { scoresTable } from '../../export/scores.ts';
import { shareTable, sharingSchema } from '../../sharing/share-table.ts';
import { tweetsTable } from '../../export/tweets.ts';
import { writeTable } from '../../tables/write/write-table.ts';
import { filterSchema } from '../../variables/filter/schema.ts';
import { job } from '../operation.ts';

const path = z.string().min(1);

const selection = z.object({ path, filter: filterSchema.default({}), sharing: sharingSchema });

/** A workbook's XML is ten times its table, and V8 collects it much sooner in a heap of under two gigabytes. */
const WORKBOOK_HEAP = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 1900 };
const heapFor = ({ path, sharing }: z.output<typeof selection>) =>
  /\.xlsx$/i.test(path) && sharing === 'full' ? WORKBOOK_HEAP : undefined;

const tableExport = (title: string, tableOf: typeof tweetsTable) =>
  job(
    title,
    selection.extend({ source: viewSchema.shape.source }),
    ({ path, sharing, ...view }, { study, task }) => {
      const table = tableOf(
        study,
        view.filter,
        view.source.of === 'study' ? undefined : tweetsOn(study, view),
      );
      return writeTable(path, shareTable(study, table, sharing, task), task);
    },
    heapFor,
  );

export const tweets = tableExport('Exporting tweets', tweetsTable);
export const retweets = tableExport('Exporting retweets', retweetsTable);

/** With a `model`, whose options are checked once Effects has loaded: its rows, and an R script that fits it. */
export const events = job(
  'Exporting events',
  selection.extend({ model: z.custom<ModelToExport>().optional() }),
  async (input, { study, task }) =>
    (await import('../../analyses/effects/export.ts')).exportEvents(study, input, task),
  heapFor,
);

export const scores = job(
  'Exporting scores',
  selection.extend({ run: z.string().optional() }),
  (input, { study, task }) => {
    const run = findRun(study, input.run);
    findResult(run);
    const table = scoresTable(study, run, input.filter);
    return writeTable(input.path, shareTable(study, table, input.sharing, task), task);
  },
);

export const libffm = job(
  'Exporting for libffm',
  z.object({
    path,
    run: z.string().optional(),
    timelines: timelineChanges.default({}),
    factors: factorSet.optional(),
  }),
  async (input, { study, task }) => {
    const { finalDataset } = await import('../../experiment/runs/experiment.ts');
    const run = input.run === undefined ? undefined : findRun(study, input.run);
    const request = { ...run?.settings, timelines: { ...run?.settings.timelines, ...input.timelines } };
    const factors = input.factors ?? (run && fullestRow(run.planned, leadingModel(run.planned))?.factors);
    const { data, ...rows } = finalDataset(study, request, factors ?? PAPER_FACTORS, task);
    return writeLibffm(input.path, data, rows, task);
  },
);
