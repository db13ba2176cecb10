import type { Page } from '@playwright/test';

/** Runs in the page. */
async function follow(address: string): Promise<{ first: number; all: number }> {
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const start = performance.now();
  location.hash = address;
  // Until the new questions are asked, the figures on the screen are the old ones.
  const asked = Promise.withResolvers<undefined>();
  const observer = new MutationObserver(
    () => document.querySelector('.analysis[aria-busy=true]') && asked.resolve(undefined),
  );
  observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ['aria-busy'] });
  await asked.promise;
  observer.disconnect();
  for (let first: number | undefined; ;) {
    await painted();
    const time = performance.now() - start;
    if (time > 120_000) throw new Error(`No figures at ${address}`);
    if (!document.querySelector('.analysis[aria-busy=false] .chart canvas')) continue;
    first ??= time;
    if (!document.querySelector('.analysis[aria-busy=true], .chart:not(:has(canvas))'))
      return { first, all: time };
  }
}

/** Milliseconds from following a link to the end of the frame that has its first figure, and of that with them all. */
export const timeFigures = (page: Page, address: string) => page.evaluate(follow, address);
