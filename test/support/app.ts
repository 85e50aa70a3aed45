import type { FastifyInstance } from 'fastify';
import { pino } from 'pino';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { buildApp } from '../../src/http/app.js';
import { JobWatch } from '../../src/http/job-watch.js';
import { Signals } from '../../src/queue/signals.js';
import { accessFor } from '../../src/service/access.js';
import { readSettings, type Settings } from '../../src/service/settings.js';
import { configureWebhooks } from '../../src/service/webhooks.js';
import { openStore, type Store } from '../../src/store/store.js';
import { Api } from './api.js';
import { newDatabase } from './database.js';

/** The routes alone, in the test's own process. It starts in milliseconds, and its jobs stay queued. */
export class App extends Api {
  log = '';
  store!: Store;
  private fastify: FastifyInstance | undefined;

  constructor(private readonly settings: Partial<Settings> = {}) {
    super();
  }

  async start(): Promise<this> {
    const settings = readSettings(this.settings);
    this.databaseUrl = await newDatabase();
    this.store = await openStore(this.dataDir, 'api', this.databaseUrl);
    const signals = new Signals();
    const services = {
      store: this.store,
      signals,
      watch: new JobWatch(this.store.events, signals),
      access: accessFor(settings),
      maxQueuedJobs: settings.WGTUNE_MAX_QUEUED_JOBS,
      webhookHosts: configureWebhooks(settings).hosts,
    };
    const write = (line: string): void => {
      this.log += line;
    };
    this.fastify = await buildApp(services, pino({}, { write }));
    this.url = await this.fastify.listen({ host: '127.0.0.1', port: 0 });
    return this;
  }

  override async remove(): Promise<void> {
    this.fastify?.server.closeAllConnections();
    await this.fastify?.close();
    await this.store?.close();
    await super.remove();
  }
}

/** An app that all the tests of a file or a group share. */
export function sharedApp(settings?: Partial<Settings>): App {
  const app = new App(settings);
  beforeAll(async () => void (await app.start()));
  afterAll(() => app.remove());
  return app;
}

/** An app for the present test alone. */
export function ownApp(settings?: Partial<Settings>): Promise<App> {
  const app = new App(settings);
  onTestFinished(() => app.remove());
  return app.start();
}
