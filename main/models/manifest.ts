import { readFileSync } from 'node:fs';
import { z } from 'zod';
import { problemIn } from '../common/checked.ts';
import { UserError } from '../common/errors.ts';
import { KINDS } from '../store/images/features.ts';

/** Ids and file names become parts of paths, so they hold no separator. */
const plainName = z.string().regex(/^\w[\w.-]{0,99}$/, {
  error: ({ path }) =>
    `The value for “${String(path?.at(-1))}” may have only letters, digits, dots and dashes.`,
});
/** The oldest models on Hugging Face have no owner in their name. */
export const HUB_ID = /^(\w[\w.-]{0,95}\/)?\w[\w.-]{0,95}$/;
const perChannel = z.tuple([z.number(), z.number(), z.number()]);

const imageInput = z.strictObject({
  file: plainName,
  /** The side of the square that the network takes, as [1, 3, size, size]. */
  size: z.int().min(8).max(1024),
  /** The shorter side before the centre is cut out. Without it the whole image is squeezed into the square. */
  shorterSide: z.int().min(8).max(2048).optional(),
  channels: z.enum(['rgb', 'bgr']).default('rgb'),
  /** On the scale from 0 to 255, in the order of `channels`. */
  mean: perChannel,
  deviation: perChannel,
});

const textInput = z.strictObject({
  file: plainName,
  /** Each text is cut or padded to this many tokens. */
  tokens: z.int().min(2).max(512),
  padding: z.int().min(0),
  /** `{}` stands for the concept. */
  prompt: z.string().includes('{}'),
  /** What the model learnt to multiply cosine similarities by. */
  scale: z.number().positive(),
});

const file = z.strictObject({
  name: plainName,
  /** The folder that holds it where it comes from. Installed, all of a model's files lie side by side. */
  within: plainName.optional(),
  bytes: z.int().min(0),
  /** Hugging Face gives none for small files. */
  sha256: z.hash('sha256').optional(),
});

const described = {
  id: plainName,
  name: z.string().min(1),
  description: z.string().default(''),
  licence: z.string().default('not stated'),
  hub: z.strictObject({ id: z.string().regex(HUB_ID), revision: plainName }).optional(),
  files: z.array(file).default([]),
};

const imageManifest = z
  .strictObject({
    ...described,
    kind: z.enum(KINDS),
    /** The ONNX files are made on this machine from `model.safetensors`. */
    architecture: z.enum(['resnet', 'siglip']).optional(),
    image: imageInput,
    text: textInput.optional(),
    output: z.enum(['logits', 'probabilities', 'embedding']),
    /** `imagenet`, or a file that lists a classifier's classes in order. */
    labels: plainName.optional(),
  })
  .refine(
    ({ output, kind, text, labels }) =>
      output === 'embedding' ? kind === 'concepts' && text : labels && !text,
    {
      error:
        'A classifier needs "labels" and no "text". A model whose output is an embedding needs "text" and the kind "concepts".',
    },
  )
  .refine(({ image }) => (image.shorterSide ?? image.size) >= image.size && !image.deviation.includes(0), {
    error: '"shorterSide" must be at least "size", and no "deviation" may be zero.',
  });

const textManifest = z.strictObject({
  ...described,
  /** An embedding of the text, or a classifier's labels. */
  kind: z.enum(['meaning', 'labels']),
  /** The ONNX file is made on this machine from `model.safetensors`. */
  architecture: z.literal('bert').optional(),
  /** A text is cut to this many tokens. */
  tokens: z.int().min(2).max(512),
  /** A classifier gives chances that add up to one, a chance for each label on its own, or bare numbers. */
  output: z.enum(['embedding', 'oneLabel', 'anyLabels', 'numbers']),
  labels: z.array(z.string()).default([]),
});

const manifestSchema = z.discriminatedUnion('kind', [imageManifest, textManifest]);

export type Manifest = z.infer<typeof manifestSchema>;
export type ModelFile = z.infer<typeof file>;
export type TextManifest = z.infer<typeof textManifest>;
export type ImageInput = z.infer<typeof imageInput>;

/** A manifest and the folder where its files are, or will be. */
export type Model = ImageModel | TextModel;
export type ImageModel = z.infer<typeof imageManifest> & { folder: string };
export type TextModel = TextManifest & { folder: string };

export const WEIGHTS_FILE = 'model.safetensors';
export const CONFIG_FILE = 'config.json';
/** A text model's network. */
export const NETWORK_FILE = 'model.onnx';
export const TOKENIZER_FILES = ['tokenizer.json', 'tokenizer_config.json'];

export function parseJson<Schema extends z.ZodType>(
  schema: Schema,
  text: string,
  name: string,
): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(text));
  } catch (error) {
    const reason = error instanceof z.ZodError ? problemIn(error) : 'It is not JSON.';
    throw new UserError(`${name} cannot be read. ${reason}`);
  }
}

export const parseManifest = (text: string, name: string): Manifest =>
  parseJson(manifestSchema, text, `The manifest ${name}`);

export const readManifest = (path: string): Manifest =>
  parseManifest(new TextDecoder().decode(readFileSync(path)), path);

/** A file's path where it comes from, as Hugging Face writes it. */
export const sourcePath = ({ name, within }: Pick<ModelFile, 'name' | 'within'>): string =>
  within ? `${within}/${name}` : name;

/** The paths of the files that must be downloaded or copied. */
export function sourceFiles(manifest: Manifest): string[] {
  const listed = manifest.files.map(sourcePath);
  if (!('image' in manifest)) return listed;
  const { architecture, image, text, labels } = manifest;
  const networks = architecture ? [WEIGHTS_FILE] : [image.file, ...(text ? [text.file] : [])];
  const lists = text ? TOKENIZER_FILES : labels && labels !== 'imagenet' ? [labels] : [];
  return [...new Set([...listed, ...networks, ...lists])];
}

export const downloadBytes = ({ files }: Pick<Manifest, 'files'>): number =>
  files.reduce((total, { bytes }) => total + bytes, 0);
