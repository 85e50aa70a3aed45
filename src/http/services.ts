import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox';
import type { Signals } from '../queue/signals.js';
import type { Job } from '../spec/results/job.js';
import type { Store } from '../store/store.js';
import { quote } from '../util/suggest.js';
import type { WebhookHosts } from '../webhooks/hosts.js';
import type { Access } from './access.js';
import { explainWait } from './device-waits.js';
import type { GuestHosts } from './guests/host.js';
import type { JobWatch } from './job-watch.js';
import { HttpError } from './problem.js';

export interface Services {
  store: Store;
  signals: Signals;
  access: Access;
  maxQueuedJobs: number;
  watch: JobWatch;
  webhookHosts: WebhookHosts;
  /** Where browsers reach the service, if not where its callers do. */
  publicUrl?: string;
  invitationSeconds?: number;
  /** Without them, no browser can join. */
  guestHosts?: GuestHosts;
  /** With it, the service speaks only HTTPS. */
  tls?: { cert: string; key: string };
}

export type Routes = FastifyPluginAsyncTypebox<Services>;

export function noSuchJob(id: string): never {
  throw new HttpError(404, `There is no job ${quote(id)}.`);
}

export async function requireJob(store: Store, id: string): Promise<Job> {
  return explainWait(store, (await store.jobs.get(id)) ?? noSuchJob(id));
}
