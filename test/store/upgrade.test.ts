import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { openSqlite } from '../../src/store/dialects/sqlite.js';
import { isUpToDate } from '../../src/store/migrate.js';
import { moveStore } from '../../src/store/move.js';
import { openStore } from '../../src/store/store.js';
import { newDatabase } from '../support/database.js';
import { earlierStore } from '../support/earlier-store.js';

test('a store made at migration 002 is whole when it is opened, or moved into PostgreSQL', async () => {
  const { folder, spec, trials, winner, blobs } = await earlierStore();
  const url = await newDatabase();
  if (url) {
    await moveStore(folder, url);
    const source = openSqlite(join(folder, 'wgtune.db'), false);
    expect(await isUpToDate(source).finally(() => source.destroy())).toBe(false);
    expect(readFileSync(join(folder, 'blobs', blobs.named), 'utf8')).toBe('named');
  }
  const store = await openStore(folder, 'api', url);
  onTestFinished(() => store.close());
  expect(await store.jobs.get('old')).toMatchObject({ status: 'succeeded', trialsClearedAt: undefined });
  expect(await store.jobs.spec('old')).toEqual(spec);
  expect((await store.trials.list({ jobId: 'old' }, 'order', { limit: 10 })).items).toEqual(trials);
  expect((await store.events.after('old', 0, 10)).map(({ data }) => JSON.parse(data))).toEqual(trials);
  expect(await store.winners.nearest({ name: 'old' }, {}, ['GPU'], 1)).toEqual([winner]);
  expect((await store.blobs.describe(Object.values(blobs))).size).toBe(3);

  for await (const _count of store.blobs.clearUnused(0));
  expect((await store.blobs.describe([blobs.unused])).size).toBe(0);
  for (const name of ['named', 'output']) expect(String(await buffer(store.blobs.read(blobs[name])))).toBe(name);
});
