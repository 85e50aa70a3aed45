import { randomUUID } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { blobIdsOf } from '../../plan/buffers/buffers.js';
import { admit } from '../../plan/job/admit.js';
import { JobPlan } from '../../plan/job/job-plan.js';
import { shippedKernel } from '../../plan/shipping/shipped-kernel.js';
import { InvalidJob } from '../../spec/invalid.js';
import { parseJob } from '../../spec/parse-json.js';
import { prepareJob } from '../../store/jobs/prepared-job.js';
import type { WorkloadBlobs } from '../../workloads/workload.js';
import type { BlobCall, FromThread, Task, ToThread } from './protocol.js';

const port = parentPort as MessagePort;
const send = (message: FromThread): void => port.postMessage(message);
const pending = new Map<number, (result: never) => void>();
let calls = 0;

/** A call that fails never returns: the API ends this thread, and reports the store's own error. */
function ask<T>(blobs: BlobCall): Promise<T> {
  return new Promise((resolve) => {
    pending.set(++calls, resolve);
    send({ call: calls, blobs });
  });
}

const blobs: WorkloadBlobs = {
  find: (ids) => ask({ method: 'find', ids }),
  describe: async (ids) => (ids.length > 0 ? ask({ method: 'describe', ids }) : new Map()),
  async put(source) {
    const path = join(workerData.folder, `${randomUUID()}.partial`);
    try {
      await writeFile(path, source);
      return await ask({ method: 'put', path });
    } finally {
      await rm(path, { force: true });
    }
  },
};

async function run({ kind, input }: Task): Promise<unknown> {
  const onPlanning = (): void => send({ isPlanning: true });
  if (kind === 'ship') {
    const { specJson, best, ...where } = input;
    const spec = JSON.parse(specJson);
    return JSON.stringify(shippedKernel(spec, { ...where, blobs: await blobs.describe(blobIdsOf(spec)) }, best));
  }
  const spec = await admit(input.body.length > 0 ? parseJob(input.body) : undefined, blobs, onPlanning);
  return prepareJob(spec, new JobPlan(spec, await blobs.describe(blobIdsOf(spec))).initialResult());
}

port.on('message', (message: ToThread) => {
  if ('call' in message) {
    pending.get(message.call)?.(message.result as never);
    pending.delete(message.call);
    return;
  }
  run(message.task).then(
    (output) => send({ output }),
    (error) =>
      send(
        error instanceof InvalidJob
          ? { invalid: error.errors }
          : { failure: { message: error.message, code: error.code, stack: error.stack } },
      ),
  );
});
