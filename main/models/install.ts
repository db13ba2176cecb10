import { existsSync } from 'node:fs';
import { copyFile, mkdir, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { UserError } from '../common/errors.ts';
import type { Task } from '../common/task.ts';
import { replaceFile } from '../common/whole-file.ts';
import { readClasses } from './classes.ts';
import { ModelProcess } from './process/client.ts';
import { isInstalled, listModels, MANIFEST, modelNamed, withFolder } from './catalogue.ts';
import { checksumOf } from './checksum.ts';
import { download } from './download.ts';
import { fileAddress } from './hub.ts';
import {
  downloadBytes,
  type Model,
  readManifest,
  sourceFiles,
  sourcePath,
  WEIGHTS_FILE,
} from './manifest.ts';

async function downloadFiles(model: Model, task: Task): Promise<void> {
  const { hub, files } = model;
  if (!hub) throw new UserError(`${model.name} has no address to download it from.`);
  let before = 0;
  for (const file of files) {
    const { name, bytes } = file;
    await download({
      url: fileAddress(hub, sourcePath(file)),
      path: join(model.folder, name),
      bytes,
      signal: task.signal,
      onProgress: (done) => task.report(`Downloading ${model.name}`, before + done, downloadBytes(model)),
    });
    before += bytes;
  }
}

async function copyFiles(model: Model, from: string, task: Task): Promise<void> {
  const missing = sourceFiles(model).filter((name) => !existsSync(join(from, name)));
  if (missing.length > 0)
    throw new UserError(`${from} lacks ${missing.join(', ')}, which ${model.name} needs.`);
  task.report(`Copying ${model.name}`);
  for (const path of sourceFiles(model)) await copyFile(join(from, path), join(model.folder, basename(path)));
}

async function checkFiles(model: Model, task: Task): Promise<void> {
  for (const { name, sha256 } of model.files) {
    const report = (): void => task.report(`Checking ${model.name}`);
    if (!sha256 || sha256.toLowerCase() === (await checksumOf(join(model.folder, name), report))) continue;
    await rm(join(model.folder, name));
    throw new UserError(
      `${name} of ${model.name} fails its checksum: it is damaged, or another version. It was not installed.`,
    );
  }
}

/** Converts the weights if need be, and runs the model once, so that a faulty one is never counted as installed. */
async function prepare(model: Model, task: Task): Promise<void> {
  task.report(`Preparing ${model.name}`);
  using models = new ModelProcess(task.signal);
  if (model.architecture) await models.convert(model);
  const outputs = await models.tryOut(model);
  if (model.output === 'embedding') return;
  const classes = ('image' in model ? readClasses(model) : model.labels).length;
  if (classes !== outputs) {
    throw new UserError(`${model.name} gives ${outputs} scores, but its list of labels has ${classes}.`);
  }
}

/** Downloads a model, or copies it from a folder. The caller must have the user's consent to a download. */
export async function installModel(model: Model, task: Task, from?: string): Promise<void> {
  if (isInstalled(model)) return;
  if (from !== undefined && resolve(from) === model.folder) {
    throw new UserError(
      `Undertone keeps its own copy in ${model.folder}. Move your files to another folder first.`,
    );
  }
  await mkdir(model.folder, { recursive: true });
  await (from === undefined ? downloadFiles(model, task) : copyFiles(model, from, task));
  await checkFiles(model, task);
  await prepare(model, task).catch(async (error: unknown) => {
    // What the list does not show could never be removed.
    if (error instanceof UserError && !modelNamed(model.id)) await removeModel(model);
    throw error;
  });
  const manifest = JSON.stringify({ ...model, folder: undefined }, null, 2);
  await replaceFile(join(model.folder, MANIFEST), (draft) => writeFile(draft, manifest));
  if (model.architecture) await rm(join(model.folder, WEIGHTS_FILE));
}

/** Installs an image model of the user's own, whose files lie beside its manifest. */
export async function addModel(manifestPath: string, task: Task): Promise<Model> {
  const manifest = readManifest(manifestPath);
  if (!('image' in manifest))
    throw new UserError('A text model needs no manifest. Install it from its folder.');
  if (listModels().some(({ id }) => id.toLowerCase() === manifest.id.toLowerCase())) {
    throw new UserError(`There is already a model with the id "${manifest.id}". Give this one another.`);
  }
  const model = withFolder(manifest);
  await installModel(model, task, dirname(manifestPath));
  return model;
}

export async function removeModel({ folder }: Model): Promise<void> {
  await rm(join(folder, MANIFEST), { force: true });
  // Windows keeps mapped weights locked until the model process, which may only just have been stopped, is gone.
  await rm(folder, { recursive: true, force: true, maxRetries: 10 });
}
