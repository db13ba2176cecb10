import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { Session } from '../../main/api/session.ts';
import { CancelledError } from '../../main/common/errors.ts';
import { unwatched } from '../../main/common/task.ts';
import { readClasses } from '../../main/models/classes.ts';
import { findModel, isInstalled, modelsFolder } from '../../main/models/catalogue.ts';
import { installModel } from '../../main/models/install.ts';
import { readManifest } from '../../main/models/manifest.ts';
import { cli } from '../support/cli.ts';
import { scratch } from '../support/scratch.ts';
import { writeTinyClassifier } from '../support/tiny-models.ts';
import { folderOf, serve } from '../vision/support.ts';

const { call } = new Session();
beforeEach(() => void vi.stubEnv('UNDERTONE_MODELS', scratch()));

/** A tiny model on a hub of the test's own. `answer` sends the bytes from the place asked for. */
async function onHub(answer) {
  const manifest = writeTinyClassifier(scratch());
  const content = (name) => readFileSync(join(dirname(manifest), name));
  const files = ['image.onnx', 'labels.json'].map((name) => ({
    name,
    bytes: content(name).length,
    sha256: createHash('sha256').update(content(name)).digest('hex'),
  }));
  const ranges = [];
  const { origin, requests } = await serve(({ url, headers: { range } }, response) => {
    ranges.push(range);
    const whole = content(url.split('/').at(-1));
    response.statusCode = range ? 206 : 200;
    answer(response, whole.subarray(Number(/\d+/.exec(range ?? '0')[0])), ranges.length, whole);
  });
  vi.stubEnv('HF_ENDPOINT', origin);
  const model = {
    ...readManifest(manifest),
    files,
    hub: { id: 'test/tiny', revision: 'r1' },
    folder: join(modelsFolder(), 'tiny-objects'),
  };
  return { model, requests, ranges };
}

const breakOff = (response, bytes) =>
  response.write(bytes.subarray(0, 100), () => setTimeout(() => response.destroy(), 100));

test('a broken download is taken up where it stopped', async () => {
  const { model, requests, ranges } = await onHub((response, bytes, count) =>
    count === 1 ? breakOff(response, bytes) : response.end(bytes),
  );
  await installModel(model, unwatched);
  expect(requests[0]).toBe('/test/tiny/resolve/r1/image.onnx');
  expect(ranges).toEqual([undefined, 'bytes=100-', undefined]);
  expect(isInstalled(findModel('tiny-objects'))).toBe(true);
});

test('after a cancel nothing is installed, and a server that ignores ranges still gives a whole file', async () => {
  const { model } = await onHub((response, bytes, count, whole) => {
    if (count > 1) return response.writeHead(200).end(whole);
    response.write(bytes.subarray(0, 100), () => setTimeout(() => response.end(bytes.subarray(100)), 100));
  });
  const stopping = {
    ...unwatched,
    report(_, done) {
      if (done > 100) throw new CancelledError();
    },
  };
  await expect(installModel(model, stopping)).rejects.toThrow(CancelledError);
  expect(isInstalled(model)).toBe(false);
  await installModel(model, unwatched);
  expect(isInstalled(model)).toBe(true);
});

test.each([
  ['fails its checksum', (response, bytes) => response.end(bytes.toReversed())],
  ['larger than its manifest says', (response, bytes) => response.end(Buffer.concat([bytes, bytes]))],
  ['refused', (response) => response.writeHead(403).end()],
])('a download that %s is not installed', async (message, answer) => {
  const { model } = await onHub(answer);
  await expect(installModel(model, unwatched)).rejects.toThrow(message);
  expect(isInstalled(model)).toBe(false);
});

test('nothing is downloaded without consent', async () => {
  const { requests } = await onHub((response) => response.end());
  expect(cli('models', 'install')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/816 MB, Apache-2.0.*--yes/),
  });
  await expect(call('models.install', { ids: ['resnet-50'], source: {} })).rejects.toThrow('source');
  expect(requests).toEqual([]);
});

test('files from a folder must be there, and be the right ones', async () => {
  const install = (folder) => call('models.install', { ids: ['resnet-50'], source: { folder } });
  await expect(install(scratch())).rejects.toThrow('lacks model.safetensors');
  await expect(install(folderOf({ 'model.safetensors': 'other' }))).rejects.toThrow('fails its checksum');
});

test("a faulty model of one's own is refused with the cause", async () => {
  const add = (manifest) => call('models.add', { manifest });
  await expect(add(writeTinyClassifier(scratch(), {}, ['one', 'two']))).rejects.toThrow(
    'gives 7 scores, but its list of labels has 2',
  );
  await expect(add(writeTinyClassifier(scratch(), { labels: '../labels.json' }))).rejects.toThrow(
    'cannot be read. The value for “labels” may have only letters',
  );
  await expect(add(writeTinyClassifier(scratch(), { image: undefined }))).rejects.toThrow(
    /cannot be read\. The value for “image” is missing\.$/,
  );
  await expect(add(writeTinyClassifier(scratch(), { id: 'resnet-50' }))).rejects.toThrow('already a model');
  const damaged = writeTinyClassifier(scratch());
  writeFileSync(join(dirname(damaged), 'image.onnx'), 'no network');
  await expect(add(damaged)).rejects.toThrow('Tiny objects cannot be run');
  expect((await call('models.list', {})).models.filter((model) => model.isInstalled)).toEqual([]);
});

test("ImageNet's classes have distinct WordNet ids and labels", () => {
  const classes = readClasses(findModel('googlenet'));
  expect(classes[850]).toEqual({ id: 'n04399382', label: 'teddy' });
  expect(
    ['id', 'label'].map((part) => new Set(classes.map((found) => found[part].toLowerCase())).size),
  ).toEqual([1000, 1000]);
});
