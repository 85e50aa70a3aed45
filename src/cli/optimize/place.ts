import { clientFor } from '../connect.js';
import { withLocalBrowser } from '../devices/local-browser.js';
import { openPool } from '../devices/pool.js';
import { chooseDevices, type DeviceFlags } from '../tune/choose-devices.js';
import { type Destination, serviceUrl } from '../tune/open-backend.js';

export interface PlaceFlags extends DeviceFlags {
  browser?: boolean;
  url?: string;
}

/** Where the jobs run. */
export interface Place {
  destination: Destination;
  /** Undefined stands for the best that there is. */
  devices: (string | undefined)[];
}

export interface PreparedPlace {
  /** This machine's browser is open only for as long as `work` lasts, so that it does not disturb the application. */
  use<T>(signal: AbortSignal, work: (place: Place) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

/** Rejects where a device that the flags name is not online, before any time is spent on the application. */
export async function preparePlace(flags: PlaceFlags): Promise<PreparedPlace> {
  const named = serviceUrl(flags);
  const namesDevices = Boolean(flags.device || flags.allDevices);
  // Devices, invited browsers among them, are known through the store. Otherwise the application's data stays out of it.
  const destination = named ? { url: named } : { temporary: !namesDevices };
  if (!namesDevices && !flags.browser)
    return { use: (_, work) => work({ destination, devices: [undefined] }), close: async () => {} };

  const pool = await openPool(destination);
  const { url, apiKey, close } = pool;
  try {
    const devices = namesDevices ? await chooseDevices(flags, pool) : [];
    const placeWith = (...more: string[]): Place => ({
      destination: { url, apiKey },
      devices: [...new Set([...devices, ...more])],
    });
    const use: PreparedPlace['use'] = (signal, work) =>
      flags.browser
        ? withLocalBrowser(pool, clientFor(url, undefined, apiKey), signal, (name) => work(placeWith(name)))
        : work(placeWith());
    return { use, close };
  } catch (error) {
    await close();
    throw error;
  }
}
