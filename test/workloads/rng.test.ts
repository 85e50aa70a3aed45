import { expect, test } from 'vitest';
import { GENERATOR_NAMES } from '../../src/workloads/rng/catalogue.js';
import type { RngFields } from '../../src/workloads/rng/fields.js';
import { type Finished, sharedService } from '../support/service.js';

const service = sharedService();
const SEED = '0x0123456789abcdef';

function run(fields: RngFields, rest = {}): Promise<Finished> {
  const small = { threads: [16], blocks: [2], minGridSize: 0, bytes: 12_800, seed: SEED, distributions: ['uniform'] };
  return service.run({ workload: { name: 'rng', ...small, ...fields }, timing: { iterations: 1 }, ...rest } as never);
}

async function expectAllOk(fields: RngFields, count: number): Promise<void> {
  const { trials } = await run(fields);
  expect(trials.filter(({ status }) => status !== 'ok')).toEqual([]);
  expect(trials).toHaveLength(count);
}

test('every generator agrees with the host', async () => {
  await expectAllOk({ types: ['u32'], threads: [256], blocks: [1], bytes: 100_000 }, GENERATOR_NAMES.length);
});

test.each(['philox4x32_10', 'threefry2x64_20', 'mrg32k3a'] as const)(
  '%s has every distribution, in a buffer that ends within a group',
  async (generator) => {
    const base = { generators: [generator], bytes: 12_808 };
    await expectAllOk({ ...base, types: ['f16', 'f32', 'f64'], distributions: ['uniform', 'normal'] }, 6);
    const types: RngFields['types'] = ['u32', 'f32'];
    await expectAllOk({ ...base, types, distributions: ['log-normal', 'poisson'], lambdas: [10, 10_000.5] }, 3);
  },
);

test('groups of one, two and four words keep the order of each kind of generator', async () => {
  const generators: RngFields['generators'] = ['mt19937', 'mtgp32', 'mrg31k3p', 'threefry2x32_20'];
  const fields = { generators, threads: [256], blocks: [1], bytes: 200_008 };
  await expectAllOk({ ...fields, types: ['f64'], distributions: ['uniform', 'normal'] }, 8);
});

test('offsets, uneven grids and odd sizes', async () => {
  const generators: RngFields['generators'] = ['xorwow', 'mrg31k3p', 'philox4x32_10', 'threefry4x64_20'];
  // The counters' low word overflows within the buffer.
  await expectAllOk({ generators, types: ['u8'], threads: [24], blocks: [3], bytes: 4001, offset: 2 ** 50 - 5 }, 4);
});

test('a sample checks a large buffer, and one shape is chosen against the default', async () => {
  const fields = { threads: [256], blocks: [8, 1024], bytes: 2 ** 21, host: true };
  const { job, trials } = await run({ ...fields, generators: ['philox4x32_10'], types: ['u16', 'u32'] });
  expect(job).toMatchObject({ verification: 'expected', progress: { done: 4, failed: 0 } });
  const [part] = job.parts ?? [];
  const timesOf = (blocks: number) =>
    trials.filter(({ config }) => config.blocks === blocks).map(({ timeMs }) => timeMs);
  const [usualMs, otherMs] = [timesOf(1024), timesOf(8)];
  const gain = (usualMs[0] / otherMs[0] + usualMs[1] / otherMs[1]) / 2;
  // The two shapes can be too close to tell apart, and the default then stays.
  const isChanged = gain > 1 && part?.best?.speedup !== 1;
  expect(part?.best?.config.blocks).toBe(isChanged ? 8 : 1024);
  expect(part?.best?.speedup).toBeCloseTo(isChanged ? gain : 1, 9);
  expect(part?.cases?.[1]?.best?.gbPerSecond).toBeCloseTo(2 ** 21 / 1e6 / (part?.cases?.[1]?.best?.timeMs ?? 0));
  expect(part?.cases?.[1]?.hostGbPerSecond).toBeGreaterThan(0);
});

test.each([
  ['xorwow', 'states', 256 * 9],
  ['mrg32k3a', 'states', 256 * 9],
  ['mtgp32', 'seeds', 256 * 8],
  ['mt19937', 'states', 256 * 78],
])('%s goes on from the states that it saved', async (generator, variable, words) => {
  const fields = { generators: [generator], types: ['u32'], threads: [256], blocks: [1], saveStates: true };
  const outputOf = async ({ job }: Finished) => {
    expect(job.status).toBe('succeeded');
    return Buffer.from(await (await fetch(`${service.url}/v1/jobs/${job.id}/outputs/out`)).arrayBuffer());
  };
  const quickly = { keepOutputs: true, verify: { audit: false } };
  const whole = await run({ ...fields, bytes: 8 * words }, quickly);
  const spec = (await service.http.get(`/v1/jobs/${whole.job.id}/spec`)).body;
  const [{ buffers, engines }] = spec.parts;
  spec.problem.BYTES = 4 * words;
  buffers.out = { ...buffers.out, expect: undefined, output: true };
  buffers.lastStates = buffers.nextStates;
  engines[0].dispatches.push({
    entryPoint: 'generate',
    workgroups: [1],
    bind: { [variable]: 'nextStates', nextStates: 'lastStates' },
  });
  expect((await outputOf(await service.run(spec))).equals((await outputOf(whole)).subarray(4 * words))).toBe(true);
});
