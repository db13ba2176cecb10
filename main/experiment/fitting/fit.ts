import { type Dataset, ID_GROUPS } from '../../learn/dataset.ts';
import { startFit } from '../../learn/models.ts';
import type { Scorer } from '../../learn/scorer.ts';
import type { ModelSettings } from '../../learn/settings.ts';
import type { HeldOut } from '../features/selection.ts';
import { readerAps } from './evaluate.ts';

export interface FitOrder {
  settings: ModelSettings;
  seed: number;
  data: Dataset;
  train: Uint32Array;
  heldOut: HeldOut;
  /** `tastes` are the weights without those of single tweets, which are most of them. */
  wants: 'ap' | 'scores' | 'tastes' | 'weights';
}

export interface FitOutcome {
  readerAp: Float64Array;
  /** Empty unless wanted. Weights come with scores. */
  scores: Float32Array;
  weights: Uint8Array;
  /** With the weights: each reader's mean score over their latest events. */
  usual: Float32Array;
}

const LATEST_EVENTS = 200;

function usualScores(model: Scorer, data: Dataset): Float32Array {
  const { reader } = data.events;
  const counts = new Uint32Array(data.readerCount);
  const latest: number[] = [];
  for (let row = reader.length - 1; row >= 0; row--) {
    if (counts[reader[row]] === LATEST_EVENTS) continue;
    counts[reader[row]]++;
    latest.push(row);
  }
  const usual = new Float32Array(data.readerCount);
  model.score(data, new Uint32Array(latest)).forEach((score, index) => {
    usual[reader[latest[index]]] += score / counts[reader[latest[index]]];
  });
  return usual;
}

export function fitNow({ settings, seed, data, train, heldOut, wants }: FitOrder): FitOutcome {
  const model = startFit(settings, { data, rows: train, seed });
  for (let epoch = 0; epoch < model.epochs; epoch++) model.advance();
  const scores = model.score(data, heldOut.rows);
  const outcome = {
    readerAp: readerAps(heldOut, scores),
    scores: wants === 'ap' ? new Float32Array() : scores,
    weights:
      wants === 'weights' || wants === 'tastes'
        ? model.save(wants === 'tastes' ? ID_GROUPS.tweet : undefined)
        : new Uint8Array(),
    usual: wants === 'weights' ? usualScores(model, data) : new Float32Array(),
  };
  model.release?.();
  return outcome;
}
