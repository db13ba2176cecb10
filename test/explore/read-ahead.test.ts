import { afterEach, expect, test, vi } from 'vitest';
import { ReadAhead } from '../../main/api/queries/read-ahead.ts';

afterEach(() => vi.useRealTimers());

test('it reads ahead only in quiet, and again only once the data has changed and come to rest', async () => {
  vi.useFakeTimers();
  const [revisions, jobs] = [{ data: 1 }, []];
  const call = vi.fn(() => Promise.reject(new Error('A failure stops nothing.')));
  const ahead = new ReadAhead({
    call,
    study: { path: 'a', revisions: () => revisions },
    jobs: { list: () => jobs },
  });
  async function askedAfterLooking() {
    call.mockClear();
    ahead.look();
    await vi.runAllTimersAsync();
    return call.mock.calls.length;
  }

  const users = Promise.withResolvers();
  void ahead.giveWayTo(users.promise);
  expect(await askedAfterLooking()).toBe(0);
  users.resolve();
  const all = await askedAfterLooking();
  expect(all).toBeGreaterThan(1);
  expect(await askedAfterLooking()).toBe(0);

  revisions.data++;
  expect(await askedAfterLooking()).toBe(0);
  jobs.push('import');
  expect(await askedAfterLooking()).toBe(0);
  jobs.pop();
  expect(await askedAfterLooking()).toBe(all);
});
