import { buildApp } from '../http/app.js';
import { JobWatch } from '../http/job-watch.js';
import { Signals } from '../queue/signals.js';
import { openStore } from '../store/store.js';
import { WebhookHosts } from '../webhooks/hosts.js';
import { accessFor } from './access.js';
import { createLog } from './log.js';
import { readSettings, UNSERVED } from './settings.js';

/** Answers the API's GET routes from the store. It opens no port, runs no job and clears nothing. */
export async function openStoreReader(): Promise<{
  fetch(request: Request): Promise<Response>;
  close(): Promise<void>;
}> {
  const settings = readSettings(UNSERVED);
  const store = await openStore(settings.WGTUNE_DATA_DIR, 'api', settings.WGTUNE_DATABASE_URL);
  const signals = new Signals();
  const watch = new JobWatch(store.events, signals);
  const webhookHosts = new WebhookHosts(undefined);
  const services = { access: accessFor(settings), maxQueuedJobs: 0, store, signals, watch, webhookHosts };
  const app = await buildApp(services, createLog(settings));
  return {
    async fetch({ url }) {
      const { body, statusCode: status, headers } = await app.inject(url);
      return new Response(body, { status, headers: { 'content-type': String(headers['content-type']) } });
    },
    close: () => app.close().then(store.close),
  };
}
