import { COPY_DST, COPY_SRC, count, INCREMENT, SCALE, STORAGE } from './kit.mjs';

const UNIFORM = 64;
const INDIRECT = 256;
/** Words between offsets that a binding may have. */
const STEP = 64;

export async function plain({ device, buffer, pipeline, run, read }) {
  const [input, output] = [buffer([1, 2, 3, 4]), buffer([9, 9, 9, 9], STORAGE | COPY_SRC)];
  run(pipeline(SCALE, { label: 'triple', constants: { FACTOR: 3 } }), [input, output], 3);
  return { output: await read(output), usage: input.usage, seesTimestamps: device.features.has('timestamp-query') };
}

export async function writesAndCopies({ device, buffer, pipeline, dispatch }) {
  const [input, output] = [buffer([0, 0, 0, 0], STORAGE | COPY_DST), buffer([7, 7, 7, 7], STORAGE | COPY_DST)];
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(buffer([30, 40], COPY_SRC), 0, input, 8, 8);
  encoder.clearBuffer(output, 0, 8);
  const pass = encoder.beginComputePass();
  dispatch(pass, pipeline(SCALE), [input, output], 4);
  pass.end();
  encoder.clearBuffer(output);
  const commands = encoder.finish();
  device.queue.writeBuffer(input, 0, new Uint32Array([10, 20]));
  device.queue.submit([commands]);
  device.queue.writeBuffer(input, 0, new Uint32Array([5, 5]));
}

export async function boundTwice({ buffer, pipeline, run }) {
  const code = `
    @group(0) @binding(0) var<storage> a: array<u32>;
    @group(0) @binding(1) var<storage> b: array<u32>;
    @group(0) @binding(2) var<storage> c: array<u32>;
    @group(0) @binding(3) var<storage, read_write> sum: u32;
    @compute @workgroup_size(1) fn main() { sum = a[0] + b[0] + c[0]; }`;
  const shared = buffer(count(4 * STEP));
  const range = (first, words) => ({ buffer: shared, offset: first * 4, size: words * 4 });
  run(pipeline(code), [range(2 * STEP, 2), range(STEP, STEP + 1), range(0, 2), buffer([0])], 1);
}

export async function dynamicOffsets({ device, buffer, pipeline, submit }) {
  const entry = (binding, type) => ({ binding, visibility: 4, buffer: { type, hasDynamicOffset: true } });
  const unused = { binding: 2, visibility: 4, buffer: { type: 'uniform' } };
  const groupLayout = device.createBindGroupLayout({
    entries: [entry(1, 'storage'), unused, entry(0, 'read-only-storage')],
  });
  const layout = device.createPipelineLayout({ bindGroupLayouts: [groupLayout] });
  const group = device.createBindGroup({
    layout: pipeline(SCALE, { layout }).getBindGroupLayout(0),
    entries: [
      { binding: 1, resource: { buffer: buffer(count(4 * STEP, 1000)), size: 8 } },
      { binding: 0, resource: { buffer: buffer(count(4 * STEP)), offset: 4 * STEP, size: 8 } },
      { binding: 2, resource: { buffer: buffer([1], UNIFORM) } },
    ],
  });
  submit((pass) => {
    const scaleBy = (FACTOR, offsets, ...range) => {
      pass.setPipeline(pipeline(SCALE, { layout, constants: { FACTOR } }));
      pass.setBindGroup(0, group, offsets, ...range);
      offsets.fill(0);
      pass.dispatchWorkgroups(2);
    };
    scaleBy(2, [0, 4 * STEP]);
    scaleBy(3, new Uint32Array([1, 4 * STEP, 8 * STEP, 1]), 1, 2);
  });
}

export async function indirect({ device, buffer, pipeline, group, dispatch, submit }) {
  const grid = buffer([2, 2, 0, 0], STORAGE | INDIRECT);
  const module = device.createShaderModule({ code: SCALE, label: 'from the module' });
  const descriptor = { layout: 'auto', compute: { module, constants: { FACTOR: 5 } } };
  const made = device.createComputePipelineAsync(descriptor);
  descriptor.compute.constants.FACTOR = 6;
  const scale = await made;
  submit((pass) => {
    dispatch(pass, pipeline(INCREMENT), [grid], 4);
    pass.setPipeline(scale);
    pass.setBindGroup(0, group(scale, buffer([1, 2, 3, 4]), buffer([0, 0, 0, 0])));
    pass.dispatchWorkgroupsIndirect(grid, 4);
  });
}

