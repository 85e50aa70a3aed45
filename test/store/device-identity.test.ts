import { cp, mkdir, mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { deviceId } from '../../src/hosts/node/device-id.js';
import { identifyDevice } from '../../src/service/device-identity.js';
import { DEVICE, temporaryStore } from '../support/temporary-store.js';

const { name } = DEVICE;
const FLEET = { WGTUNE_DATABASE_URL: 'postgres://fleet' };

async function dataFolder(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), 'wgtune-identity-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

/** A store in which these hosts have each had the device, a second apart. */
async function storeUsedBy(...hosts: string[]) {
  const { store, db } = await temporaryStore();
  for (const [index, host] of hosts.entries()) {
    const id = deviceId(host, name);
    const row = { id, info: JSON.stringify({ ...DEVICE, id }), holder: null, lease_until: 1000 * index };
    await db.insertInto('devices').values(row).execute();
  }
  const idOn = (host: string, folder: string, settings = {}): Promise<string> =>
    identifyDevice({ WGTUNE_DATA_DIR: folder, ...settings }, store.devices, name, host);
  return { db, idOn };
}

test.each([{}, FLEET])('a device keeps its id under a new host name, with %j', async (settings) => {
  const [{ idOn }, folder] = [await storeUsedBy(), await dataFolder()];
  for (const host of ['first', 'second']) expect(await idOn(host, folder, settings)).toBe(deviceId('first', name));
});

test('a stored device keeps its id: that of the host name, or else the one that was used last', async () => {
  const { idOn } = await storeUsedBy('old', 'recent');
  expect(await idOn('old', await dataFolder())).toBe(deviceId('old', name));
  expect(await idOn('new', await dataFolder())).toBe(deviceId('recent', name));
});

test('WGTUNE_MACHINE decides, and leaves the noted id as it is', async () => {
  const [{ idOn }, folder] = [await storeUsedBy('old'), await dataFolder()];
  await idOn('old', folder);
  expect(await idOn('old', folder, { WGTUNE_MACHINE: 'rack' })).toBe(deviceId('rack', name));
  expect(await idOn('new', folder)).toBe(deviceId('old', name));
});

test("a fleet's host takes a stored id only where its data folder has worked under it", async () => {
  const [{ idOn }, used] = [await storeUsedBy('mine', 'theirs'), await dataFolder()];
  await mkdir(join(used, 'work', deviceId('mine', name)), { recursive: true });
  expect(await idOn('renamed', used, FLEET)).toBe(deviceId('mine', name));
  expect(await idOn('new', await dataFolder(), FLEET)).toBe(deviceId('new', name));
});

test("a host with a copy of another's data folder gets an id of its own, and keeps it", async () => {
  const [{ db, idOn }, folder, copy] = [await storeUsedBy('original'), await dataFolder(), await dataFolder()];
  const original = await idOn('original', folder, FLEET);
  await cp(folder, copy, { recursive: true });
  await db.updateTable('devices').set({ holder: '7@original/its-boot/pid', lease_until: 1e15 }).execute();
  const id = await idOn('clone', copy, FLEET);
  expect(id).not.toBe(original);
  await db.updateTable('devices').set({ holder: null }).execute();
  expect([await idOn('clone', copy, FLEET), await idOn('original', folder, FLEET)]).toEqual([id, original]);
});
