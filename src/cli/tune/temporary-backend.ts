import { createReadStream } from 'node:fs';
import { groupByCause } from '../../history/failure-groups.js';
import type { AdapterChoice } from '../../hosts/node/dawn-runners.js';
import { TemporaryBlobs } from '../../library/temporary-blobs.js';
import { runTemporaryJob } from '../../library/temporary-job.js';
import type { Backend } from './backend.js';

export async function temporaryBackend(adapter: Promise<AdapterChoice>, endRunners: () => void): Promise<Backend> {
  const blobs = await TemporaryBlobs.create();
  return {
    upload: async (path, signal) => (await blobs.put(createReadStream(path, { signal }))).id,
    async run(spec, onChange, signal) {
      const { job, trials, kernel } = await runTemporaryJob(spec, { blobs, adapter, onChange, endRunners, signal });
      const origin = { jobId: job.id, name: job.name, device: job.device?.id ?? '' };
      const ok = trials.filter(({ status }) => status === 'ok');
      const failed = trials.filter(({ status }) => status !== 'ok').map((trial) => ({ ...origin, ...trial }));
      return {
        job,
        fastest: async (count) =>
          ok.toSorted((left, right) => (left.timeMs ?? 0) - (right.timeMs ?? 0)).slice(0, count),
        failures: async (count) => groupByCause(failed).slice(0, count),
        kernel: async (query) => kernel(query),
      };
    },
    async devices() {
      const { info } = (await adapter).adapter ?? {};
      return info ? [{ id: '', ...info }] : [];
    },
    storedJob: () => Promise.reject(new Error('With --temporary, there are none.')),
    succeededJobs: () => [],
    close: () => blobs.dispose(),
  };
}
