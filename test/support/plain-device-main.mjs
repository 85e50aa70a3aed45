// Runs kernels as an application would, each on a device of its own. Usage: plain-device-main.mjs <adapter> <file>
// The file lists {kernel, limits, features}. Prints a plain device's limits, and each run's error or null.
import { readFileSync, writeSync } from 'node:fs';
import { requestAdapter } from '../../dist/hosts/node/dawn/instance.js';

const [name, file] = process.argv.slice(2);

function resourceFor(device, { bytes, texture, sampler }, { type, viewDimension }) {
  if (type === 'sampler') return device.createSampler(sampler);
  if (!texture) {
    return { buffer: device.createBuffer({ size: bytes, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.UNIFORM }) };
  }
  const usage = type === 'texture' ? GPUTextureUsage.TEXTURE_BINDING : GPUTextureUsage.STORAGE_BINDING;
  return device.createTexture({ ...texture, usage }).createView({ dimension: viewDimension });
}

async function run(device, { source, dispatches, bindings, buffers }) {
  const module = device.createShaderModule({ code: source });
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  for (const [index, { entryPoint, workgroups }] of dispatches.entries()) {
    const pipeline = await device.createComputePipelineAsync({ layout: 'auto', compute: { module, entryPoint } });
    const entries = bindings[index].map((each) => ({
      binding: each.binding,
      resource: resourceFor(device, buffers[each.buffer], each),
    }));
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(...workgroups);
  }
  pass.end();
  device.queue.submit([encoder.finish()]);
  await device.queue.onSubmittedWorkDone();
}

const open = async (descriptor) => (await requestAdapter(name)).requestDevice(descriptor);
const errors = [];
for (const { kernel, limits, features } of JSON.parse(readFileSync(file, 'utf8'))) {
  const device = await open({ requiredLimits: limits, requiredFeatures: features });
  device.pushErrorScope('validation');
  const thrown = await run(device, kernel).catch((error) => error);
  errors.push(((await device.popErrorScope()) ?? thrown)?.message ?? null);
  device.destroy();
}
const plain = await open();
const limits = {};
for (const limit in plain.limits) limits[limit] = plain.limits[limit];
writeSync(1, `\n${JSON.stringify({ limits, errors })}`);
process.exit(0);
