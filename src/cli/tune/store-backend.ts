import { createReadStream } from 'node:fs';
import { jobJson } from '../../client/job-json.js';
import { groupFailures } from '../../history/failure-groups.js';
import { storedKernel } from '../../history/kept-results.js';
import type { AdapterChoice } from '../../hosts/node/dawn-runners.js';
import { explainWait } from '../../http/device-waits.js';
import { blobIdsOf } from '../../plan/buffers/buffers.js';
import { admit } from '../../plan/job/admit.js';
import { validate } from '../../plan/job/validate.js';
import { cancelTopic, QUEUE_TOPIC, Signals } from '../../queue/signals.js';
import { createWorker } from '../../service/create-worker.js';
import { joinFleet } from '../../service/fleet.js';
import { createLog } from '../../service/log.js';
import { startRetention } from '../../service/retention.js';
import { readSettings, type Settings, UNSERVED } from '../../service/settings.js';
import { configureWebhooks } from '../../service/webhooks.js';
import { matchingDevices } from '../../spec/results/device-choice.js';
import { hasEnded, type Job } from '../../spec/results/job.js';
import { unlessOutage } from '../../store/dialects/outage.js';
import { openStore, type Store } from '../../store/store.js';
import { quote } from '../../util/suggest.js';
import { LeaseLost } from '../../worker/device-lease.js';
import { type Backend, type FinishedJob, REDRAW_SECONDS } from './backend.js';
import { cancellingStranded } from './stranded.js';

const PAGE = 100;

/**
 * Puts the job in the store, and offers this process as its worker. Where a `serve` has the device's lease, that runs
 * the job, so the two never time at once.
 */
export async function storeBackend(adapter: Promise<AdapterChoice> | undefined): Promise<Backend> {
  const settings = readSettings(UNSERVED);
  const webhooks = configureWebhooks(settings);
  const store = await openStore(settings.WGTUNE_DATA_DIR, 'worker', settings.WGTUNE_DATABASE_URL);
  const signals = new Signals();
  const fleet = await joinFleet(settings, signals, ['jobs', 'queue']);
  webhooks.start(store.outbox);
  const retention = startRetention(store, settings, createLog(settings));
  const storedJob = async (id: string): Promise<Job> => {
    const job = await store.jobs.get(id);
    if (!job) throw new Error(`There is no job ${quote(id)}.`);
    return job;
  };
  return cancellingStranded({
    upload: async (path, signal) => (await store.blobs.put(createReadStream(path, { signal }))).id,
    async run(document, onProgress, signal) {
      const spec = await admit(JSON.parse(jobJson(document)), store.blobs);
      webhooks.hosts.check(spec.callbackUrl);
      const initial = await validate(spec, await store.blobs.describe(blobIdsOf(spec)));
      const choice = await adapter;
      signal.throwIfAborted();
      const posted = await store.jobs.create(spec, initial);
      const { id } = posted;
      signals.publish(QUEUE_TOPIC);
      const ending = new AbortController();
      const stop = AbortSignal.any([signal, ending.signal]);
      const working = choice && work(posted, choice, { settings, store, signals }, ending.signal);
      working?.catch((error) => ending.abort(error));
      const look = async (): Promise<true | undefined> => {
        const job = await storedJob(id);
        // This process's own worker has yet to take the device when the job is first read.
        onProgress(
          Date.now() - Date.parse(job.createdAt) < REDRAW_SECONDS * 1000 ? job : await explainWait(store, job),
        );
        return hasEnded(job.status) || undefined;
      };
      try {
        if (!(await signals.until(id, () => unlessOutage(look()), REDRAW_SECONDS * 1000, stop))) {
          await store.jobs.cancel(id);
          for (const topic of [id, cancelTopic(id)]) signals.publish(topic);
        }
      } finally {
        ending.abort();
        await working;
      }
      return finished(store, await storedJob(id));
    },
    devices: () => store.devices.list(),
    storedJob,
    async *succeededJobs(name) {
      let cursor: string | undefined;
      do {
        const page = await store.jobs.list({ status: 'succeeded', name }, { limit: PAGE, cursor });
        yield* page.items;
        cursor = page.nextCursor ?? undefined;
      } while (cursor);
    },
    async close() {
      await Promise.all([webhooks.stop(), retention.stop()]);
      await Promise.all([store.close(), fleet?.stop()]);
    },
  });
}

async function work(
  job: Job,
  { adapter }: AdapterChoice,
  { settings, ...parts }: { settings: Settings; store: Store; signals: Signals },
  stop: AbortSignal,
): Promise<void> {
  if (!adapter) return;
  while (!stop.aborted) {
    const { worker, info } = await createWorker(settings, { ...parts, adapter, jobId: job.id });
    if (stop.aborted || matchingDevices(job.requestedDevice ?? '', [info]).length === 0) return;
    stop.addEventListener('abort', () => worker.stop());
    // A command that was suspended may find the device taken. A new worker then waits for its turn.
    await worker.run().catch((error) => error instanceof LeaseLost || Promise.reject(error));
  }
}

function finished(store: Store, job: Job): FinishedJob {
  const jobId = job.id;
  return {
    job,
    fastest: async (limit) => (await store.trials.list({ jobId, status: 'ok' }, 'time', { limit })).items,
    failures: async (count) => (await groupFailures(store.trials, { jobId })).slice(0, count),
    kernel: (query) => storedKernel(store, job, query),
  };
}
