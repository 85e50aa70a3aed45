// A small application for bench/recorder.mjs.
// Usage: recorded-main.mjs <adapter|null> <application> <plain|times|snapshots> <memory|time>
import { mkdtempSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { create } from 'webgpu';
import { DataFolder } from '../../dist/capture/data-folder.js';
import { startRecorder } from '../../dist/capture/recorder/index.js';
import { requestAdapter } from '../../dist/hosts/node/dawn/instance.js';
import { kitFor } from '../../test/capture/programs/kit.mjs';

const APPLICATIONS = {
  steady: { perPass: 10 },
  'changing sizes': { perPass: 10, changesSize: true },
  // Dawn on lavapipe crashes with 100,000 bind groups that it has had no chance to free.
  'never yielding': { perPass: 10, sharesGroup: true, submitsPerWait: Infinity },
  'one dispatch a submit': { perPass: 1, dispatches: 10_000 },
  '100 dispatches a pass': { perPass: 100, dispatches: 50_000, sharesGroup: true },
  'longer kernel': { perPass: 10, dispatches: 2000, isLong: true },
};
const CODE = `
override STEPS = 1u;
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
  var value = data[id.x];
  for (var step = 0u; step < STEPS; step++) { value = (value ^ (value >> 7)) * 747796405 + id.x; }
  data[id.x] = value;
}`;
const WORDS = 2 ** 18;

const [name, application, mode, measure] = process.argv.slice(2);
const {
  perPass,
  dispatches = 100_000,
  submitsPerWait = 20,
  changesSize,
  sharesGroup,
  isLong,
} = APPLICATIONS[application];
const folder = mkdtempSync(join(tmpdir(), 'wgtune-recorder-'));
globalThis.gpu = name === 'null' ? create(['backend=null']) : undefined;
const adapter = await (globalThis.gpu?.requestAdapter() ?? requestAdapter(name));
const recorder =
  mode === 'plain' ? undefined : startRecorder({ sink: new DataFolder(folder), snapshots: mode === 'snapshots' });
recorder?.watch(adapter);
const { device, buffer, pipeline, group, submit } = kitFor(await adapter.requestDevice());
const [steps, workgroups] = !isLong ? [1, 1] : adapter.info.isFallbackAdapter ? [500, 16] : [2000, WORDS / 64];
const [kernel, data] = [pipeline(CODE, { constants: { STEPS: steps } }), buffer(new Uint32Array(WORDS).fill(1))];

const shared = group(kernel, data);

const memory = [];
const [start, startCpu] = [performance.now(), process.cpuUsage()];
for (let done = 0, submits = 1; done < dispatches; submits++) {
  submit((pass) => {
    for (let call = 0; call < perPass; call++, done++) {
      pass.setPipeline(kernel);
      pass.setBindGroup(
        0,
        sharesGroup ? shared : group(kernel, { buffer: data, size: 4 * (changesSize ? 64 + done : WORDS) }),
      );
      pass.dispatchWorkgroups(workgroups);
    }
  });
  if (submits % submitsPerWait === 0) await device.queue.onSubmittedWorkDone();
  if (measure === 'memory' && done % 20_000 === 0) {
    globalThis.gc();
    const { heapUsed, rss } = process.memoryUsage();
    memory.push({ heap: heapUsed / 2 ** 20, resident: rss / 2 ** 20 });
  }
}
await device.queue.onSubmittedWorkDone();
const [observed] = (await recorder?.stop())?.kernels ?? [];
const { user, system } = process.cpuUsage(startCpu);
// The null backend runs nothing, so its time is all the CPU's, which other programs disturb less.
const ms = name === 'null' ? (user + system) / 1000 : performance.now() - start;
rmSync(folder, { recursive: true });
if (recorder && observed.calls !== dispatches)
  throw new Error(`${observed.calls} of ${dispatches} calls were counted.`);
writeSync(1, `\n${JSON.stringify({ ms, dispatches, memory, kernelMs: observed && observed.gpuMs / dispatches })}`);
process.exit(0);
