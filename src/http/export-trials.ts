import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { FastifyReply } from 'fastify';
import { trialsAsCsv } from '../history/trials-csv.js';
import { trialsAsT4 } from '../history/trials-t4.js';
import type { Job } from '../spec/results/job.js';
import type { Trial } from '../spec/results/trial.js';
import type { Page } from '../store/page.js';
import type { TrialFilter } from '../store/results/trials.js';
import type { Store } from '../store/store.js';
import { noSuchJob } from './services.js';

const FORMATS = {
  csv: { write: trialsAsCsv, type: 'text/csv; charset=utf-8', extension: 'csv' },
  t4: { write: trialsAsT4, type: 'application/json; charset=utf-8', extension: 't4.json' },
};
const TRIALS_PER_READ = 250;

export interface ExportQuery extends TrialFilter {
  format: keyof typeof FORMATS;
  sort?: 'order' | 'time';
  limit?: number;
  cursor?: string;
}

/** A quick client never fills its socket, so nothing else would let other requests in. */
async function* takingTurns(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  for await (const chunk of chunks) {
    yield chunk;
    await setImmediate();
  }
}

/** Streams the trials that match, and reads them from the store only as fast as the client takes them. */
export async function exportTrials(store: Store, job: Job, query: ExportQuery, reply: FastifyReply): Promise<never> {
  const { format, sort = 'order', limit, cursor, ...filter } = query;
  const read = (from: string | undefined): Promise<Page<Trial>> =>
    store.trials.list({ ...filter, jobId: job.id }, sort, { limit: limit ?? TRIALS_PER_READ, cursor: from });
  const spec = (await store.jobs.spec(job.id)) ?? noSuchJob(job.id);
  // Read before the headers go out, while a fault can still be answered as one.
  const first = await read(cursor);

  async function* pages(): AsyncGenerator<Trial[]> {
    let page = first;
    yield page.items;
    while (limit === undefined && page.nextCursor) {
      page = await read(page.nextCursor);
      yield page.items;
    }
    // Breaking the connection is the only way left to say that the file is not whole.
    if (!(await store.events.head(job.id))) noSuchJob(job.id);
  }

  const { write, type, extension } = FORMATS[format];
  return reply
    .type(type)
    .header('content-disposition', `attachment; filename="${job.id}.${extension}"`)
    .send(Readable.from(takingTurns(write({ job, spec, pages: pages() })), { objectMode: false })) as never;
}
