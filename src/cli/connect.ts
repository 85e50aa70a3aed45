import { createClient, type Device, type RetryOptions, type WgtuneClient } from '../client/index.js';

/** By default a call is tried once, so that a wrong URL shows at once. */
export function clientFor(
  baseUrl: string,
  retry: RetryOptions = { maxSeconds: 0 },
  apiKey = process.env.WGTUNE_API_KEY,
): WgtuneClient {
  return createClient({ baseUrl, apiKey, retry });
}

/** Asks the service that is named, or else the store itself, through the API's routes but with no port. */
export async function ask<T>(given: string | undefined, use: (client: WgtuneClient) => Promise<T>): Promise<T> {
  const url = given || process.env.WGTUNE_URL;
  if (url) return use(clientFor(url));
  const reader = await (await import('../service/store-reader.js')).openStoreReader();
  try {
    return await use(createClient({ baseUrl: 'http://localhost', fetch: reader.fetch, retry: { maxSeconds: 0 } }));
  } finally {
    await reader.close();
  }
}

export async function devicesOf(client: WgtuneClient): Promise<Device[]> {
  const devices: Device[] = [];
  for await (const device of client.devices()) devices.push(device);
  return devices;
}
