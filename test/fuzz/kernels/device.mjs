import { create, globals } from 'webgpu';
import { Polling } from '../../../dist/hosts/node/dawn/polling.js';
import { IMAGE_WIDTH } from './inputs.mjs';

const { GPUBufferUsage: USAGE, GPUTextureUsage, GPUMapMode } = globals;
const NAMES = ['params', 'a', 'b', 'out', 'state', 'totals', 'stream', 'image'];
const OUTPUTS = NAMES.slice(3);

const polling = new Polling();
globalThis.setImmediate = (poll) => polling.schedule(poll);
// Dawn crashes once an instance is collected.
globalThis.gpu = create(['backend=vulkan']);
const adapter = await gpu.requestAdapter();
const device = await adapter.requestDevice({
  requiredLimits: { maxComputeWorkgroupStorageSize: adapter.limits.maxComputeWorkgroupStorageSize },
});

async function checked(work) {
  device.pushErrorScope('validation');
  const result = work();
  const error = await device.popErrorScope();
  if (error) throw new Error(error.message);
  return result;
}

/** The layout is the automatic one, so a kernel that loses or gains a binding fails to run. */
export function compile(code, constants = {}) {
  return checked(() => {
    const module = device.createShaderModule({ code });
    return device.createComputePipeline({ layout: 'auto', compute: { module, entryPoint: 'main', constants } });
  });
}

/** Gives the bytes of each output among the bindings that are `used`. */
export async function run(pipeline, used, inputs, grid) {
  const made = [];
  const buffer = (size, usage) => made[made.push(device.createBuffer({ size, usage })) - 1];
  const readable = new Map();
  await checked(() => {
    const encoder = device.createCommandEncoder();
    const copies = [];
    const entries = used.map((name) => {
      const [binding, size] = [NAMES.indexOf(name), inputs[name].byteLength];
      const copy = OUTPUTS.includes(name) && buffer(size, USAGE.MAP_READ | USAGE.COPY_DST);
      if (copy) readable.set(name, copy);
      if (name === 'image') {
        const [sides, bytesPerRow] = [[IMAGE_WIDTH, inputs.image.length / IMAGE_WIDTH], 4 * IMAGE_WIDTH];
        const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC;
        const texture = device.createTexture({ size: sides, format: 'r32uint', usage });
        made.push(texture);
        copies.push(() => encoder.copyTextureToBuffer({ texture }, { buffer: copy, bytesPerRow }, sides));
        return { binding, resource: texture.createView() };
      }
      const own = buffer(size, USAGE.UNIFORM | USAGE.STORAGE | USAGE.COPY_SRC | USAGE.COPY_DST);
      device.queue.writeBuffer(own, 0, inputs[name]);
      if (copy) copies.push(() => encoder.copyBufferToBuffer(own, 0, copy, 0, size));
      return { binding, resource: { buffer: own } };
    });
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.dispatchWorkgroups(...grid);
    pass.end();
    for (const copy of copies) copy();
    device.queue.submit([encoder.finish()]);
  });
  await Promise.all([...readable.values()].map((each) => each.mapAsync(GPUMapMode.READ)));
  const outputs = new Map([...readable].map(([name, each]) => [name, Buffer.from(each.getMappedRange().slice(0))]));
  for (const each of made) each.destroy();
  return outputs;
}
