// Resident memory of each process over many jobs (Linux). Usage: node bench/memory.mjs [jobs]
import { childrenOf, residentMb } from './support/processes.mjs';
import { withService } from './support/service.mjs';

const JOBS = Number(process.argv[2] ?? 1000);
const READINGS = 10;

/** Each job has shaders of its own, so that no cache can hide growth. */
function job(index) {
  const source = [
    '@group(0) @binding(0) var<storage, read_write> y: array<u32>;',
    '@compute @workgroup_size(WG) fn main(@builtin(global_invocation_id) id: vec3u) { y[id.x] = id.x + K; }',
  ];
  return {
    name: `memory-${index}`,
    problem: { N: 4096, K: index },
    buffers: { y: { type: 'u32', length: 'N', expect: { expression: 'i + K' } } },
    engines: [{ name: 'count', source, parameters: { WG: [64, 128] }, dispatches: [{ workgroups: ['N / WG'] }] }],
    timing: { strategy: 'fixed-average', iterations: 3 },
  };
}

await withService({}, async (service) => {
  console.log('jobs\tAPI MB\tworker MB\trunner MB');
  for (let done = 1; done <= JOBS; done++) {
    await service.fastestTrials((await service.run(job(done))).job);
    if (done % Math.ceil(JOBS / READINGS) !== 0) continue;
    const worker = childrenOf(service.pid)[0];
    console.log([done, ...[service.pid, worker, childrenOf(worker)[0]].map((pid) => residentMb(pid))].join('\t'));
  }
});
