// A runner on Dawn with a browser's faults of timing. Its argument is one of `CLOCKS` in guest-timing.mjs, as JSON.
import { setTimeout as sleep } from 'node:timers/promises';
import { create, globals } from 'webgpu';
import { Polling } from '../../dist/hosts/node/dawn/polling.js';
import { createDispatcher } from '../../dist/runtime/dispatcher.js';

const { rounds, lacksTimestamps, pollMs } = JSON.parse(process.argv[2]);
const polling = new Polling();
Object.assign(globalThis, globals, { setImmediate: (poll) => polling.schedule(poll) });
const gpu = create([`${rounds ? 'enable' : 'disable'}-dawn-features=timestamp_quantization`]);

/** As in Firefox, finished work is noticed only at the next tick of a timer. */
function noticeLate(prototype, method) {
  const original = prototype[method];
  prototype[method] = async function (...given) {
    await original.apply(this, given);
    await sleep(pollMs - (performance.now() % pollMs));
  };
}
if (pollMs) {
  noticeLate(globals.GPUBuffer.prototype, 'mapAsync');
  noticeLate(globals.GPUQueue.prototype, 'onSubmittedWorkDone');
}

function die(cause) {
  process.send({ died: `${cause}` }, () => process.kill(process.pid, 'SIGKILL'));
}

const awaited = [];
const dispatch = createDispatcher({
  async requestAdapter() {
    const adapter = await gpu.requestAdapter({ powerPreference: 'high-performance' });
    const features = [...adapter.features].filter((name) => !(lacksTimestamps && name === 'timestamp-query'));
    const { info, limits } = adapter;
    return { info, limits, features, requestDevice: (wanted) => adapter.requestDevice(wanted) };
  },
  onDeviceLost: die,
  startCompiling: (compile) => compile(),
  poll: (wait, work) => polling.during(wait, work),
  async openBlob(id) {
    process.send({ open: id });
    const bytes = await new Promise((resolve) => awaited.push(resolve));
    return (target) => target.set(bytes.subarray(0, target.length));
  },
  async writeBlob(id, chunks) {
    const parts = [];
    for await (const chunk of chunks) parts.push(chunk);
    process.send({ write: id, parts });
  },
  loadFunctions: async () => (await import('../../dist/workloads/host-functions.js')).HOST_FUNCTIONS,
});
process.on('message', ({ request, bytes }) => {
  if (request) dispatch(request).then((reply) => process.send({ reply }), die);
  else awaited.shift()(bytes);
});
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
