import type { InputOf } from '../../main/api/types.ts';
import { countOf } from '../../resources/format.ts';
import { describeErasure, describeRemoved } from '../../resources/removal.ts';
import { call, engine, Refusal } from '../app/api.ts';
import { confirmFirst, notify } from '../app/notices.ts';

/** A run that is under way would store what it knows of the removed data when it ends. */
export function refuseDuringTraining(): void {
  const training = engine.jobs.find(({ name }) => /^(runs\.(ablate|repeat)|ranking\.prepare)$/.test(name));
  if (training) throw new Refusal(`"${training.title}" is under way. Wait for it, or cancel it.`);
}

/** Says what would go and asks. `leave` runs before it goes, to close a view of it. */
export async function eraseAfterAsking(
  what: string,
  wanted: InputOf<'removal.erase'>,
  leave?: () => unknown,
): Promise<void> {
  refuseDuringTraining();
  const preview = await call('removal.preview', wanted);
  const text = `${describeErasure(preview)} It cannot be undone. Your own files are not touched.`;
  if (!(await confirmFirst({ title: `Erase ${what} for good?`, text, action: 'Erase', isFinal: true })))
    return;
  await leave?.();
  const removed = await call('removal.erase', wanted);
  const others = removed.removedAccounts - preview.accounts;
  const why = ` ${countOf(others, 'account was', 'accounts were')} known only through what you erased.`;
  notify({ text: describeRemoved(removed) + (others > 0 ? why : '') });
}
