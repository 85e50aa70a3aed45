import { expect, test } from 'vitest';
import { Recommendation } from '../../src/spec/results/lookups.js';
import { openStore } from '../../src/store/store.js';
import { sharedApp } from '../support/app.js';
import { problemOf } from '../support/replies.js';
import { storeFinishedJob } from '../support/stored-jobs.js';

// One machine has one adapter, so other devices' jobs are written to the store as their workers would write them.
const app = sharedApp();

async function stored(name, jobs) {
  const store = await openStore(app.dataDir, 'worker', app.databaseUrl);
  for (const job of jobs) await storeFinishedJob(store, { name, problem: { N: 8 }, ...job });
  await store.close();
  return `/v1/best?name=${name}&problem={"N":8}`;
}

test('device=all gives the best mean share among the configs that were ok everywhere, and its worst', async () => {
  const path = await stored('spread', [
    { deviceName: 'Alpha', timesMs: [1, 4, 1.25, 1.01] },
    { deviceName: 'Beta', timesMs: [40, 10, 20, null] },
    { deviceName: 'Emulator', software: true, timesMs: [1, 900, 900, 900] },
  ]);
  const all = await app.get(`${path}&device=all`, Recommendation);
  expect(all).toMatchObject({ match: 'exact', config: { K: 2 }, meanShare: 0.65, worstShare: 0.5 });
  expect(all.devices?.map(({ name, share }) => [name, share])).toEqual([
    ['Alpha', 0.8],
    ['Beta', 0.5],
  ]);
  expect(await app.get(`${path}&device=alpha`, Recommendation)).toMatchObject({ config: { K: 0 }, timeMs: 1 });
  expect(await app.get(path, Recommendation)).toMatchObject({ device: 'Beta', config: { K: 1 } });
});

test('device=all has no answer where no config was ok on every device', async () => {
  const path = await stored('apart', [
    { deviceName: 'Alpha', timesMs: [1, null] },
    { deviceName: 'Beta', timesMs: [null, 1] },
  ]);
  expect(problemOf(await app.http.get(`${path}&device=all`), 404).detail).toContain('every device');
});

test('device=all says whether its config was audited, and passes over one in which a later job found a hazard', async () => {
  const alpha = { deviceName: 'Alpha', timesMs: [1, 4, 1.25], verdicts: ['passed'] };
  const path = await stored('racy', [alpha, { deviceName: 'Beta', timesMs: [30, 10, 12.5] }]);
  expect(await app.get(`${path}&device=all`, Recommendation)).toMatchObject({ config: { K: 2 }, audited: false });
  await stored('racy', [{ ...alpha, verdicts: [undefined, undefined, 'hazardous'], isCheck: true }]);
  expect(await app.get(`${path}&device=all`, Recommendation)).toMatchObject({ config: { K: 0 }, audited: true });
});
