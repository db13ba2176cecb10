import { resolve } from 'node:path';
import { z } from 'zod';
import { UserError } from '../../../common/errors.ts';
import { serverAddress } from '../../../common/server-address.ts';
import { forgetProblems, forgetSkippedFiles } from '../../../store/images/sources.ts';
import type { Study } from '../../../store/study.ts';
import { whileAddingImages } from '../../../store/unfinished.ts';
import { analyseImages, type AnalysisChoices, modelsFor } from '../../../vision/analyse.ts';
import { defaultVocabulary, editVocabulary, vocabularyOf } from '../../../vision/concepts/vocabulary.ts';
import { MOST_CONCEPTS } from '../../../models/limits.ts';
import { howToInstall } from '../../../models/catalogue.ts';
import { imageStatus } from '../../../vision/status.ts';
import { action, job } from '../../operation.ts';

const path = z.string().min(1);
const typed = z.array(z.string().max(1000)).max(MOST_CONCEPTS).default([]);

const choicesSchema = z.object({
  objects: z.string().optional(),
  concepts: z.string().optional(),
  /** A file, or `default`. */
  vocabulary: path.optional(),
  addConcepts: typed,
  removeConcepts: typed,
});

async function choicesOf(input: z.output<typeof choicesSchema>, study?: Study): Promise<AnalysisChoices> {
  const { objects, concepts, vocabulary: file, addConcepts, removeConcepts } = input;
  const { readVocabularyFile } = await import('../../../vision/concepts/file.ts');
  let vocabulary =
    file === undefined
      ? undefined
      : file === 'default'
        ? defaultVocabulary()
        : await readVocabularyFile(file);
  if (addConcepts.length + removeConcepts.length > 0) {
    vocabulary = editVocabulary(vocabulary ?? vocabularyOf(study), addConcepts, removeConcepts);
  }
  const kinds = modelsFor(study, { objects, concepts }).map(({ kind }) => kind);
  if (vocabulary && !kinds.includes('concepts')) {
    throw new UserError(
      `A vocabulary needs the concept model, and the models are not installed. ${howToInstall()}`,
    );
  }
  return { objects, concepts, vocabulary };
}

export const status = action(z.object({}), (_, { study }) => imageStatus(study));

export const vocabulary = action(z.object({}), (_, { study }) => {
  const inUse = vocabularyOf(study);
  return { ...inUse, isDefault: inUse.name === defaultVocabulary().name };
});

/** Brings images in from `paths` and, only with `fetch` or `retry`, from their links; then analyses what is not yet analysed. */
export const analyse = job(
  'Analysing images',
  choicesSchema.extend({
    paths: z.array(path).default([]),
    fetch: z.boolean().default(false),
    retry: z.boolean().default(false),
    /** It may be on the user's own network. The study never keeps it, so no file can name one. */
    ownServer: serverAddress.optional(),
  }),
  async (input, { study, task }) => {
    const choices = await choicesOf(input, study);
    const toRetry = input.retry ? forgetProblems(study) : [];
    let [added, unmatched] = [0, 0];
    const folders = input.paths.map((folder) => resolve(folder));
    await whileAddingImages(study, folders, async () => {
      for (const folder of folders) {
        const { addImageFiles } = await import('../../../vision/sources/files.ts');
        const intake = await addImageFiles(study, task, folder);
        added += intake.added;
        unmatched += intake.unmatched;
      }
    });
    if (input.fetch || toRetry.length > 0) {
      const { fetchLinkedImages } = await import('../../../vision/sources/links.ts');
      const tweets = input.fetch ? undefined : toRetry;
      added += (await fetchLinkedImages(study, task, { tweets, ownServer: input.ownServer })).added;
    }
    await analyseImages(study, task, choices);
    return { added, unmatched, ...imageStatus(study) };
  },
);

export const dismissSkippedFiles = action(z.object({}), (_, { study }) => forgetSkippedFiles(study));

export const classify = job(
  'Classifying images',
  choicesSchema.extend({ files: z.array(path).min(1) }),
  async (input, { task }) => {
    const { classifyFiles } = await import('../../../vision/classify.ts');
    return classifyFiles(input.files, task, await choicesOf(input));
  },
);
