import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../src/store/store.js';
import { storeFinishedJob } from '../support/stored-jobs.js';

test.each([1, 2, 3, 4])('pages of %d by time lose and double nothing where times tie', async (limit) => {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
  const store = await openStore(folder, 'worker');
  onTestFinished(() => store.close().then(() => rmSync(folder, { recursive: true })));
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
