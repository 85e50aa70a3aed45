import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Command, type Environment } from './command.js';
import type { Service } from './service.js';

/** `wgtune worker` as on another host: it shares only the database. */
export function remoteWorker({ databaseUrl }: Service, machine: string, settings: Environment = {}): Command {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
  const env = { WGTUNE_DATA_DIR: folder, WGTUNE_DATABASE_URL: databaseUrl as string, WGTUNE_MACHINE: machine };
  const worker = new Command(['worker'], { ...env, ...settings, WGTUNE_WORKERS: '1' });
  onTestFinished(() => worker.stop().then(() => rmSync(folder, { recursive: true })));
  return worker;
}

export async function readyWorkers(service: Service, machines: string[]): Promise<Command[]> {
  const workers = machines.map((machine) => remoteWorker(service, machine));
  await Promise.all(workers.map((worker) => worker.says(/Ready on/)));
  return workers;
}
