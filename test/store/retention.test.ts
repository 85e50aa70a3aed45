import { utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { findBestForAll } from '../../src/history/best.js';
import { InvalidJob } from '../../src/spec/invalid.js';
import { KEPT_LEADERS } from '../../src/store/results/old-trials.js';
import { IS_FLEET } from '../support/database.js';
import { storeFinishedJob } from '../support/stored-jobs.js';
import { DEVICE, queueJob, RESULT, temporaryStore, trialRow } from '../support/temporary-store.js';

const DAY_MS = 24 * 3600 * 1000;
const LONG_AGO = new Date(Date.now() - 3 * DAY_MS);

async function total(batches: AsyncIterable<number>): Promise<number> {
  let sum = 0;
  for await (const count of batches) sum += count;
  return sum;
}

async function agingStore() {
  const opened = await temporaryStore();
  const { store, db, folder } = opened;
  const age = async (id: string): Promise<string> => {
    if (IS_FLEET) await db.updateTable('blobs').set({ stored_at: LONG_AGO.getTime() }).where('id', '=', id).execute();
    else await utimes(join(folder, 'blobs', id), LONG_AGO, LONG_AGO);
    return id;
  };
  const put = async (text: string): Promise<string> => (await store.blobs.put([Buffer.from(text)])).id;
  const output = async (): Promise<string> => {
    await writeFile(join(folder, 'output'), 'output');
    return age(await store.blobs.adopt(join(folder, 'output')));
  };
  const endLongAgo = () =>
    db.updateTable('jobs').set({ finished_at: LONG_AGO.toISOString() }).where('status', '=', 'succeeded').execute();
  return { ...opened, age, put, output, endLongAgo };
}

const naming = (blob: string) => ({ buffers: { x: { fill: { blob } } } });

test('old jobs keep their leaders, their baseline and the winners of other models, and others keep all', async () => {
  const { store, endLongAgo } = await agingStore();
  const rising = Array.from({ length: 450 }, (_, K) => 1 + K);
  await storeFinishedJob(store, { name: 'old', deviceName: 'A', problem: {}, timesMs: [...rising, null] });
  await storeFinishedJob(store, { name: 'old', deviceName: 'B', problem: {}, timesMs: rising.toReversed() });
  await endLongAgo();
  await storeFinishedJob(store, { name: 'new', deviceName: 'A', problem: {}, timesMs: rising });
  await queueJob(store, { name: 'running' });
  await (await store.claims.next(DEVICE)).record(
    rising.map((K) => trialRow(K, K)),
    RESULT,
  );
  const question = { name: 'old', problem: {}, devices: await store.devices.list() };
  const forAll = await findBestForAll(store, question);

  expect(await total(store.clearOldTrials(DAY_MS))).toBe(901 - 2 * (KEPT_LEADERS + 1));
  const jobs = (await store.jobs.list({}, { limit: 4 })).items.reverse();
  const pages = await Promise.all(jobs.map(({ id }) => store.trials.list({ jobId: id }, 'order', { limit: 1000 })));
  const [onA, onB, recent, running] = pages.map(({ items }) => items.map(({ config }) => config.K));
  expect(onA).toEqual([...Array(KEPT_LEADERS).keys(), 449]);
  expect(onB).toEqual([0, ...rising.slice(-KEPT_LEADERS).map((time) => time - 1)]);
  expect([recent.length, running.length]).toEqual([450, 450]);
  expect(jobs.map(({ trialsClearedAt }) => !!trialsClearedAt)).toEqual([true, true, false, false]);
  expect(forAll).toBeDefined();
  expect(await findBestForAll(store, question)).toEqual(forAll);
});

test('two that clear at once leave what one would', async () => {
  const { store, endLongAgo } = await agingStore();
  await storeFinishedJob(store, { name: 'old', deviceName: 'A', problem: {}, timesMs: Array(700).fill(1) });
  await endLongAgo();
  const [one, other] = await Promise.all([1, 2].map(() => total(store.clearOldTrials(DAY_MS))));
  expect(one + other).toBe(700 - KEPT_LEADERS);
});

test('only blobs that are old and unused go', async () => {
  const { store, age, put, output } = await agingStore();
  const [named, unused, again] = [await put('named'), await put('unused'), await put('again')];
  for (const id of [named, unused, again]) await age(id);
  const [fresh, kept, orphan] = [await put('fresh'), await output(), await output()];
  await put('again');
  const jobId = await queueJob(store, naming(named));
  await (await store.claims.next(DEVICE)).finish(RESULT, {
    outputs: [{ part: '', case: 0, buffer: 'y', blobId: kept }],
  });

  expect(await total(store.blobs.clearUnused(DAY_MS))).toBe(2);
  const left = await store.blobs.describe([named, unused, again, fresh, kept, orphan]);
  expect(new Set(left.keys())).toEqual(new Set([named, again, fresh, kept]));
  await expect(queueJob(store, naming(unused))).rejects.toThrow(InvalidJob);
  await store.jobs.delete(jobId);
  expect(await total(store.blobs.clearUnused(DAY_MS))).toBe(1);
});

test('the outputs of a job that still runs stay', async () => {
  const { store, db, output } = await agingStore();
  const id = await queueJob(store, { keepOutputs: true });
  await store.claims.next(DEVICE);
  await db.updateTable('jobs').set({ started_at: LONG_AGO.toISOString() }).execute();
  await output();
  expect(await total(store.blobs.clearUnused(DAY_MS))).toBe(0);
  await store.jobs.cancel(id);
  expect(await total(store.blobs.clearUnused(DAY_MS))).toBe(1);
});

test('a post that races with the clearing is refused or keeps its blob', async () => {
  const { store, age, put } = await agingStore();
  for (let round = 0; round < 30; round++) {
    const id = await age(await put(`blob ${round}`));
    const post = async (): Promise<string> => {
      for (let delay = 0; delay < round % 15; delay++) await store.blobs.describe([id]);
      return queueJob(store, naming(id));
    };
    const [posted] = await Promise.all([post().catch((error) => error), total(store.blobs.clearUnused(DAY_MS))]);
    if (typeof posted === 'string') expect(String(await buffer(store.blobs.read(id)))).toBe(`blob ${round}`);
    else expect(posted).toBeInstanceOf(InvalidJob);
  }
});

test.runIf(IS_FLEET)('an abandoned upload goes, and one under way stays', async () => {
  const { store, db, age, put } = await agingStore();
  await age(await put('x'.repeat(33 * 2 ** 20)));
  const underWay = await put('under way');
  await db.updateTable('blobs').set({ is_whole: false }).execute();
  expect(await total(store.blobs.clearUnused(1))).toBe(1);
  expect(await db.selectFrom('blob_chunks').select('blob_id').execute()).toEqual([{ blob_id: underWay }]);
});
