import { z } from 'zod';
import type { Random } from '../../common/random.ts';
import { Kernel } from '../kernel/kernel.ts';
import { float32s, FloatsToCome, uint32s } from '../saving.ts';
import { blockBytes, type FactorisedSettings, LANES, type Layout, LINEAR, SIDES, SLOT } from './layout.ts';
import { type Plan, writePlan } from './plan.ts';

/** Half the width of the zero-centred range that FM and the extended model start from. */
const SMALL_START = 0.02;

/** What is saved of a fit: its weights without their accumulators, one array a group. */
export const savedWeights = z.object({
  layout: z.object({
    groups: z.array(
      z.object({ name: z.string(), side: z.enum(SIDES), field: z.int(), places: uint32s, seen: z.int() }),
    ),
    blocks: z.array(z.array(z.object({ target: z.int(), chunk: z.int() }))),
  }),
  bias: z.number(),
  weights: z.array(float32s),
});
type SavedWeights = z.infer<typeof savedWeights>;

/** A model's weights, in a kernel of their own. */
export class Weights {
  readonly kernel = new Kernel();
  readonly settings: FactorisedSettings;
  readonly layout: Layout;
  readonly plan: Plan;
  /** Where each group's blocks start. */
  readonly addresses: number[];

  constructor(settings: FactorisedSettings, layout: Layout) {
    this.settings = settings;
    this.layout = layout;
    this.plan = writePlan(this.kernel, layout);
    this.addresses = layout.groups.map((group) =>
      this.kernel.allocate(group.seen * blockBytes(layout, group)),
    );
  }

  get bias(): number {
    return this.kernel.floats[this.plan.bias >>> 2];
  }

  /** A feature's K weights towards each field; none if training never saw it. */
  towards(group: number, feature: number): Map<number, number[]> {
    const { kernel, layout } = this;
    const known = layout.groups[group];
    const towards = new Map<number, number[]>();
    if (!known.places[feature]) return towards;
    const block = this.addresses[group] + (known.places[feature] - 1) * blockBytes(layout, known);
    for (const [slot, { target }] of layout.blocks[known.field].entries()) {
      towards.set(target, [...(towards.get(target) ?? []), ...kernel.floatsAt(block + slot * SLOT, LANES)]);
    }
    return towards;
  }

  /** Lanes beyond K start at zero, where no gradient ever moves them. */
  randomise(random: Random): void {
    const { kernel, layout } = this;
    const { model, k } = this.settings;
    const [low, high] = model === 'ffm' ? [0, 1 / Math.sqrt(k)] : [-SMALL_START, SMALL_START];
    kernel.run.seed(random.below(2 ** 32), random.below(2 ** 32));
    for (const [index, { field, seen }] of layout.groups.entries()) {
      const block = layout.blocks[field];
      const lanes = block.flatMap(({ target, chunk }) =>
        Array.from({ length: LANES }, (_, lane) => Number(target !== LINEAR && chunk * LANES + lane < k)),
      );
      const mask = kernel.storeFloats(lanes);
      kernel.run.fillBlocks(this.addresses[index], seen, mask, block.length, low, high);
    }
  }

  save(without?: string): Omit<SavedWeights, 'weights'> & { weights: FloatsToCome[] } {
    const { bias, kernel } = this;
    const groups = this.layout.groups.map((group) =>
      group.name === without ? { ...group, places: new Uint32Array(), seen: 0 } : group,
    );
    const layout = { ...this.layout, groups };
    const weights = layout.groups.map((group, index) => {
      const first = this.addresses[index] >>> 2;
      return new FloatsToCome(group.seen * layout.blocks[group.field].length * LANES, (values) => {
        for (let at = 0; at < values.length; at++) values[at] = kernel.floats[first + spread(at)];
      });
    });
    return { layout, bias, weights };
  }

  static load(settings: FactorisedSettings, saved: SavedWeights): Weights {
    const loaded = new Weights(settings, saved.layout);
    const { floats } = loaded.kernel;
    floats[loaded.plan.bias >>> 2] = saved.bias;
    for (const [index, values] of saved.weights.entries()) {
      const first = loaded.addresses[index] >>> 2;
      for (let at = 0; at < values.length; at++) floats[first + spread(at)] = values[at];
    }
    return loaded;
  }
}

/** Of two of the vectors that `towards` gives. Fields that never meet have none. */
export function product(first: number[] = [], second: number[] = []): number {
  return second.length === 0 ? 0 : first.reduce((sum, weight, lane) => sum + weight * second[lane], 0);
}

/** Where a weight lies once each vector is followed by its accumulators. */
function spread(index: number): number {
  return (index >>> 2) * (SLOT / 4) + (index & 3);
}
