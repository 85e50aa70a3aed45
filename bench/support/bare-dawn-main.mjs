// The least that any tuner must do: open Dawn, compile one shader, run it, and exit.
import { create } from 'webgpu';

const gpu = create([]);
const device = await (await gpu.requestAdapter({ powerPreference: 'high-performance' })).requestDevice();
const module = device.createShaderModule({ code: '@compute @workgroup_size(1) fn main() {}' });
const pipeline = await device.createComputePipelineAsync({ layout: 'auto', compute: { module } });
const encoder = device.createCommandEncoder();
const pass = encoder.beginComputePass();
pass.setPipeline(pipeline);
pass.dispatchWorkgroups(1);
pass.end();
device.queue.submit([encoder.finish()]);
await device.queue.onSubmittedWorkDone();
process.exit(gpu ? 0 : 1);