export async function onePass({ device, buffer, pipeline, group, submit, read }) {
  const data = buffer([10, 20, 30], STORAGE | COPY_SRC);
  const increment = pipeline(INCREMENT);
  const querySet = device.createQuerySet({ type: 'timestamp', count: 2 });
  const timestampWrites = { querySet, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 };
  const fill = (pass) => {
    timestampWrites.endOfPassWriteIndex = 0;
    pass.pushDebugGroup('outer');
    pass.setPipeline(increment);
    pass.setBindGroup(0, group(increment, data));
    pass.dispatchWorkgroups(1);
    pass.pushDebugGroup('inner');
    pass.dispatchWorkgroups(2);
    pass.popDebugGroup();
    pass.insertDebugMarker('last');
    pass.dispatchWorkgroups(3);
    pass.popDebugGroup();
  };
  submit(fill, { timestampWrites });
  const times = device.createBuffer({ size: 16, usage: 512 | COPY_SRC });
  const encoder = device.createCommandEncoder();
  encoder.resolveQuerySet(querySet, 0, 2, times, 0);
  device.queue.submit([encoder.finish()]);
  const [start, end] = new BigUint64Array(new Uint32Array(await read(times)).buffer);
  return { data: await read(data), hasStart: start > 0n, passMs: Number(end - start) / 1e6 };
}
onePass.device = { requiredFeatures: ['timestamp-query'] };

export async function immediates({ buffer, pipeline, group, submit }) {
  const code = (size) => `
    var<immediate> given: array_${size};
    struct array_2 { a: u32, b: u32 }
    struct array_1 { a: u32 }
    @group(0) @binding(0) var<storage, read_write> out: u32;
    @compute @workgroup_size(1) fn main() { out = given.a + ${size === 2 ? 'given.b' : '0'}; }`;
  submit((pass) => {
    const values = new Uint32Array([1, 20, 300]);
    pass.setImmediates(0, values, 1, 1);
    pass.setImmediates(4, values.buffer, 8);
    values.fill(0);
    for (const each of [pipeline(code(2)), pipeline(code(1))]) {
      pass.setPipeline(each);
      pass.setBindGroup(0, group(each, buffer([0])));
      pass.dispatchWorkgroups(1);
    }
  });
}

export async function reusedDescriptors({ device, buffer, submit }) {
  const source = { code: SCALE };
  const module = device.createShaderModule(source);
  source.code = INCREMENT;
  const scale = device.createComputePipeline({ layout: 'auto', compute: { module } });
  const frozen = Object.freeze(Object.create({ size: 8, usage: STORAGE }));
  const resource = { buffer: buffer([4, 5]) };
  const entries = [
    { binding: 0, resource },
    { binding: 1, resource: device.createBuffer(frozen) },
  ];
  const group = device.createBindGroup({ layout: scale.getBindGroupLayout(0), entries });
  resource.buffer = buffer([6, 7]);
  entries.length = 0;
  submit((pass) => {
    pass.setPipeline(scale);
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(2);
  });
}

export async function iterables({ open }) {
  const { device, buffer, pipeline, encode } = await open({ requiredFeatures: ['timestamp-query'].values() });
  const entry = { binding: 0, visibility: 4, buffer: { type: 'storage', hasDynamicOffset: true } };
  const layout = device.createBindGroupLayout({ entries: [entry].values() });
  const resource = { buffer: buffer(count(2 * STEP)), size: 4 };
  const group = device.createBindGroup({ layout, entries: [{ binding: 0, resource }].values() });
  const commands = encode((pass) => {
    pass.setPipeline(
      pipeline(INCREMENT, { layout: device.createPipelineLayout({ bindGroupLayouts: [layout].values() }) }),
    );
    pass.setBindGroup(0, group, [4 * STEP].values());
    pass.dispatchWorkgroups(1);
  });
  device.queue.submit([commands].values());
  return device.features.has('timestamp-query');
}

/** Stands for a compiler that knows newer syntax than wgtune's parser. */
export async function unreadableSource({ device, buffer, pipeline, run, recorder }) {
  const prototype = Object.getPrototypeOf(device);
  const { createShaderModule } = prototype;
  prototype.createShaderModule = function ({ code }) {
    return createShaderModule.call(this, { code: code.replaceAll('novel ', '') });
  };
  recorder.watch(device);
  for (const known of ['output[id.x] =', 'var<storage, read_write>', 'fn scale']) {
    run(pipeline(SCALE.replace(known, `novel ${known}`)), [buffer([1, 2]), buffer([0, 0])], 2);
  }
  await recorder.stop();
  prototype.createShaderModule = createShaderModule;
}
unreadableSource.watchesItself = true;
