// Whether a gain over the default is claimed only where there is one. Tunes a job whose configs are all the same
// kernel, and one in which a single config does less work, and then measures the true gains on a busy GPU.
// Usage: node bench/gain.mjs [--runs 15] [--less 3] [--strategy auto]
import { parseArgs } from 'node:util';
import { measureDirectly } from './support/direct.mjs';
import { percent, spread } from './support/format.mjs';
import { withService } from './support/service.mjs';

const CONFIGS = 8;
const [DEFAULT, LIGHTER] = [0, CONFIGS - 1];
/** Both keep their device busy for a millisecond or so. */
const SIZES = { gpu: { N: 2 ** 20, STEPS: 2000 }, software: { N: 2 ** 12, STEPS: 1000 } };

const { values: options } = parseArgs({
  options: {
    runs: { type: 'string', default: '15' },
    less: { type: 'string', default: '3' },
    strategy: { type: 'string', default: 'auto' },
  },
});

/** K reaches the shader only as the count of steps and a comment. `zero` keeps the compiler from dropping the loop. */
function jobWith(problem, lessShare) {
  const source = `// Config {{K}}
@group(0) @binding(0) var<storage, read> zero: array<u32>;
@group(0) @binding(1) var<storage, read_write> y: array<u32>;
@compute @workgroup_size(256) fn main(@builtin(global_invocation_id) id: vec3u) {
  var state = id.x;
  for (var step = zero[0]; step < {{COUNT}}u; step++) { state = (state ^ (state >> 15u)) * 747796405u + step; }
  y[id.x] = id.x + 1u + state * zero[0];
}`;
  const engine = {
    name: 'chain',
    source,
    parameters: { K: { from: 0, to: CONFIGS - 1 } },
    derived: { COUNT: `K == ${LIGHTER} ? ${Math.round(problem.STEPS * (1 - lessShare))} : STEPS` },
    default: { K: DEFAULT },
    dispatches: [{ workgroups: ['N / 256'] }],
  };
  const buffers = {
    zero: { type: 'u32', length: 1, fill: { values: [0] } },
    y: { type: 'u32', length: 'N', expect: { expression: 'i + 1' } },
  };
  return {
    name: 'gain',
    problem,
    buffers,
    engines: [engine],
    timing: { strategy: options.strategy },
    verify: { audit: false },
    reuse: false,
  };
}

const { equal, unequal, spec } = await withService({}, async (service) => {
  const { job: probe } = await service.run(jobWith(SIZES.software, 0));
  const problem = probe.device.software ? SIZES.software : SIZES.gpu;
  const runs = { equal: [], unequal: [], spec: jobWith(problem, Number(options.less) / 100) };
  for (let seed = 0; seed < Number(options.runs); seed++) {
    runs.equal.push((await service.run({ ...jobWith(problem, 0), search: { seed } })).job);
    runs.unequal.push((await service.run({ ...runs.spec, search: { seed } })).job);
  }
  return runs;
});

const truth = await measureDirectly(spec, { skipPlain: true });
const msOf = (K) => truth.busyMs({ engine: 'chain', config: { K } });
const trueGains = Array.from({ length: CONFIGS }, (_, K) => msOf(DEFAULT) / msOf(K) - 1);

function report(title, jobs, rightK) {
  const claims = jobs.filter(({ best }) => best.speedup > 1).map(({ best }) => best.speedup - 1);
  const right = jobs.filter(({ best }) => best.config.K === rightK).length;
  const finalsMs = jobs.map(({ phasesMs }) => phasesMs.finals ?? 0);
  console.log(
    `  ${title}: a gain was claimed in ${claims.length} of ${jobs.length}${claims.length > 0 ? `, of ${spread(claims, percent)}` : ''}`,
  );
  console.log(`    the right config won in ${right}, and the finals took ${spread(finalsMs, Math.round)} ms`);
}

console.log(
  `${CONFIGS} configs on ${truth.device}, timed by ${options.strategy}. The default takes ${msOf(DEFAULT).toPrecision(3)} ms.`,
);
report(`All equal (true gains of ${spread(trueGains.slice(1, LIGHTER), percent)})`, equal, DEFAULT);
report(`One does ${options.less} % less work (a true gain of ${percent(trueGains[LIGHTER])})`, unequal, LIGHTER);
