import { expect, test } from 'vitest';
import { storeFinishedJob } from '../support/stored-jobs.js';
import { temporaryStore } from '../support/temporary-store.js';

test.each([1, 2, 3, 4])('pages of %d by time lose and double nothing where times tie', async (limit) => {
  const { store } = await temporaryStore();
  const timesMs = [null, 2, 1, 2, null, 2, 3, 1, null];
  await storeFinishedJob(store, { name: 'ties', deviceName: 'GPU', problem: {}, timesMs });
  const order: unknown[] = [];
  let cursor: string | undefined;
  do {
    const page = await store.trials.list({}, 'time', { limit, cursor });
    order.push(...page.items.map(({ config }) => config.K));
    cursor = page.nextCursor ?? undefined;
  } while (cursor);
  expect(order).toEqual([2, 7, 1, 3, 5, 6, 0, 4, 8]);
});
