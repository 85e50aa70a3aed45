// A job with 10^12 raw configs, of which one in 10^4 is allowed (Linux). Usage: node bench/large-space.mjs
import { setTimeout as sleep } from 'node:timers/promises';
import { childrenOf, residentMb } from './support/processes.mjs';
import { withService } from './support/service.mjs';

const NAMES = [...'ABCDEFGHIJKL'];
const SHAPES = {
  'four restrictions in a chain': ['A+B+C', 'C+D+E+F', 'F+G+H+I', 'I+J+K+L'].map((sum) => `(${sum}) % 10 == 0`),
  'one restriction over all twelve': [
    `(${NAMES.map((name, index) => `${name} * ${7 ** index % 10_000}`).join(' + ')}) % 10000 == 1234`,
  ],
};

function job(restrictions) {
  const source = [
    '@group(0) @binding(0) var<storage, read_write> y: u32;',
    `@compute @workgroup_size(1) fn main() { y = min(1u, 1u + ${NAMES.join(' + ')}); }`,
  ];
  const parameters = Object.fromEntries(NAMES.map((name) => [name, { from: 0, to: 9 }]));
  return {
    name: 'large-space',
    buffers: { y: { type: 'u32', length: 1, expect: { values: [1] } } },
    engines: [{ name: 'sum', source, parameters, restrictions, dispatches: [{ workgroups: [1] }] }],
    search: { maxTrials: 100 },
  };
}

for (const [shape, restrictions] of Object.entries(SHAPES)) {
  await withService({}, async (service) => {
    const startMs = performance.now();
    const seconds = () => ((performance.now() - startMs) / 1000).toFixed(2);
    const headers = { 'content-type': 'application/json' };
    const { id, progress } = await service.call('/v1/jobs', {
      method: 'POST',
      headers,
      body: JSON.stringify(job(restrictions)),
    });
    const accepted = seconds();
    while ((await service.call(`/v1/jobs/${id}`)).progress.done === 0) await sleep(10);
    const firstTrial = seconds();
    const ended = await service.call(`/v1/jobs/${id}?wait=600`);
    const [api, worker] = [service.pid, childrenOf(service.pid)[0]].map((pid) => residentMb(pid, 'VmHWM'));
    console.log(`${shape}: ${progress.estimated ? 'about ' : ''}${progress.space.toPrecision(3)} configs`);
    console.log(
      `  accepted in ${accepted} s, first trial ended at ${firstTrial} s, ${ended.progress.done} at ${seconds()} s`,
    );
    console.log(`  peak memory: API ${api} MB, worker ${worker} MB`);
  });
}
