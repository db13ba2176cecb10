import { createHash } from 'node:crypto';
import { z } from 'zod';
import { readKeys } from '../bulk.ts';
import { writeInSlices } from '../in-slices.ts';
import { readSetting, writeSetting } from '../settings.ts';
import type { Study } from '../study.ts';
import type { Kind } from './features.ts';

export interface Concept {
  label: string;
  /** From −1 to 1. */
  valence: number;
}

export interface Vocabulary {
  name: string;
  concepts: Concept[];
}

const setupSchema = z.object({
  objects: z.string().optional(),
  concepts: z.string().optional(),
  vocabulary: z.object({ name: z.string(), size: z.number(), digest: z.string() }).optional(),
});

/** The ids of the models, and the vocabulary, that all of a study's image results come from. */
export type ImageSetup = z.infer<typeof setupSchema>;

export const readImageSetup = (study: Study): ImageSetup =>
  setupSchema.catch({}).parse(readSetting(study, 'images', 'images'));

export function readVocabulary(study: Study): Vocabulary | undefined {
  const { vocabulary } = readImageSetup(study);
  const select = 'SELECT label, valence FROM concepts ORDER BY rowid';
  return vocabulary && { name: vocabulary.name, concepts: study.sql<Concept>(select).all() };
}

const OF_ITS_TWEETS = 'tweet IN (SELECT tweet FROM tweet_images WHERE image = @image)';
const FORGET_LABELS = [
  'DELETE FROM image_labels WHERE image = @image AND kind = @kind',
  `DELETE FROM tweet_image_labels WHERE ${OF_ITS_TWEETS} AND +kind = @kind`,
  `DELETE FROM tweet_image_valence WHERE @kind = 'concepts' AND ${OF_ITS_TWEETS}`,
  "UPDATE images SET valence = NULL WHERE @kind = 'concepts' AND key = @image",
];
const FORGET_OUTPUT = 'DELETE FROM image_outputs WHERE image = @image AND kind = @kind';

/** Image by image, so that a stop leaves some of them as if they had yet to be analysed. */
function forget(study: Study, kind: Kind, statements: string[]): void {
  const images = readKeys(study, 'SELECT key FROM images');
  const forgetOne = (image: number): void =>
    statements.forEach((text) => study.sql(text).run({ image, kind }));
  writeInSlices(study, images, forgetOne, { topic: 'images' });
}

/** Results of two models are never mixed: a change of model drops the other's. */
export function useModel(study: Study, kind: Kind, id: string): void {
  if (readImageSetup(study)[kind] === id) return;
  forget(study, kind, [FORGET_OUTPUT, ...FORGET_LABELS]);
  study.write('images', () => writeSetting(study, 'images', { ...readImageSetup(study), [kind]: id }));
}

/** The images keep their embeddings, from which the new concepts are found. */
export function useVocabulary(study: Study, { name, concepts }: Vocabulary): void {
  const digest = createHash('sha256').update(JSON.stringify(concepts)).digest('hex');
  if (readImageSetup(study).vocabulary?.digest === digest) return;
  forget(study, 'concepts', FORGET_LABELS);
  study.write('images', () => {
    study.sql('DELETE FROM concepts').run();
    for (const { label, valence } of concepts)
      study.sql('INSERT INTO concepts VALUES (?, ?)').run(label, valence);
    writeSetting(study, 'images', {
      ...readImageSetup(study),
      vocabulary: { name, size: concepts.length, digest },
    });
  });
}
