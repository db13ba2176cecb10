import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { Session } from '../../main/api/session.ts';
import { modelsFolder } from '../../main/models/catalogue.ts';
import { ModelProcess } from '../../main/models/process/client.ts';
import { dot } from '../../main/statistics/vectors.ts';
import { columnOf } from '../../main/variables/values.ts';
import { bringIn, idsOf, post } from '../explore/records.ts';
import peers from '../fixtures/text-peers.json' with { type: 'json' };
import { cli } from '../support/cli.ts';
import { newStudy, scratch } from '../support/scratch.ts';
import { classifierFiles, hubWith, REVISION, writeFiles } from '../support/tiny-text-models.ts';
import { safetensors } from '../support/weights.ts';
import { folderOf, serve } from '../vision/support.ts';

const { call } = new Session();
beforeEach(() => void vi.stubEnv('UNDERTONE_MODELS', scratch()));

async function installed(name) {
  const { id, exactly } = await call('models.locate', { name });
  await call('models.install', { ids: [exactly], source: { download: true } });
  return id;
}

// The answers are those of Python's transformers: see scripts/peers/text_answers.py.
describe('from safetensors', () => {
  const folderFor = ({ files, tensors }, dtype?) =>
    folderOf({ ...files, 'model.safetensors': safetensors(tensors, dtype) });

  test.each([
    ...Object.keys(peers.classifiers).map((family) => [family, 'F32', 2e-4]),
    ['bert', 'F16', 2e-3],
    ['bert', 'BF16', 2e-2],
  ])("a %s classifier in %s gives the pipeline's scores", async (family, dtype, tolerance) => {
    const expected = peers.classifiers[family];
    const found = await call('models.label', {
      id: await installed(folderFor(expected, dtype)),
      texts: peers.texts,
    });
    const errors = expected.scores.flatMap((scores, row) =>
      Object.entries(scores).map(([label, score]) => Math.abs(found[row].scores[label] - score)),
    );
    expect(Math.max(...errors)).toBeLessThan(tolerance);
  });

  test('embeddings agree up to 8-bit rounding, and do not depend on the other texts', async () => {
    const model = {
      kind: 'meaning',
      architecture: 'bert',
      tokens: 40,
      output: 'embedding',
      folder: folderFor(peers.encoder),
    };
    using models = new ModelProcess(new AbortController().signal);
    await models.convert(model);
    const found = await models.readTexts(model, [...peers.texts, 'cat the cat.']);
    for (const [row, expected] of peers.encoder.embeddings.entries())
      expect(dot(found[row], Float32Array.from(expected))).toBeGreaterThan(0.999);
    const alike = ['the cat the', 'cat cat cat', 'the the cat'];
    expect((await models.readTexts(model, alike))[1]).toEqual((await models.readTexts(model, [alike[1]]))[0]);
  });
});

describe('from Hugging Face', () => {
  async function onHub(...given) {
    const { origin, requests } = await serve(hubWith(...given));
    vi.stubEnv('HF_ENDPOINT', origin);
    return requests;
  }

  test('its size, licence and labels are known before consent, and its code is never fetched', async () => {
    const files = classifierFiles();
    const requests = await onHub({ ...files, 'modeling.py': 'code', 'pytorch_model.bin': 'a pickle' });
    const name = 'test/tiny-bert-subjects';
    expect(await call('models.locate', { name: `https://huggingface.co/${name}/tree/main` })).toMatchObject({
      bytes: Object.values(files).reduce((total, content) => total + Buffer.byteLength(content), 0),
      licence: 'mit',
      labels: ['boats', 'trees', 'rain'],
      usualName: 'subjects',
      exactly: `${name}@${REVISION}`,
      isDownload: true,
    });
    await expect(call('models.install', { ids: [name] })).rejects.toThrow('must be downloaded');
    expect(readdirSync(modelsFolder())).toEqual([]);
    const id = await installed(name);
    expect(requests.join()).not.toMatch(/\.py|\.bin/);
    const asked = requests.length;
    expect(await call('models.locate', { name })).toMatchObject({ id, isInstalled: true });
    expect(requests).toHaveLength(asked);
  });

  test('a model that is missing, gated or too large is refused', async () => {
    const locate = (name = 'test/tiny-bert-subjects') => call('models.locate', { name });
    await onHub(classifierFiles(), { gated: 'auto' });
    await expect(locate('test/other')).rejects.toThrow('no public model "test/other"');
    await expect(locate('test/../other')).rejects.toThrow('the form owner/model');
    await expect(locate()).rejects.toThrow('accept its terms');
    const files = classifierFiles();
    await onHub(files, {
      siblings: Object.keys(files).map((rfilename) => ({
        rfilename,
        size: rfilename.endsWith('onnx') ? 3e9 : 9,
      })),
    });
    await expect(locate()).rejects.toThrow('larger than 2.5 GB');
  });
});

