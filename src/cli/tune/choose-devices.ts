import { matchingDevices } from '../../spec/results/device-choice.js';
import { quote } from '../../util/suggest.js';
import { clientFor, devicesOf } from '../connect.js';

export interface DeviceFlags {
  device?: string[];
  allDevices?: boolean;
}

/** What to put in each job's `device`. With neither flag there is one job, for the best device. */
export async function chooseDevices(
  { device: requests = [], allDevices }: DeviceFlags,
  url: string | undefined,
): Promise<(string | undefined)[]> {
  if (allDevices && requests.length > 0) throw new Error('Give either --device or --all-devices.');
  if (!allDevices && requests.length === 0) return [undefined];
  if (!url) {
    if (allDevices || requests.length > 1)
      throw new Error('Several devices need a service. Give its address in --url.');
    return requests;
  }
  const online = (await devicesOf(clientFor(url))).filter((device) => device.online);
  const missing = requests.find((request) => matchingDevices(request, online).length === 0);
  if (missing !== undefined || online.length === 0) {
    const which = missing === undefined ? '' : ` matches ${quote(missing)} and`;
    throw new Error(
      `No device${which} is online at ${url}. Online: ${online.map(({ name }) => name).join(', ') || 'none'}.`,
    );
  }
  // One device of each model is enough.
  return allDevices ? [...new Set(online.map(({ name }) => name))] : [...new Set(requests)];
}
