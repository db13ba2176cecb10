import type { Study } from './study.ts';
import type { Topic } from './topics.ts';

// Long work is written in short transactions, between which a coder's save gets its turn.

const SLICE_MS = 30;
const ITEMS_AHEAD = 10_000;

interface Slicing {
  /** None for a change that no result shows. */
  topic?: Topic | [];
  /** Called before each slice, without the lock. */
  between?: () => void;
}

/** Takes small steps for as long as `step` says that more are left. */
export function writeInSteps(
  study: Study,
  step: () => boolean,
  { topic = 'data', between }: Slicing = {},
): void {
  const slice = (): boolean => {
    const deadline = performance.now() + SLICE_MS;
    while (step()) if (performance.now() > deadline) return true;
    return false;
  };
  do between?.();
  while (study.write(topic, slice));
}

/** Applies `change` to every item. Items are taken ahead and without the lock, since finding the next can take long. */
export function writeInSlices<Item>(
  study: Study,
  items: Iterable<Item>,
  change: (item: Item) => void,
  slicing?: Slicing,
): void {
  let taken: Item[] = [];
  const write = (): void => {
    let next = 0;
    const step = (): boolean => {
      change(taken[next]);
      return ++next < taken.length;
    };
    writeInSteps(study, step, slicing);
    taken = [];
  };
  for (const item of items) if (taken.push(item) === ITEMS_AHEAD) write();
  if (taken.length > 0) write();
}
