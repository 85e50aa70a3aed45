import { randomBytes } from 'node:crypto';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { resolveSpec } from '../../src/spec/job/job-spec.js';
import { ClaimLost } from '../../src/store/scheduling/claim.js';
import { DEVICE, queueJob, RESULT, temporaryStore, trialRow } from '../support/temporary-store.js';

const TWIN = { ...DEVICE, id: 'twin' };
const OTHER = { id: 'other', name: 'Other model', software: false };
const CPU = { id: 'cpu', name: 'Emulator', software: true };

/** Runs jobs on one device until it is given none, and names them. */
async function drain(store, device = DEVICE, most = Number.POSITIVE_INFINITY): Promise<string> {
  const names: string[] = [];
  while (names.length < most) {
    const claim = await store.claims.next(device);
    if (!claim) break;
    names.push((await store.jobs.get(claim.id)).name);
    await claim.finish(RESULT);
  }
  return names.join(' ');
}

test('priority comes first, then keys take turns, each with its oldest job', async () => {
  const { store } = await temporaryStore();
  for (const name of ['a1', 'a2', 'a3', 'a4', 'b1', 'b2']) await queueJob(store, { name }, name[0]);
  await queueJob(store, { name: 'idle', priority: -1 }, 'c');
  await queueJob(store, { name: 'urgent', priority: 1 }, 'a');
  expect(await drain(store, DEVICE, 3)).toBe('urgent b1 a1');
  await queueJob(store, { name: 'c1' }, 'c');
  expect(await drain(store)).toBe('c1 b2 a2 a3 a4 idle');
});

test('a key that holds a device yields to one that holds none, even out of turn', async () => {
  const { store } = await temporaryStore();
  for (const name of ['a1', 'a2', 'b1', 'b2']) await queueJob(store, { name }, name[0]);
  await store.devices.hold(TWIN);
  await store.claims.next(TWIN);
  expect(await drain(store)).toBe('b1 b2 a2');
});

test('a job goes to the device that it asks for, and to software only where no hardware will do', async () => {
  const { store } = await temporaryStore();
  for (const device of [DEVICE, TWIN, OTHER, CPU]) await store.devices.hold(device);
  for (const device of ['twin', 'other MODEL', 'emul', undefined])
    await queueJob(store, { name: `[${device}]`, device });
  expect(await drain(store, CPU)).toBe('[emul]');
  expect(await drain(store, DEVICE)).toBe('[undefined]');
  expect(await drain(store, TWIN)).toBe('[twin]');
  expect(await drain(store, OTHER)).toBe('[other MODEL]');
});

test('a job that has begun stays with its model, even where better hardware comes', async () => {
  const { store } = await temporaryStore();
  await queueJob(store);
  await (await store.claims.next(CPU)).handBack();
  await store.devices.hold(DEVICE);
  expect([await drain(store, DEVICE), await drain(store, CPU)]).toEqual(['', 'job']);
});

test("a dead worker's job goes to a twin, unless it names its device, and the old claim writes nothing more", async () => {
  const { store } = await temporaryStore();
  await queueJob(store, { name: 'pinned', device: 'twin' });
  await store.claims.next(TWIN);
  expect(await drain(store, DEVICE)).toBe('');
  expect(await drain(store, TWIN)).toBe('pinned');

  const id = await queueJob(store);
  const lost = await store.claims.next(TWIN);
  const claim = await store.claims.next(DEVICE);
  const writes = [() => lost.record([trialRow(1)], RESULT), () => lost.finish(RESULT), () => lost.handBack()];
  for (const write of writes) await expect(write()).rejects.toThrow(ClaimLost);
  expect([claim.id, await claim.storedTrials(), (await store.jobs.get(id)).status]).toEqual([id, [], 'running']);
});

test('a ticket starts its job once, and takes it over only when it has stalled', async () => {
  const { store } = await temporaryStore();
  await queueJob(store);
  const ticket = await store.backlog.queued(DEVICE);
  const claims = await Promise.all([DEVICE, TWIN, DEVICE].map((device) => store.claims.take(ticket, device)));
  expect(claims.filter(Boolean)).toHaveLength(1);
  expect(await store.claims.take(ticket, OTHER, true)).toBeUndefined();
  const heir = await store.claims.take(ticket, TWIN, true);
  expect(heir.barrenDeaths).toBe(1);
  await heir.handBack();
  expect(await store.claims.take(ticket, TWIN, true)).toBeUndefined();
});

test("another host's lease keeps a device until it runs out", async () => {
  const { store, db } = await temporaryStore();
  expect(await store.devices.hold(DEVICE)).toBe(true);
  await db.updateTable('devices').set({ holder: '1@elsewhere' }).execute();
  expect([await store.devices.hold(DEVICE), await store.devices.isOnline(DEVICE.id)]).toEqual([false, true]);
  await sql`update devices set lease_until = lease_until - 15001`.execute(db);
  expect([await store.devices.isOnline(DEVICE.id), await store.devices.hold(DEVICE)]).toEqual([false, true]);
});

test('posts that race under one idempotency key make one job', async () => {
  const { store } = await temporaryStore();
  const post = () => store.jobs.create(resolveSpec({ name: 'job', engines: [] }), RESULT, { idempotencyKey: 'once' });
  const jobs = await Promise.all(Array.from({ length: 8 }, post));
  expect(new Set(jobs.map(({ id }) => id)).size).toBe(1);
  expect(await store.jobs.queueDepth()).toBe(1);
});

test('only a new trial clears the count of deaths, and a hand-back adds to it only where the job is to blame', async () => {
  const { store } = await temporaryStore();
  const after = (done: number) => ({ ...RESULT, progress: { done } });
  await store.jobs.create(resolveSpec({ name: 'job', engines: [] }), after(0));
  const deaths: number[] = [];
  for (const done of [1, 1, 1, 2, 2]) {
    const claim = await store.claims.next(DEVICE);
    deaths.push(claim.barrenDeaths);
    await claim.record([trialRow(done)], after(done));
  }
  for (const isToBlame of [false, true, false]) {
    const claim = await store.claims.next(DEVICE);
    deaths.push(claim.barrenDeaths);
    await claim.handBack(isToBlame);
  }
  expect(deaths).toEqual([0, 1, 2, 3, 1, 2, 2, 3]);
});

test('long labels and buffer names are stored, and found', async () => {
  const { store } = await temporaryStore();
  const long = randomBytes(4000).toString('hex');
  const id = await queueJob(store, { labels: { [long]: 'v' } });
  const outputs = [
    { part: '', case: 0, buffer: long, blobId: await store.blobs.put([Buffer.from('x')]).then((blob) => blob.id) },
  ];
  await (await store.claims.next(DEVICE)).finish(RESULT, { outputs });
  expect((await store.jobs.list({ label: `${long}=v` }, { limit: 9 })).items).toMatchObject([{ id }]);
  expect(await store.jobs.outputs(id)).toEqual(outputs);
});

test('a device is idle while it is online and has no running job', async () => {
  const { store } = await temporaryStore();
  const idle = async () => (await store.backlog.idleOf(DEVICE.name)).map(({ id }) => id).sort();
  for (const device of [DEVICE, TWIN, OTHER]) await store.devices.hold(device);
  await queueJob(store, { name: 'job' });
  const claim = await store.claims.next(DEVICE);
  expect(await idle()).toEqual([TWIN.id]);
  await claim.finish(RESULT);
  await store.devices.release(TWIN.id);
  expect(await idle()).toEqual([DEVICE.id]);
});
