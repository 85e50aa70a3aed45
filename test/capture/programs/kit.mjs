// What the test programs share. It runs in Node and in a page.

export const STORAGE = 128;
export const COPY_SRC = 4;
export const COPY_DST = 8;

/** out = in * FACTOR */
export const SCALE = `
override FACTOR = 2u;
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> output: array<u32>;
@compute @workgroup_size(1) fn scale(@builtin(global_invocation_id) id: vec3u) {
  output[id.x] = input[id.x] * FACTOR;
}`;

/** Adds 1 in place. */
export const INCREMENT = `
@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(1) fn increment(@builtin(global_invocation_id) id: vec3u) { data[id.x] += 1; }`;

export function kitFor(device) {
  const kit = {
    device,
    buffer(words, usage = STORAGE) {
      const buffer = device.createBuffer({ size: words.length * 4, usage, mappedAtCreation: true });
      new Uint32Array(buffer.getMappedRange()).set(words);
      buffer.unmap();
      return buffer;
    },
    pipeline(code, { label, layout = 'auto', ...compute } = {}) {
      const module = device.createShaderModule({ code });
      return device.createComputePipeline({ label, layout, compute: { module, ...compute } });
    },
    group(pipeline, ...resources) {
      const entries = resources.map((each, binding) => ({
        binding,
        resource: each.mapState ? { buffer: each } : each,
      }));
      return device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
    },
    dispatch(pass, pipeline, resources, ...workgroups) {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, kit.group(pipeline, ...resources));
      pass.dispatchWorkgroups(...workgroups);
    },
    encode(fill, descriptor) {
      const encoder = device.createCommandEncoder();
      const pass = encoder.beginComputePass(descriptor);
      fill(pass);
      pass.end();
      return encoder.finish();
    },
    submit: (fill, descriptor) => device.queue.submit([kit.encode(fill, descriptor)]),
    run: (...args) => kit.submit((pass) => kit.dispatch(pass, ...args)),
    async read(buffer) {
      const staging = device.createBuffer({ size: buffer.size, usage: 1 | COPY_DST });
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(buffer, 0, staging, 0, buffer.size);
      device.queue.submit([encoder.finish()]);
      await staging.mapAsync(1);
      return [...new Uint32Array(staging.getMappedRange())];
    },
  };
  return kit;
}

export const count = (length, first = 0) => Array.from({ length }, (_, index) => first + index);
