import type { FastifyPluginAsyncTypebox } from '@fastify/type-provider-typebox';
import type { Job } from '../job/job.js';
import type { Signals } from '../queue/signals.js';
import type { Store } from '../store/store.js';
import { quote } from '../util/suggest.js';
import { HttpError } from './problem.js';

export interface Services {
  store: Store;
  signals: Signals;
}

export type Routes = FastifyPluginAsyncTypebox<Services>;

export function noSuchJob(id: string): never {
  throw new HttpError(404, `There is no job ${quote(id)}.`);
}

export async function requireJob(store: Store, id: string): Promise<Job> {
  return (await store.jobs.get(id)) ?? noSuchJob(id);
}
