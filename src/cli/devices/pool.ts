import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Named } from '../../spec/results/device-choice.js';
import type { NewInvitation } from '../../spec/results/invitation.js';
import { clientFor } from '../connect.js';
import { say } from '../terminal.js';
import { type Destination, serviceUrl } from '../tune/open-backend.js';

/** Outlasts any one command, which withdraws it at its end. */
const INVITATION_SECONDS = 7 * 24 * 3600;
const BROWSER_NAME = 'local browser';

/** The service through which a command reaches several devices, or a browser. */
export interface Pool {
  url: string;
  apiKey?: string;
  /** Starts workers for this machine's adapters, and gives those. Absent where the service is another's. */
  addAdapters?(): Promise<Named[]>;
  inviteBrowser(): Promise<NewInvitation>;
  close(): Promise<void>;
}

export async function openPool(destination: Destination): Promise<Pool> {
  const url = serviceUrl(destination);
  if (!url) return ownPool(destination.temporary ? await mkdtemp(join(tmpdir(), 'wgtune-')) : undefined);
  const request = { name: BROWSER_NAME, autoStart: true, expiresInSeconds: INVITATION_SECONDS };
  return { url, inviteBrowser: () => clientFor(url).invite(request), close: async () => {} };
}

/** An API on loopback, with a key of its own. Through the store, it shares the devices of any `serve` that runs. */
async function ownPool(temporaryFolder: string | undefined): Promise<Pool> {
  const [{ readSettings, UNSERVED }, { startService }, { invite }] = await Promise.all([
    import('../../service/settings.js'),
    import('../../service/service.js'),
    import('../../http/guests/invite.js'),
  ]);
  const apiKey = randomUUID();
  const apart = temporaryFolder && { WGTUNE_DATA_DIR: temporaryFolder, WGTUNE_DATABASE_URL: undefined };
  const settings = readSettings({ ...UNSERVED, WGTUNE_API_KEYS: apiKey, ...apart });
  const { url, store, addWorkers, stop } = await startService(settings, say, { isPrivate: true });
  // The same machine each time, so that its browser's trials are reused. A fleet's store is shared by many.
  const machine = `local ${settings.WGTUNE_MACHINE ?? (settings.WGTUNE_DATABASE_URL ? hostname() : '')}`;
  const terms = { name: BROWSER_NAME, autoStart: true, seconds: INVITATION_SECONDS, machine };
  return {
    url,
    apiKey,
    async addAdapters() {
      const names = await addWorkers();
      const stored = (await store.devices.list()).filter(({ name }) => names.includes(name));
      return [...stored, ...names.map((name) => ({ name }))];
    },
    inviteBrowser: () => invite(store.invitations, terms, url),
    async close() {
      await stop();
      if (temporaryFolder) await rm(temporaryFolder, { recursive: true, force: true });
    },
  };
}
