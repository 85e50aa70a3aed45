// How time and memory grow with a job's buffers and with its configs (Linux).
// Usage: node bench/growth.mjs [--mib 256,1024] [--configs 1000,4000]
import { parseArgs } from 'node:util';
import { sum } from '../dist/util/collections.js';
import { childrenOf, residentMb } from './support/processes.mjs';
import { withService } from './support/service.mjs';

const { values: options } = parseArgs({
  options: { mib: { type: 'string', default: '256,1024' }, configs: { type: 'string', default: '1000,4000' } },
});

/** Half of the bytes are the input. Each config is another shader, and all are checked against the first. */
function scaleJob(mib, configs) {
  const source = `
    @group(0) @binding(0) var<storage, read> x: array<f32>;
    @group(0) @binding(1) var<storage, read_write> y: array<f32>;
    @compute @workgroup_size(WG) fn main(@builtin(global_invocation_id) id: vec3u) {
      for (var i = id.x; i < N; i += GROUPS * WG) { y[i] = 2.0 * x[i]; }
    }`;
  const parameters = { WG: [32, 64, 128, 256], GROUPS: { from: 1024, to: 1024 + 8 * (configs / 4 - 1), step: 8 } };
  return {
    name: 'scale',
    problem: { N: mib * 2 ** 17 },
    buffers: { x: { type: 'f32', length: 'N', fill: { random: {} } }, y: { type: 'f32', length: 'N', output: true } },
    engines: [{ name: 'strided', source, parameters, dispatches: [{ workgroups: ['GROUPS'] }] }],
    search: { strategy: 'exhaustive' },
  };
}

/** The peaks, less what each process had before the job. */
function measure(mib, configs) {
  return withService({}, async (service) => {
    const workers = childrenOf(service.pid);
    const groups = { API: [service.pid], worker: workers, runners: workers.flatMap(childrenOf) };
    const read = (field) => Object.values(groups).map((pids) => sum(pids.map((pid) => residentMb(pid, field))));
    const before = read('VmRSS');
    const { job, seconds } = await service.run(scaleJob(mib, configs));
    const added = read('VmHWM').map((mb, index) => [`${Object.keys(groups)[index]} +MB`, mb - before[index]]);
    const ok = job.progress.done - job.progress.failed;
    return { device: job.device.name, MiB: mib, ok, seconds: Number(seconds.toFixed(2)), ...Object.fromEntries(added) };
  });
}

const numbers = (list) => list.split(',').filter(Boolean).map(Number);
for (const mib of numbers(options.mib)) console.log(JSON.stringify(await measure(mib, 48)));
for (const configs of numbers(options.configs)) console.log(JSON.stringify(await measure(4, configs)));
