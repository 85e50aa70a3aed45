// Loads the GPU in seeded bursts, as a compositor or another tenant would, until its parent goes.
import { setTimeout as sleep } from 'node:timers/promises';
import { rankAdapters, requestAdapter } from '../../dist/hosts/node/dawn/instance.js';
import { openDevice } from '../../dist/runtime/device.js';
import { Random } from '../../dist/util/random.js';

const BURST_MS = { least: 10, most: 150 };
const PAUSE_MS = { least: 30, most: 400 };

const [{ name: adapter }] = await rankAdapters();
const { device, info } = await openDevice(await requestAdapter(adapter), { adapter, forceWallClock: false });
const words = info.software ? 2 ** 16 : 2 ** 24;
const code = `
  @group(0) @binding(0) var<storage, read_write> data: array<u32>;
  @compute @workgroup_size(256) fn main(@builtin(global_invocation_id) id: vec3u) {
    let i = id.y * 16384 + id.x;
    var value = data[i];
    for (var step = 0u; step < 400; step++) { value = (value ^ (value >> 7)) * 2654435761u + step; }
    data[i] = value;
  }`;
const pipeline = device.createComputePipeline({
  layout: 'auto',
  compute: { module: device.createShaderModule({ code }) },
});
const buffer = device.createBuffer({ size: 4 * words, usage: GPUBufferUsage.STORAGE });
const bindGroup = device.createBindGroup({
  layout: pipeline.getBindGroupLayout(0),
  entries: [{ binding: 0, resource: { buffer } }],
});

function submit() {
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, bindGroup);
  for (let run = 0; run < 4; run++) pass.dispatchWorkgroups(64, words / 16384);
  pass.end();
  device.queue.submit([encoder.finish()]);
  return device.queue.onSubmittedWorkDone();
}

process.on('disconnect', () => process.exit(0));
await submit();
process.send('ready');
const random = new Random(1);
const between = ({ least, most }) => least + random.next() * (most - least);
for (;;) {
  for (const endMs = performance.now() + between(BURST_MS); performance.now() < endMs; ) await submit();
  await sleep(between(PAUSE_MS));
}
