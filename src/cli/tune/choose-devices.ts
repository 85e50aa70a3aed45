import { canTakeJob, type Named } from '../../spec/results/device-choice.js';
import { messageOf } from '../../util/errors.js';
import { quote } from '../../util/suggest.js';
import { clientFor, devicesOf } from '../connect.js';
import type { Pool } from '../devices/pool.js';
import { say } from '../terminal.js';

export interface DeviceFlags {
  device?: string[];
  allDevices?: boolean;
}

/** What to put in each job's `device`. With neither flag there is one job, for the best device. */
export async function chooseDevices(
  { device: requests = [], allDevices }: DeviceFlags,
  pool: Pool,
): Promise<(string | undefined)[]> {
  if (allDevices && requests.length > 0) throw new Error('Give either --device or --all-devices.');
  if (requests.includes('')) throw new Error('--device needs an id, or part of a name.');
  if (!allDevices && requests.length === 0) return pool.addAdapters?.().then(() => [undefined]) ?? [undefined];
  const stored = await devicesOf(clientFor(pool.url, undefined, pool.apiKey));
  const usable: Named[] = stored.filter((device) => device.online);
  const isMissing = (request: string): boolean =>
    !usable.some((device) => canTakeJob(device, { request }, [...stored, ...usable]));
  // Dawn is loaded only where no worker that runs will do. No request is the empty one, which no browser takes.
  if ((allDevices ? [''] : requests).some(isMissing)) {
    const adding = pool.addAdapters?.().catch((error) => {
      if (usable.length === 0) throw error;
      say(messageOf(error));
    });
    usable.push(...((await adding) ?? []));
  }
  const names = [...new Set(usable.map(({ name }) => name))];
  const missing = requests.find(isMissing);
  if (missing !== undefined || names.length === 0) {
    const which = missing === undefined ? '' : ` matches ${quote(missing)} and`;
    const where = pool.addAdapters ? '' : ` at ${pool.url}`;
    throw new Error(`No device${which} is online${where}. Online: ${names.join(', ') || 'none'}.`);
  }
  // One device of each model is enough.
  return allDevices ? names : [...new Set(requests)];
}
