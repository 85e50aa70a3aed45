import { rmSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient, type RetryOptions, type WgtuneClient } from '../client/index.js';
import type { Settings } from '../service/settings.js';
import { say } from './terminal.js';

export interface Target {
  url?: string;
  temporary?: boolean;
}

const PRIVATE: Partial<Settings> = {
  HOST: '127.0.0.1',
  PORT: 0,
  WGTUNE_API_KEYS: undefined,
  WGTUNE_LOG_LEVEL: 'error',
};

/** A command that only reads must not run jobs, call webhooks or clear anything. */
export const READ_ONLY: Partial<Settings> = {
  WGTUNE_WORKERS: 0,
  WGTUNE_WEBHOOK_HOSTS: undefined,
  WGTUNE_KEEP_TRIALS_DAYS: undefined,
  WGTUNE_KEEP_BLOBS_DAYS: undefined,
};

/** By default a call is tried once, so that a wrong URL shows at once. */
export function clientFor(baseUrl: string, retry: RetryOptions = { maxSeconds: 0 }): WgtuneClient {
  return createClient({ baseUrl, apiKey: process.env.WGTUNE_API_KEY, retry });
}

/** Runs `use` on the service that is named, or else on one in this process. */
export async function withService<T>(
  target: Target,
  overrides: Partial<Settings>,
  use: (client: WgtuneClient) => Promise<T>,
): Promise<T> {
  const url = target.url || (target.temporary ? undefined : process.env.WGTUNE_URL);
  if (url) return use(clientFor(url));
  const [{ startService }, { readSettings }] = await Promise.all([
    import('../service/service.js'),
    import('../service/settings.js'),
  ]);
  const dataDir = target.temporary ? await mkdtemp(join(tmpdir(), 'wgtune-')) : undefined;
  const removal = { recursive: true, force: true, maxRetries: 3 };
  // For a second signal, which leaves no time to stop in order.
  if (dataDir) process.once('exit', () => rmSync(dataDir, removal));
  try {
    const store = dataDir && { WGTUNE_DATA_DIR: dataDir, WGTUNE_DATABASE_URL: undefined };
    const service = await startService(readSettings({ ...PRIVATE, ...overrides, ...store }), say);
    try {
      return await use(clientFor(service.url));
    } finally {
      await service.stop();
    }
  } finally {
    if (dataDir) await rm(dataDir, removal);
  }
}
