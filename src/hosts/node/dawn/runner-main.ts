// The build bundles this file in place, with all but Dawn and the workloads: loading fifty modules would double its start.
import { writeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { createDispatcher } from '../../../runtime/dispatcher.js';
import type { Reply, Request } from '../../../runtime/protocol.js';
import { messageOf } from '../../../util/errors.js';
import { BlobFiles, type BlobFolders } from './blob-files.js';
import { demoteThreadsStartedBy } from './compile-threads.js';
import { rankAdapters, requestAdapter } from './instance.js';
import { Polling } from './polling.js';

/** After any failure other than a validation error, the device cannot be trusted, and a new runner takes over. */
function die(cause: string): void {
  writeSync(2, `${cause}\n`);
  process.kill(process.pid, 'SIGKILL');
}

const blobs = new BlobFiles();
const polling = new Polling();
// Node's own modules do not use the global.
Object.assign(globalThis, { setImmediate: (poll: () => void) => polling.schedule(poll) });

const dispatch = createDispatcher({
  requestAdapter,
  onDeviceLost: (message) => die(`The device was lost: ${message}`),
  startCompiling: demoteThreadsStartedBy,
  poll: (wait, work) => polling.during(wait, work),
  openBlob: (id) => blobs.open(id),
  writeBlob: (id, chunks) => blobs.write(id, chunks),
  loadFunctions: async () => (await import('../../../workloads/host-functions.js')).HOST_FUNCTIONS,
});

async function answer({ call, method, argument }: Request): Promise<Reply> {
  if (method === 'listAdapters')
    return { call, result: await rankAdapters().catch((error) => ({ error: messageOf(error) })) };
  if (method === 'locateBlobs') return { call, result: blobs.locate(argument as BlobFolders) };
  return dispatch({ call, method, argument });
}

// On Windows a child ends with its parent anyway, and a pending read of standard input can block the loading of a DLL.
if (process.platform !== 'win32') new Worker(new URL('./watchdog.js', import.meta.url)).unref();
// A terminal's Ctrl-C reaches the whole process group, but only the parent knows when a runner's work is over.
for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => {});
process.on('message', (request: Request) => {
  answer(request).then(
    (reply) => process.send?.(reply),
    (error) => die(messageOf(error)),
  );
});
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
