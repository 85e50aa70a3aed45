import { findAdapters } from '../hosts/node/adapters.js';
import { buildApp } from '../http/app.js';
import { JobWatch } from '../http/job-watch.js';
import { Signals } from '../queue/signals.js';
import { openStore, type Store } from '../store/store.js';
import { accessFor } from './access.js';
import { AdapterRoster } from './adapter-roster.js';
import { joinFleet } from './fleet.js';
import { createLog } from './log.js';
import { startRetention } from './retention.js';
import { asEnvironment, type Settings } from './settings.js';
import { Supervisor } from './supervisor.js';
import { configureWebhooks } from './webhooks.js';

export interface Running {
  stop(): Promise<void>;
}

export type Say = (message: string) => void;

async function supervise(store: Store, settings: Settings, say: Say, signals: Signals): Promise<Running> {
  const { ranked, env } = await findAdapters(say);
  const log = createLog(settings);
  const roster = new AdapterRoster(store, ranked, settings.WGTUNE_WORKERS, log);
  await roster.start();
  const supervisor = new Supervisor(roster, { ...asEnvironment(settings), ...env }, signals, log);
  return { stop: () => supervisor.stop().then(() => roster.stop()) };
}

/** Starts a worker for each device, on the store that the settings name. */
export async function startWorkers(settings: Settings, say: Say): Promise<Running> {
  // A store that refuses wgtune is reported here, once, and not by each worker for ever.
  const store = await openStore(settings.WGTUNE_DATA_DIR, 'worker', settings.WGTUNE_DATABASE_URL);
  const signals = new Signals();
  const workers = await supervise(store, settings, say, signals).catch(async (error) => {
    await store.close();
    throw error;
  });
  const fleet = await joinFleet(settings, signals, ['queue']);
  const stop = async (): Promise<void> => {
    await workers.stop();
    await Promise.all([store.close(), fleet?.stop()]);
  };
  return { stop };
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
    if (hasWorkers) workers = await supervise(store, settings, say, signals);
    return { url, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
