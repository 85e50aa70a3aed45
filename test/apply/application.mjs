// A small application for the scenarios. It runs in Node and in a browser.
import { SHADERS } from './shaders.mjs';

const SLOT_BYTES = 256;
const SLOTS = 8;

/** Its buffer has a slot for each dispatch of a pass. */
export class Application {
  constructor(device) {
    this.device = device;
    this.buffer = this.createBuffer(GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST);
  }

  createBuffer(usage, size = SLOTS * SLOT_BYTES) {
    return this.device.createBuffer({ size, usage });
  }

  describe({ code = SHADERS.plain.original, layout = 'auto', ...compute } = {}) {
    return { layout, compute: { module: this.device.createShaderModule({ code }), ...compute } };
  }

  pipeline(options) {
    return this.device.createComputePipeline(this.describe(options));
  }

  pipelineAsync(options) {
    return this.device.createComputePipelineAsync(this.describe(options));
  }

  bindSlot(groupLayout, slot = 0) {
    const resource = { buffer: this.buffer, offset: slot * SLOT_BYTES, size: SLOT_BYTES };
    return this.device.createBindGroup({ layout: groupLayout, entries: [{ binding: 0, resource }] });
  }

  /** An explicit layout, and a function that selects a slot by a dynamic offset. */
  dynamicLayout() {
    const buffer = { type: 'storage', hasDynamicOffset: true };
    const entries = [{ binding: 0, visibility: GPUShaderStage.COMPUTE, buffer }];
    const groupLayout = this.device.createBindGroupLayout({ entries });
    const group = this.bindSlot(groupLayout);
    return {
      layout: this.device.createPipelineLayout({ bindGroupLayouts: [groupLayout] }),
      select: (pass, slot) => pass.setBindGroup(0, group, [slot * SLOT_BYTES]),
    };
  }

  /** Encodes one pass at once, and gives what `summarise` says of each slot that was written. */
  async run(encode, valueAt = (index) => index) {
    const copy = this.createBuffer(GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST);
    this.device.queue.writeBuffer(this.buffer, 0, new Int32Array(this.buffer.size / 4).fill(-1));
    const encoder = this.device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    encode(pass);
    pass.end();
    encoder.copyBufferToBuffer(this.buffer, 0, copy, 0, copy.size);
    this.device.queue.submit([encoder.finish()]);
    await copy.mapAsync(GPUMapMode.READ);
    const mapped = copy.getMappedRange();
    const slots = Array.from({ length: SLOTS }, (_, slot) => new Int32Array(mapped, slot * SLOT_BYTES, SLOT_BYTES / 4));
    return slots.filter((slot) => slot[0] !== -1).map((slot) => summarise([...slot], valueAt));
  }

  async dispatch(pipeline, grid = [4], valueAt = undefined) {
    const [summary] = await this.run((pass) => {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, this.bindSlot(pipeline.getBindGroupLayout(0)));
      pass.dispatchWorkgroups(...grid);
    }, valueAt);
    return summary;
  }

  /** Makes a pipeline with an explicit layout, and dispatches it at once or after `wait`. */
  async dispatchExplicit(wait) {
    const { layout, select } = this.dynamicLayout();
    const pipeline = this.pipeline({ layout });
    if (wait) await wait();
    const [summary] = await this.run((pass) => {
      select(pass, 1);
      pass.setPipeline(pipeline);
      pass.dispatchWorkgroups(4);
    });
    return summary;
  }
}

/** Such as "16 by the original" or "8 by variant 2": how many right values there are, and what wrote them. */
function summarise(words, valueAt) {
  const written = words.filter((word) => word !== -1);
  const mark = written[1];
  const isRight = written.every((word, index) => word === (index % 2 ? mark : valueAt(index / 2)));
  return isRight ? `${written.length / 2} by ${mark ? `variant ${mark}` : 'the original'}` : `wrong: ${written}`;
}

/** Runs a scenario on a device of its own. Gives its pairs of what it found and expected, and any WebGPU errors. */
export async function runScenario(scenario, openDevice, context) {
  const device = await openDevice();
  const [checks, errors] = [[], []];
  const check = (found, expected) => checks.push({ found, expected });
  const filters = ['validation', 'internal', 'out-of-memory'];
  for (const filter of filters) device.pushErrorScope(filter);
  try {
    await scenario({ ...context, device, openDevice, app: new Application(device), check });
  } catch (error) {
    errors.push(error.stack ?? error.message);
  }
  for (const _ of filters) errors.push((await device.popErrorScope())?.message);
  return { checks, errors: errors.filter(Boolean) };
}
