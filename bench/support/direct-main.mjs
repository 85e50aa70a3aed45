// Times a job's configs straight on Dawn, with none of the service's timing code: first as a plain loop would,
// then with the GPU kept busy, which gives the true times. The job must not update its inputs in place.
import { once } from 'node:events';
import { bufferBytes, writeContents } from '../../dist/data/contents.js';
import { rankAdapters, requestAdapter } from '../../dist/hosts/node/dawn/instance.js';
import { JobPlan } from '../../dist/plan/job/job-plan.js';
import { openDevice } from '../../dist/runtime/device.js';
import { configAt } from '../../dist/space/space.js';
import { resolveSpec } from '../../dist/spec/job/job-spec.js';
import { median } from '../../dist/timing/statistics.js';
import { Random } from '../../dist/util/random.js';

const PLAIN_RUNS = 7;
const WARM_UP_MS = 1500;
const MIN_SPAN_MS = 0.5;
const MAX_RUNS_PER_SPAN = 128;
const ROUNDS = { all: 2, leaders: 15, leaderCount: 32, finalists: 120, finalistCount: 10 };

const [{ spec, skipPlain }] = await once(process, 'message');
const [{ name: adapter }] = await rankAdapters();
const { device, info } = await openDevice(await requestAdapter(adapter), { adapter, forceWallClock: false });
const [plan] = new JobPlan(resolveSpec(spec), new Map(), info.limits).cases;
const usage = GPUBufferUsage;
const querySet = device.createQuerySet({ type: 'timestamp', count: 2 * (PLAIN_RUNS + 1) });
const resolved = device.createBuffer({ size: 256, usage: usage.QUERY_RESOLVE | usage.COPY_SRC });
const readback = device.createBuffer({ size: 256, usage: usage.MAP_READ | usage.COPY_DST });

function upload(contents) {
  const size = bufferBytes(contents);
  const buffer = device.createBuffer({ size, usage: usage.STORAGE | usage.UNIFORM, mappedAtCreation: true });
  writeContents(contents, buffer.getMappedRange());
  buffer.unmap();
  return buffer;
}

const shared = new Map(Object.entries(plan.dataset).map(([name, { contents }]) => [name, upload(contents)]));

async function compile({ code, dispatches: [{ entryPoint, workgroups, bindings }], locals }) {
  const compute = { module: device.createShaderModule({ code }), entryPoint };
  const pipeline = await device.createComputePipelineAsync({ layout: 'auto', compute });
  const entries = bindings.map(({ binding, buffer }) => ({
    binding,
    resource: { buffer: shared.get(buffer) ?? upload(locals[buffer]) },
  }));
  return {
    pipeline,
    workgroups,
    bindGroup: device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
  };
}

/** The times of `count` spans, after one that is left out. */
async function time({ pipeline, workgroups, bindGroup }, count, runs = 1) {
  const encoder = device.createCommandEncoder();
  for (let span = 0; span <= count; span++) {
    const timestampWrites = { querySet, beginningOfPassWriteIndex: 2 * span, endOfPassWriteIndex: 2 * span + 1 };
    const pass = encoder.beginComputePass({ timestampWrites });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, bindGroup);
    for (let run = 0; run < runs; run++) pass.dispatchWorkgroups(...workgroups);
    pass.end();
  }
  encoder.resolveQuerySet(querySet, 0, 2 * (count + 1), resolved, 0);
  encoder.copyBufferToBuffer(resolved, 0, readback, 0, 256);
  device.queue.submit([encoder.finish()]);
  await readback.mapAsync(GPUMapMode.READ);
  const stamps = new BigInt64Array(readback.getMappedRange().slice(0));
  readback.unmap();
  return Array.from({ length: count }, (_, span) => Number(stamps[2 * span + 3] - stamps[2 * span + 2]) / 1e6 / runs);
}

const configs = plan.engines.flatMap(({ name: engine, kernel, space }) =>
  [...space.points()].map((point) => ({
    engine,
    config: configAt(space, point),
    program: kernel.plan(point, info.limits).program,
    busySamplesMs: [],
  })),
);

const startMs = performance.now();
if (skipPlain) {
  const compiled = await Promise.all(configs.map(({ program }) => compile(program)));
  for (const [index, entrant] of configs.entries()) entrant.compiled = compiled[index];
} else {
  for (const entrant of configs) {
    entrant.compiled = await compile(entrant.program);
    entrant.plainMs = median(await time(entrant.compiled, PLAIN_RUNS));
  }
}
const plainSeconds = skipPlain ? undefined : (performance.now() - startMs) / 1000;

const random = new Random(1);
const busyMs = ({ busySamplesMs }) => median(busySamplesMs);
const runsFor = (runMs) => Math.min(MAX_RUNS_PER_SPAN, Math.ceil(MIN_SPAN_MS / runMs));

async function timeBusy(entrants, rounds) {
  for (let round = 0; round < rounds; round++) {
    for (const entrant of random.shuffled(entrants)) {
      const [runMs] = entrant.busySamplesMs.length > 0 ? [busyMs(entrant)] : await time(entrant.compiled, 1);
      entrant.busySamplesMs.push(...(await time(entrant.compiled, 2, runsFor(runMs))));
    }
  }
}

const [firstMs] = await time(configs[0].compiled, 1);
for (const endMs = performance.now() + WARM_UP_MS; performance.now() < endMs; ) {
  await time(configs[0].compiled, PLAIN_RUNS, 4 * runsFor(firstMs));
}
await timeBusy(configs, ROUNDS.all);
const fastest = (count) => configs.toSorted((a, b) => busyMs(a) - busyMs(b)).slice(0, count);
await timeBusy(fastest(ROUNDS.leaderCount), ROUNDS.leaders);
// A short kernel's time differs by some percent from one submit to the next, so its truth needs many.
await timeBusy(fastest(ROUNDS.finalistCount), info.software ? 0 : ROUNDS.finalists);

const times = configs.map((entrant) => ({
  ...entrant,
  compiled: undefined,
  program: undefined,
  busyMs: busyMs(entrant),
}));
process.send({ device: info.name, plainSeconds, times }, () => process.exit(0));
