import { rmSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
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

/** Undefined where the command is to start a service of its own. */
export function remoteUrl({ url, temporary }: Target): string | undefined {
  const given = url || (temporary ? undefined : process.env.WGTUNE_URL);
  if (given && !/^https?:\/\//i.test(given)) throw new Error(`The URL ${given} must start with http:// or https://.`);
  return given || undefined;
}

/** Runs `use` on the service that is named, or else on one in this process. */
export async function withService<T>(
  target: Target,
  overrides: Partial<Settings>,
  use: (url: string) => Promise<T>,
): Promise<T> {
  const url = remoteUrl(target);
  if (url) return use(url);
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
    return await use(service.url).finally(service.stop);
  } finally {
    if (dataDir) await rm(dataDir, removal);
  }
}
