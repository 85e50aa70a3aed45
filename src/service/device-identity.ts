import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { deviceId } from '../hosts/node/device-id.js';
import { unlessOutage } from '../store/dialects/outage.js';
import type { DeviceStore } from '../store/scheduling/devices.js';
import type { Settings } from './settings.js';

type Place = Pick<Settings, 'WGTUNE_DATA_DIR' | 'WGTUNE_DATABASE_URL' | 'WGTUNE_MACHINE'>;

/**
 * The id of this machine's device of that name. Unless `WGTUNE_MACHINE` fixes it, it is chosen once and noted in the
 * data folder, since a host name does not last: each container has a new one.
 */
export async function identifyDevice(
  place: Place,
  devices: DeviceStore,
  name: string,
  host = hostname(),
): Promise<string> {
  if (place.WGTUNE_MACHINE) return deviceId(place.WGTUNE_MACHINE, name);
  // Hosts may share a home folder, or be copies of one image, so a note holds only for the system that wrote it.
  const system = await readText('/etc/machine-id');
  const noteFor = (owner: string): string => join(place.WGTUNE_DATA_DIR, 'device-ids', deviceId(owner, name));
  const [hostNote, systemNote] = [noteFor(`${system}@${host}`), noteFor(system)];
  const own = await readText(hostNote);
  if (own) return own;
  const noted = await readText(systemNote);
  const id = noted || (await earlierId(place, devices, name, deviceId(host, name)));
  // Not every system has an id of its own, so a copy of a data folder may first show by its lease.
  const isTaken = place.WGTUNE_DATABASE_URL && (await unlessOutage(devices.isHeldOnAnotherMachine(id)));
  if (isTaken) return note(hostNote, deviceId(randomUUID(), name));
  return noted || note(systemNote, id);
}

/** The id under which this device was stored before there were notes, or else `byHost`. */
async function earlierId(place: Place, devices: DeviceStore, name: string, byHost: string): Promise<string> {
  const stored = (await unlessOutage(devices.idsNamed(name))) ?? [];
  if (stored.includes(byHost)) return byHost;
  // An embedded store has only this machine's devices. In a fleet, a worker leaves a folder named after its own.
  const isOwn = (id: string): boolean =>
    !place.WGTUNE_DATABASE_URL || existsSync(join(place.WGTUNE_DATA_DIR, 'work', id));
  return stored.find(isOwn) ?? byHost;
}

async function readText(file: string): Promise<string> {
  return (await readFile(file, 'utf8').catch(() => '')).trim();
}

async function note(file: string, id: string): Promise<string> {
  const partial = `${file}.${randomUUID()}`;
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(partial, id);
    await rename(partial, file);
  } catch {
    // A full disk must not keep a worker from starting. The next start tries again.
  }
  return id;
}
