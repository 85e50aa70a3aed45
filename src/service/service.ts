import { findAdapters } from '../hosts/node/adapters.js';
import { buildApp } from '../http/app.js';
import { JobWatch } from '../http/job-watch.js';
import { Signals } from '../queue/signals.js';
import { openStore } from '../store/store.js';
import { accessFor } from './access.js';
import { joinFleet } from './fleet.js';
import { createLog } from './log.js';
import { startRetention } from './retention.js';
import type { Settings } from './settings.js';
import { Supervisor } from './supervisor.js';
import { configureWebhooks } from './webhooks.js';

export interface Running {
  stop(): Promise<void>;
}

export type Say = (message: string) => void;

async function supervise(settings: Settings, say: Say, signals: Signals): Promise<Running> {
  return new Supervisor(await findAdapters(say), settings, signals, createLog(settings));
}

/** Starts a worker for each device, on the store that the settings name. */
export async function startWorkers(settings: Settings, say: Say): Promise<Running> {
  // A store that refuses wgtune is reported here, once, and not by each worker for ever.
  await (await openStore(settings.WGTUNE_DATA_DIR, 'worker', settings.WGTUNE_DATABASE_URL)).close();
  const signals = new Signals();
  const workers = await supervise(settings, say, signals);
  const fleet = await joinFleet(settings, signals, ['queue']);
  return { stop: () => workers.stop().then(fleet?.stop) };
}

/** Starts the API, and its workers unless `WGTUNE_WORKERS` is 0. */
export async function startService(settings: Settings, say: Say): Promise<Running & { url: string }> {
  const access = accessFor(settings);
  const webhooks = configureWebhooks(settings);
  const store = await openStore(settings.WGTUNE_DATA_DIR, 'api', settings.WGTUNE_DATABASE_URL);
  const signals = new Signals();
  const watch = new JobWatch(store.events, signals);
  const log = createLog(settings);
  const app = await buildApp(
    { access, maxQueuedJobs: settings.WGTUNE_MAX_QUEUED_JOBS, store, signals, watch, webhookHosts: webhooks.hosts },
    log,
  );
  const hasWorkers = settings.WGTUNE_WORKERS !== 0;
  const fleet = await joinFleet(settings, signals, hasWorkers ? ['jobs', 'queue'] : ['jobs']);
  const retention = startRetention(store, settings, log);
  let workers: Running | undefined;
  const stop = async (): Promise<void> => {
    await Promise.all([app.close(), workers?.stop(), webhooks.stop(), retention.stop()]);
    await Promise.all([store.close(), fleet?.stop()]);
  };
  try {
    const url = await app.listen({ host: settings.HOST, port: settings.PORT });
    webhooks.start(store.outbox);
    if (hasWorkers) workers = await supervise(settings, say, signals);
    return { url, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