const noNetwork = { 'onnx/model.onnx': undefined };
test.each([
  ['has no config.json', { 'config.json': undefined }],
  ['It is not JSON', { 'config.json': '{' }],
  ['the type "t5"', {}, { model_type: 't5' }],
  ['is a BertForMaskedLM', {}, { architectures: ['BertForMaskedLM'] }],
  ['has 101 labels', {}, { id2label: null, num_labels: 101 }],
  ['can hold code', { ...noNetwork, 'pytorch_model.bin': 'a pickle' }],
  ['no tokenizer.json, and no vocab.txt', { 'vocab.txt': undefined }],
  [
    'BertweetTokenizer exists only as Python',
    { 'tokenizer_config.json': '{"tokenizer_class": "BertweetTokenizer"}' },
  ],
  ['gives 3 scores, but its list of labels has 2', {}, { id2label: { 0: 'no', 1: 'yes' } }],
  [
    'damaged, cut short',
    { 'model.safetensors': safetensors(peers.classifiers.bert.tensors).subarray(0, 9000) },
  ],
  ['no tensor of floats named bert.pooler', { 'model.safetensors': safetensors(peers.encoder.tensors) }],
])('a faulty classifier leaves nothing behind: %s', async (message, changes, config?) => {
  await expect(installed(folderOf(classifierFiles(changes, config)))).rejects.toThrow(message);
  expect(readdirSync(modelsFolder())).toEqual([]);
});

test("a classifier's labels become variables, and a second call scores only what is new", async () => {
  const { study, call } = await newStudy();
  await bringIn(study, [post(1, 'ash', 'Sail, sail and OAK'), post(2, 'ash', 'birke')]);
  const id = await installed(writeFiles(scratch('subjects'), classifierFiles()));
  const added = {
    name: 'subjects',
    variables: ['subjects', 'subjects_boats', 'subjects_trees', 'subjects_rain'],
  };
  expect(await call('models.addVariables', { id })).toEqual(added);
  expect(columnOf(study, 'subjects_boats')[1]).toBeCloseTo(Math.E ** 2 / (Math.E ** 2 + Math.E + 1), 4);

  study.write('data', () => study.sql('UPDATE variable_values SET value = 0.5 WHERE value < 0.1').run());
  await bringIn(study, [post(3, 'elm', 'An oak')]);
  expect(await call('models.addVariables', { id })).toEqual(added);
  expect(columnOf(study, 'subjects_rain')[1]).toBe(0.5);
  expect(await idsOf(call, { filter: { where: [{ variable: 'subjects', values: ['trees'] }] } })).toEqual([
    '2',
    '3',
  ]);

  const other = await installed(
    writeFiles(scratch('subjects'), classifierFiles({}, { id2label: { ...['a', 'b', 'c'] } })),
  );
  await expect(call('models.addVariables', { id: other })).rejects.toThrow('Choose another name');
});

test('the command labels lines with a classifier in a folder', () => {
  const folder = folderOf({
    ...classifierFiles(),
    'lines.jsonl': '{"text": "storm"}\n{"text": "mast &amp; sail"}\n',
  });
  const lines = cli('sentiment', join(folder, 'lines.jsonl'), '--model', folder).stdout.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line))).toMatchObject([
    { label: 'rain', score: 0.5761 },
    { label: 'boats', score: 0.787 },
  ]);
});
