import { reactive, type Ref, shallowRef, watch } from 'vue';
import { fileName } from '../../resources/format.ts';
import { Refusal } from './api.ts';
import { desktop } from './desktop.ts';

export interface Notice {
  text: string;
  isFailure?: boolean;
  action?: { label: string; run(): unknown };
}

interface Question {
  title: string;
  text: string;
  /** The label of the button that goes ahead, such as "Remove". */
  action: string;
  /** The label of the other button, if not "Cancel". */
  refusal?: string;
  /** Going ahead destroys data of the study, and its button is red. */
  isFinal?: boolean;
}

const SHOWN_FOR_MS = 7000;

export const notices = reactive(new Map<string, Notice & { place?: symbol }>());
export const question = shallowRef<Question & { answer(agrees: boolean): void }>();

/** The open dialogs, the uppermost last. */
let places: symbol[] = [];

/** A short message at the foot of the window, or of the open dialog. A failure stays until it is dismissed. */
export function notify(notice: Notice): void {
  notices.delete(notice.text);
  notices.set(notice.text, { ...notice, place: places.at(-1) });
  if (!notice.isFailure) setTimeout(() => notices.delete(notice.text), SHOWN_FOR_MS);
}

/** A dialog takes the notices that come while it is open, and passes on those that are left when it closes. */
export function useNoticePlace(isOpen: Ref<boolean>): symbol {
  const place = Symbol();
  watch(
    isOpen,
    (open, _, onClose) => {
      if (!open) return;
      places.push(place);
      onClose(() => {
        places = places.filter((other) => other !== place);
        for (const notice of notices.values()) if (notice.place === place) notice.place = places.at(-1);
      });
    },
    { immediate: true },
  );
  return place;
}

export function clearFailures(place: symbol): void {
  for (const [key, notice] of notices) if (notice.place === place && notice.isFailure) notices.delete(key);
}

export function notifySaved(path: string): void {
  notify({
    text: `Saved ${fileName(path)}`,
    action: { label: 'Show in folder', run: () => desktop.showInFolder(path) },
  });
}

export function showFailure(error: unknown): void {
  if (!(error instanceof Refusal)) console.error(error);
  else if (error.cancelled) return;
  notify({ text: error instanceof Error ? error.message : String(error), isFailure: true });
}

/** Asks before something that cannot be undone. */
export function confirmFirst(asked: Question): Promise<boolean> {
  question.value?.answer(false);
  return new Promise((resolve) => {
    question.value = {
      ...asked,
      answer(agrees) {
        question.value = undefined;
        resolve(agrees);
      },
    };
  });
}
