// A runner in a Web Worker: the runtime, on the browser's WebGPU.
import { createDispatcher } from '../runtime/dispatcher.js';
import type { BlobReader } from '../runtime/host.js';
import { cached } from '../util/collections.js';
import { messageOf } from '../util/errors.js';
import type { FromWorker, ToWorker } from './worker-messages.js';

const awaited = new Map<string, ((blob?: Blob) => void)[]>();

function post(message: FromWorker): void {
  postMessage(message);
}

async function openBlob(id: string): Promise<BlobReader> {
  const blob = await new Promise<Blob | undefined>((resolve) => {
    cached(awaited, id, () => []).push(resolve);
    post({ type: 'open', id });
  });
  if (!blob) throw new Error(`The data ${id} could not be fetched.`);
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return (target) => {
    if (bytes.length < target.length) throw new Error(`The data ends after ${bytes.length} of ${target.length} bytes.`);
    target.set(bytes.subarray(0, target.length));
  };
}

const dispatch = createDispatcher({
  async requestAdapter() {
    const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
    if (!adapter) throw new Error('The browser offers no GPU to a worker.');
    return adapter;
  },
  onDeviceLost: (message) => post({ type: 'died', cause: `The device was lost: ${message}` }),
  startCompiling: (compile) => compile(),
  poll: (_wait, work) => work(),
  openBlob,
  async writeBlob(id, chunks) {
    const parts: Blob[] = [];
    for await (const chunk of chunks) parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
    post({ type: 'write', id, blob: new Blob(parts) });
  },
  loadFunctions: async () => (await import('../workloads/host-functions.js')).HOST_FUNCTIONS,
});

addEventListener('message', ({ data }: MessageEvent<ToWorker>) => {
  if (data.type === 'blob') {
    for (const resolve of awaited.get(data.id) ?? []) resolve(data.blob);
    awaited.delete(data.id);
    return;
  }
  dispatch(data.request).then(
    (reply) => post({ type: 'reply', reply }),
    (error) => post({ type: 'died', cause: messageOf(error) }),
  );
});
