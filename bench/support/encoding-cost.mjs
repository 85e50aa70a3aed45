// Times the encoding of dispatches on a plain device and on a patched one. It runs in Node and in a browser.
export const shader = (value, size = 64) => `
  @group(0) @binding(0) var<storage, read_write> out: array<u32>;
  @compute @workgroup_size(${size}) fn main(@builtin(global_invocation_id) id: vec3u) { out[id.x] = ${value}; }`;

/** Two of each take turns, so that no `setPipeline` is redundant. */
export const KERNELS = { replaced: [1, 2], unknown: [3, 4] };

// Each side compiles its own copy of these, so that neither sees the other's objects at its call sites.
const LOOPS = {
  'in one pass': `
    const pass = encoder.beginComputePass();
    for (let index = 0; index < count; index++) {
      const { pipeline, group } = kernels[index & 1];
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group);
      pass.dispatchWorkgroups(4, 1, 1);
    }
    pass.end();`,
  'a pass each': `
    for (let index = 0; index < count; index++) {
      const { pipeline, group } = kernels[index & 1];
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, group);
      pass.dispatchWorkgroups(4, 1, 1);
      pass.end();
    }`,
};

async function kernelOn(device, value) {
  const module = device.createShaderModule({ code: shader(value) });
  const pipeline = await device.createComputePipelineAsync({ layout: 'auto', compute: { module } });
  const buffer = device.createBuffer({ size: 1024, usage: GPUBufferUsage.STORAGE });
  const entries = [{ binding: 0, resource: { buffer } }];
  return { pipeline, group: device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }) };
}

/** Gives a function that encodes one batch, and gives the nanoseconds for each dispatch. */
async function batchTimer(side, device, values, loop, count) {
  const kernels = await Promise.all(values.map((value) => kernelOn(device, value)));
  const encode = new Function('encoder', 'kernels', 'count', `// ${side}\n${loop}`);
  return async () => {
    const start = performance.now();
    const encoder = device.createCommandEncoder();
    encode(encoder, kernels, count);
    const elapsed = performance.now() - start;
    encoder.finish();
    // A browser's GPU process catches up, and Node frees the batch's objects.
    await device.queue.onSubmittedWorkDone();
    return (elapsed * 1e6) / count;
  };
}

/** The second plain device shows what a difference of nothing looks like. The sides take turns to go first. */
export async function measureEncoding({ openDevice, apply, patch, rounds, count }) {
  const devices = { plain: await openDevice(), patched: await openDevice(), control: await openDevice() };
  const applied = apply(devices.patched, patch, { anyGpu: true });
  const rows = [];
  for (const [shape, loop] of Object.entries(LOOPS)) {
    for (const [kernel, values] of Object.entries(KERNELS)) {
      const sides = [];
      for (const [side, device] of Object.entries(devices)) {
        sides.push({ side, time: await batchTimer(side, device, values, loop, count), samples: [] });
      }
      for (let round = 0; round < rounds; round++) {
        for (const turn of sides.keys()) {
          const { time, samples } = sides[(round + turn) % sides.length];
          samples.push(await time());
        }
      }
      const afterWarmUp = sides.map(({ side, samples }) => [side, samples.slice(rounds / 10)]);
      rows.push({ shape, kernel, ...Object.fromEntries(afterWarmUp) });
    }
  }
  const { vendor, architecture, description } = devices.plain.adapterInfo;
  return { rows, counts: applied.counts, adapter: description || `${vendor} ${architecture}` };
}
