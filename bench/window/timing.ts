import type { Page } from '@playwright/test';

/** What a user does: a click, typing followed by Enter, a page of scrolling, or a step to another address. */
export type Gesture =
  { click: string } | { type: string; into: string } | { scroll: string } | { go: string };

export const LIST = '[role=region].scroller';
export const TO_TIMELINES: Gesture = { click: 'nav a[href*="timelines"]' };

/** Runs in the page. */
async function perform({ gesture, watched }: { gesture: Gesture; watched: string }): Promise<number> {
  const find = (selector: string) => document.querySelector<HTMLInputElement>(selector);
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const before = find(watched)?.textContent;
  // Two questions can have the same answer, which then shows only in the list having been busy.
  let wasBusy = false;
  const observer = new MutationObserver(() => (wasBusy ||= find(watched)?.ariaBusy === 'true'));
  observer.observe(document.body, { subtree: true, attributeFilter: ['aria-busy'] });
  const start = performance.now();
  if ('click' in gesture) find(gesture.click)?.click();
  else if ('scroll' in gesture) find(gesture.scroll)?.scrollBy(0, find(gesture.scroll)?.clientHeight ?? 0);
  else if ('go' in gesture) location.hash = gesture.go;
  else {
    const field = find(gesture.into);
    if (field) field.value = gesture.type;
    field?.dispatchEvent(new Event('input'));
    field?.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter' }));
  }
  const isAnswered = (): boolean => {
    const element = find(watched);
    if (!element?.textContent || element.querySelector('.waiting, .loading')) return false;
    return (
      'scroll' in gesture || (element.ariaBusy !== 'true' && (wasBusy || element.textContent !== before))
    );
  };
  do {
    await painted();
    if (performance.now() - start > 120_000) throw new Error(`No answer to ${JSON.stringify(gesture)}`);
  } while (!isAnswered());
  observer.disconnect();
  return performance.now() - start;
}

/** Milliseconds from a gesture to the end of the first frame in which `watched` shows its answer. */
export function timeGesture(page: Page, gesture: Gesture, watched: string): Promise<number> {
  return page.evaluate(perform, { gesture, watched });
}
