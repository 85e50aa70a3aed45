import type { AddressInfo } from 'node:net';
import { findAdapters } from '../hosts/node/adapters.js';
import { buildApp } from '../http/app.js';
import { JobWatch } from '../http/job-watch.js';
import { Signals } from '../queue/signals.js';
import { openStore, type Store } from '../store/store.js';
import { accessFor } from './access.js';
import { AdapterRoster } from './adapter-roster.js';
import { noteAddress } from './address-note.js';
import { baseUrlFor } from './base-url.js';
import { joinFleet } from './fleet.js';
import { HostPool } from './guests/host-pool.js';
import { createLog } from './log.js';
import { startRetention } from './retention.js';
import { asEnvironment, type Settings } from './settings.js';
import { Supervisor } from './supervisor.js';
import { readTls } from './tls.js';
import { configureWebhooks } from './webhooks.js';

export interface Running {
  stop(): Promise<void>;
}

export interface Service extends Running {
  url: string;
  store: Store;
  /** For a private service, once. Gives the names of the adapters that get a worker. */
  addWorkers(): Promise<string[]>;
}

export type Say = (message: string) => void;

async function supervise(
  store: Store,
  settings: Settings,
  say: Say,
  signals: Signals,
): Promise<Running & { names: string[] }> {
  const { ranked, env } = await findAdapters(say);
  const log = createLog(settings);
  const roster = new AdapterRoster(store, ranked, settings.WGTUNE_WORKERS, log);
  await roster.start();
  const supervisor = new Supervisor(roster, { ...asEnvironment(settings), ...env }, signals, log);
  return { names: roster.names, stop: () => supervisor.stop().then(() => roster.stop()) };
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

/**
 * Starts the API, and its workers unless `WGTUNE_WORKERS` is 0. One that `isPrivate` serves a single command, and starts
 * workers only when it is asked to.
 */
export async function startService(settings: Settings, say: Say, { isPrivate = false } = {}): Promise<Service> {
  const access = accessFor(settings);
  const tls = readTls(settings);
  const webhooks = configureWebhooks(settings);
  const store = await openStore(settings.WGTUNE_DATA_DIR, 'api', settings.WGTUNE_DATABASE_URL);
  const signals = new Signals();
  const watch = new JobWatch(store.events, signals);
  const log = createLog(settings);
  const guestHosts = new HostPool(settings, signals, log);
  const { WGTUNE_PUBLIC_URL: publicUrl, WGTUNE_INVITATION_SECONDS: invitationSeconds } = settings;
  const app = await buildApp(
    {
      access,
      maxQueuedJobs: settings.WGTUNE_MAX_QUEUED_JOBS,
      store,
      signals,
      watch,
      webhookHosts: webhooks.hosts,
      tls,
      guestHosts,
      publicUrl,
      invitationSeconds,
    },
    log,
  );
  // Guests' workers wait on the queue, even where there are no others.
  const fleet = await joinFleet(settings, signals, ['jobs', 'queue']);
  const retention = startRetention(store, settings, log);
  let workers: Running | undefined;
  let removeNote: (() => Promise<void>) | undefined;
  const stop = async (): Promise<void> => {
    await Promise.all([
      app.close(),
      workers?.stop(),
      guestHosts.stop(),
      webhooks.stop(),
      retention.stop(),
      removeNote?.(),
    ]);
    await Promise.all([store.close(), fleet?.stop()]);
  };
  const addWorkers = async (): Promise<string[]> => {
    const started = settings.WGTUNE_WORKERS === 0 ? undefined : await supervise(store, settings, say, signals);
    workers = started;
    return started?.names ?? [];
  };
  try {
    const url = await app.listen({ host: settings.HOST, port: settings.PORT });
    const baseUrl = baseUrlFor(settings, (app.server.address() as AddressInfo).port);
    if (!isPrivate) removeNote = await noteAddress(settings, { baseUrl, invitationSeconds });
    webhooks.start(store.outbox);
    if (!isPrivate) await addWorkers();
    return { url, store, addWorkers, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
