import type { WgtuneClient } from '../../client/index.js';
import { pause } from '../../util/promises.js';
import { devicesOf } from '../connect.js';
import { say } from '../terminal.js';
import { type OpenedLink, openLink } from './open-link.js';
import type { Pool } from './pool.js';

const JOIN_SECONDS = 120;
const POLL_MS = 100;

/** Has this machine's browser join a service for as long as `use` lasts. `use` gets the device's name. */
export async function withLocalBrowser<T>(
  pool: Pool,
  client: WgtuneClient,
  signal: AbortSignal,
  use: (device: string) => Promise<T>,
): Promise<T> {
  const { id, url } = await pool.inviteBrowser();
  const waiting = new AbortController();
  let opened: OpenedLink | undefined;
  try {
    say(`Opening ${url} in a browser. Keep its tab in view until the job ends.`);
    opened = await openLink(url);
    return await use(
      await Promise.race([joined(client, id, AbortSignal.any([signal, waiting.signal])), opened.failure]),
    );
  } finally {
    waiting.abort();
    // It expires by itself where the service cannot be told.
    await Promise.all([client.withdraw(id).catch(() => {}), opened?.close()]);
  }
}

async function joined(client: WgtuneClient, invitationId: string, signal: AbortSignal): Promise<string> {
  for (const endMs = performance.now() + JOIN_SECONDS * 1000; performance.now() < endMs; ) {
    if (!(await pause(POLL_MS, signal))) throw signal.reason;
    for await (const { id, deviceId } of client.invitations()) {
      const device = id === invitationId && deviceId && (await devicesOf(client)).find((each) => each.id === deviceId);
      if (device) return device.name;
    }
  }
  throw new Error(`No browser joined within ${JOIN_SECONDS} s. If the page opened, it says what it lacks.`);
}
