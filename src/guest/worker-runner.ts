import type { GuestBlobs } from '../device/guest/blobs.js';
import { type Connection, Runner } from '../device/runners/runner.js';
import type { Reply, Request, RunnerApi } from '../runtime/protocol.js';
import type { FromWorker, ToWorker } from './worker-messages.js';

/** Starts a runner in a Web Worker, which can be ended whatever it is doing. */
export function startWorkerRunner(blobs: GuestBlobs): Runner {
  return new Runner((onReply) => connect(blobs, onReply));
}

function connect(blobs: GuestBlobs, onReply: (reply: Reply) => void): Connection {
  const worker = new Worker(new URL('./worker-main.ts', import.meta.url), { type: 'module' });
  const post = (message: ToWorker): void => worker.postMessage(message);
  let end = (_cause: string): void => {};
  const ended = new Promise<string>((resolve) => {
    end = (cause) => {
      worker.terminate();
      resolve(cause);
    };
  });
  worker.addEventListener('error', ({ message }) => end(message || 'The worker did not load.'));
  worker.addEventListener('message', async ({ data }: MessageEvent<FromWorker>) => {
    if (data.type === 'reply') onReply(data.reply);
    else if (data.type === 'died') end(data.cause);
    else if (data.type === 'write') blobs.write(data.id, data.blob);
    else post({ type: 'blob', id: data.id, blob: await blobs.open(data.id).catch(() => undefined) });
  });
  return {
    ended,
    kill: () => end('The worker that held the device was ended.'),
    send: (request) => post({ type: 'request', request: request as Request<keyof RunnerApi> }),
  };
}
