// A matrix product with workgroups of one, which any rewriting speeds up, and then a kernel that appends.
// Usage: two-kernels.mjs [exit code] [patch]
import { readFileSync } from 'node:fs';
import { apply } from '../../../dist/apply/index.js';
import '../../applications/node-webgpu.mjs';

const SIDE = 96;
const PRODUCT = `
struct Settings { side: u32, scale: f32, origin: vec2i }
@group(0) @binding(0) var<storage> a: array<f32>;
@group(0) @binding(1) var<storage> b: array<f32>;
@group(0) @binding(2) var<storage, read_write> product: array<f32>;
@group(0) @binding(3) var<uniform> settings: Settings;
@id(7) override bias: f32;
@compute @workgroup_size(1, 1) fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= settings.side || id.y >= settings.side) { return; }
  var sum = bias;
  for (var k = 0u; k < settings.side; k++) { sum += a[id.y * settings.side + k] * b[k * settings.side + id.x]; }
  product[id.y * settings.side + id.x] = sum * settings.scale;
}`;
const APPEND = `
@group(0) @binding(0) var<storage> product: array<f32>;
@group(0) @binding(1) var<storage, read_write> count: atomic<u32>;
@group(0) @binding(2) var<storage, read_write> kept: array<u32>;
@compute @workgroup_size(32) fn keep(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let i = group.x * 32 + lane;
  if (product[i] > 0) { kept[atomicAdd(&count, 1u)] = i; }
}`;

const device = await (await navigator.gpu.requestAdapter()).requestDevice();
if (process.argv[3]) await apply(device, JSON.parse(readFileSync(process.argv[3], 'utf8'))).ready();
const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST | GPUBufferUsage.COPY_SRC;
const bufferOf = (data) => {
  const buffer = device.createBuffer({ size: data.byteLength, usage });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
};
const matrix = bufferOf(Float32Array.from({ length: SIDE * SIDE }, (_, i) => (i % 7) - 3));
const product = bufferOf(new Float32Array(SIDE * SIDE));
const settings = new ArrayBuffer(16);
new Int32Array(settings).set([SIDE, 0, -1, 2]);
new Float32Array(settings)[1] = 0.1;

function launcher(label, code, constants, buffers, workgroups) {
  const compute = { module: device.createShaderModule({ code }), constants };
  const pipeline = device.createComputePipeline({ label, layout: 'auto', compute });
  const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
  const bindGroup = device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  return async () => {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bindGroup);
    pass.dispatchWorkgroups(...workgroups);
    pass.end();
    device.queue.submit([encoder.finish()]);
    await device.queue.onSubmittedWorkDone();
  };
}

const multiply = launcher(
  '../matrix: product',
  PRODUCT,
  { 7: 2 },
  [matrix, matrix, product, bufferOf(settings)],
  [SIDE, SIDE],
);
for (let call = 0; call < 12; call++) await multiply();
await launcher('', APPEND, {}, [product, bufferOf(new Uint32Array(1)), bufferOf(new Uint32Array(64))], [2])();

const readback = device.createBuffer({ size: product.size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
const encoder = device.createCommandEncoder();
encoder.copyBufferToBuffer(product, 0, readback, 0, product.size);
device.queue.submit([encoder.finish()]);
await readback.mapAsync(GPUMapMode.READ);
console.log(`sum ${new Float32Array(readback.getMappedRange()).reduce((total, each, i) => total + each * (i % 5), 0)}`);
process.exit(Number(process.argv[2] ?? 0));
