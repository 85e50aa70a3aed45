import { describe, expect, test } from 'vitest';
import type { BufferSpec } from '../../src/spec/job/buffer-spec.js';
import type { DispatchSpec } from '../../src/spec/job/dispatch-spec.js';
import type { JobSpec } from '../../src/spec/job/job-spec.js';
import { Kernel } from '../../src/spec/results/kernel.js';
import { Random } from '../../src/util/random.js';
import { squares } from '../support/jobs.js';
import { trialOf } from '../support/replies.js';
import { sharedService } from '../support/service.js';
import { planOf, refusal } from '../unit/jobs.js';

const service = sharedService();

const ID = '@builtin(global_invocation_id) id: vec3u';

describe('indirect dispatch', () => {
  const source = `
    @group(0) @binding(0) var<storage, read_write> counts: array<u32>;
    @group(0) @binding(1) var<storage, read_write> y: array<u32>;
    @compute @workgroup_size(1) fn plan() { counts[1] = COUNT; counts[2] = 1; counts[3] = 1; }
    @compute @workgroup_size(1) fn mark(${ID}) { y[id.x] = 1; }`;
  const plan = { entryPoint: 'plan', workgroups: [1] };
  const mark = { entryPoint: 'mark', indirect: { buffer: 'counts', offset: 4 } };
  const job = (dispatches: DispatchSpec[], counts: number[], fill = [0, 0, 0, 0]): JobSpec =>
    squares({
      buffers: {
        counts: { type: 'u32', length: 4, scratch: true, fill: { values: fill } },
        y: { type: 'u32', length: 8, expect: { expression: 'i < 5' } },
      },
      engines: [{ name: 'marks', source, parameters: { COUNT: counts }, dispatches }],
    });

  test.each([false, true])('takes its counts from an earlier dispatch (setup: %s)', async (setup) => {
    const { job: done, trials } = await service.run(job([{ ...plan, setup }, mark], [4, 5, 4e9]));
    const withCount = (count: number) => trials.find(({ config }) => config.COUNT === count);
    expect(withCount(5)?.status).toBe('ok');
    expect(withCount(4)?.error).toMatchObject({ index: 4, mismatches: 1 });
    expect(withCount(4e9)?.error).toMatchObject({ limit: 'maxComputeWorkgroupsPerDimension', requested: 4e9 });
    const kernel = await service.get(`/v1/jobs/${done.id}/kernel`, Kernel);
    expect(kernel.dispatches[1]).toEqual(mark);
  });

  test('takes them from a fill, where all three must be above 0', async () => {
    expect((await service.run(job([mark], [1], [0, 5, 1, 1]))).trials[0]?.status).toBe('ok');
    const [empty] = (await service.run(job([mark], [1], [0, 5, 0, 0]))).trials;
    expect(empty).toMatchObject({ status: 'runtime-error', error: { message: expect.stringContaining('5, 0, 0') } });
  });

  test('runs share no span where a later dispatch writes the counts', () => {
    expect(planOf(job([plan, mark], [5])).allowsSharedSpans).toBe(true);
    expect(planOf(job([mark, plan], [5])).allowsSharedSpans).toBe(false);
  });

  test.each<[DispatchSpec, string, RegExp]>([
    [{ ...mark, indirect: { buffer: 'counts', offset: 8 } }, 'indirect/offset', /end after "counts"/],
    [{ ...mark, indirect: { buffer: 'counts', offset: 1 } }, 'indirect/offset', /multiple of 4/],
    [{ ...mark, indirect: { buffer: 'count' } }, 'indirect/buffer', /no buffer "count"/],
    [{ ...mark, workgroups: [1] }, 'indirect', /not both/],
    [{ entryPoint: 'plan' }, 'workgroups', /required/],
    [{ ...plan, bind: { counts: ['y', 'counts'] } }, 'bind/counts', /indexed by r/],
    [{ ...plan, bind: { counts: 'counts[0]' } }, 'bind/counts', /no "levels"/],
    [{ ...plan, values: { counts: [1] } }, 'values/counts', /does not write/],
    [{ ...plan, values: { count: 1 } }, 'values/count', /no variable "count"/],
    [{ repeat: 65_536, dispatches: [{ repeat: 65_536, dispatches: [{ ...plan, repeat: 0 }] }] }, '', /limit is 65536/],
  ])('refuses %j', (dispatch, place, message) => {
    expect(refusal(() => planOf(job([dispatch], [5])))).toEqual({
      pointer: `/engines/0/dispatches${place && `/0/${place}`}`,
      message: expect.stringMatching(message),
    });
  });
});

test('a radix sort repeats a group, with values and ping-pong bindings', async () => {
  const source = `
    struct Pass { shift: u32, n: u32 }
    @group(0) @binding(0) var<uniform> p: Pass;
    @group(0) @binding(1) var<storage> src: array<u32>;
    @group(0) @binding(2) var<storage, read_write> dst: array<u32>;
    @group(0) @binding(3) var<storage, read_write> digits: array<u32>;
    @compute @workgroup_size(1) fn extract(${ID}) { digits[id.x] = extractBits(src[id.x], p.shift, BITS); }
    @compute @workgroup_size(1) fn scatter(${ID}) {
      var rank = 0u;
      for (var j = 0u; j < p.n; j++) { rank += u32(digits[j] < digits[id.x] || (digits[j] == digits[id.x] && j < id.x)); }
      dst[rank] = src[id.x];
    }`;
  const sorter = (name: string, bind: DispatchSpec['bind']) => ({
    name,
    source,
    parameters: { BITS: [2, 4, 8] },
    dispatches: [
      {
        repeat: '16 / BITS',
        bind,
        values: { p: { shift: 'r * BITS', n: 'N' } },
        dispatches: ['extract', 'scatter'].map((entryPoint) => ({ entryPoint, workgroups: ['N'] })),
      },
    ],
  });
  const random = new Random(1);
  const keys = Array.from({ length: 100 }, () => random.below(2 ** 16));
  const spare: BufferSpec = { type: 'u32', length: 'N', scratch: true };
  const sorted = [...keys].sort((left, right) => left - right);
  const { job, trials } = await service.run(
    squares({
      buffers: {
        keys: { type: 'u32', length: 'N', fill: { values: keys }, expect: { values: sorted } },
        spare,
        digits: spare,
      },
      engines: [
        sorter('swapping', { src: ['keys', 'spare'], dst: { of: ['keys', 'spare'], index: 'r + 1' } }),
        sorter('stuck', { src: 'keys', dst: 'spare' }),
      ],
    }),
  );
  const outcomes = trials.map(({ engine, status }) => `${engine} ${status}`).sort();
  expect(outcomes).toEqual([...Array(3).fill('stuck wrong-result'), ...Array(3).fill('swapping ok')]);
  const kernel = await service.get(`/v1/jobs/${job.id}/kernel`, Kernel);
  const bits = Number(kernel.config.BITS);
  expect(kernel.dispatches).toHaveLength(32 / bits);
  expect(kernel.dispatches[3]?.bind).toMatchObject({ src: 'spare', dst: 'keys' });
  const packed = kernel.buffers[kernel.dispatches[3]?.bind?.p as string]?.base64;
  expect(packed).toBe(Buffer.from(Uint32Array.of(bits, 100).buffer).toString('base64'));
});

test('a scan has as many scratch levels as its block size asks for', async () => {
  const source = `
    @group(0) @binding(0) var<storage, read_write> data: array<u32>;
    @group(0) @binding(1) var<storage, read_write> totals: array<u32>;
    @compute @workgroup_size(1) fn scan(${ID}) {
      var sum = 0u;
      for (var j = id.x * B; j < min((id.x + 1) * B, arrayLength(&data)); j++) { let v = data[j]; data[j] = sum; sum += v; }
      totals[id.x] = sum;
    }
    @compute @workgroup_size(1) fn add(${ID}) { data[id.x] += totals[id.x / B]; }`;
  const at = (level: string) => ({
    data: { of: ['y', `sums[${level} - 1]`], index: `${level} > 0` },
    totals: `sums[${level}]`,
  });
  const job = (levels: string) =>
    squares({
      buffers: {
        y: { type: 'u32', length: 'N', fill: { expression: 'i' }, expect: { expression: 'i * (i - 1) / 2' } },
        sums: { type: 'u32', scratch: true, levels, length: 'ceil(N / pow(B, level + 1))' },
      },
      engines: [
        {
          name: 'scan',
          source,
          parameters: { B: [2, 4, 16, 128] },
          derived: { L: 'ceil(log2(N) / log2(B))' },
          dispatches: [
            { entryPoint: 'scan', repeat: 'L', workgroups: ['ceil(N / pow(B, r + 1))'], bind: at('r') },
            { entryPoint: 'add', repeat: 'L - 1', workgroups: ['ceil(N / pow(B, L - 2 - r))'], bind: at('L - 2 - r') },
          ],
        },
      ],
    });
  const { trials } = await service.run({ ...job('L'), maxScratchBytes: 400 });
  const outcomes = Object.fromEntries(
    trials.map(({ config, status, error }) => [config.B, error?.requested ?? status]),
  );
  expect(outcomes).toEqual({ 2: 4 * (50 + 25 + 13 + 7 + 4 + 2 + 1), 4: 'ok', 16: 'ok', 128: 'ok' });
  expect(refusal(() => planOf(job('2'))).message).toMatch(/level 2, but "sums" has 2 levels/);
});

test('an inner repeat sees a named outer one', async () => {
  const source = `
    @group(0) @binding(0) var<uniform> step: vec2u;
    @group(0) @binding(1) var<storage, read_write> y: array<u32>;
    @compute @workgroup_size(1) fn main() { y[0]++; y[y[0]] = 10 * step.x + step.y; }`;
  const inner = { repeat: 'stage + 1', workgroups: [1], values: { step: ['stage', 'stage - r'] } };
  const engines = [{ name: 'nested', source, dispatches: [{ repeat: 3, as: 'stage', dispatches: [inner] }] }];
  const y: BufferSpec = { type: 'u32', length: 7, expect: { values: [6, 0, 11, 10, 22, 21, 20] } };
  expect(trialOf((await service.run(squares({ buffers: { y }, engines }))).trials, 'nested').status).toBe('ok');
});

test('the shader reads values with arrays of structs and matrices as they were given', async () => {
  const source = `
    struct Inner { v: vec3f, @size(12) k: f32 }
    struct Item { @align(32) m: mat3x2f, inner: array<Inner, 2> }
    struct Scene { low: f32, items: array<Item> }
    @group(0) @binding(0) var<storage> scene: Scene;
    @group(0) @binding(1) var<storage> bones: array<mat2x3f>;
    @group(0) @binding(2) var<storage> points: array<vec3f>;
    @group(0) @binding(3) var<storage, read_write> y: array<f32, 8>;
    @compute @workgroup_size(1) fn main() {
      let item = scene.items[1];
      y = array(scene.low, item.m[2].y, item.inner[1].v.z, item.inner[1].k, f32(arrayLength(&scene.items)),
                bones[1][1].x, f32(arrayLength(&bones)), points[1].y);
    }`;
  const from = (first: number, length: number) => Array.from({ length }, (_, index) => first + index);
  const item = (n: number) => ({
    m: from(n, 6),
    inner: [10, 20].map((d) => ({ v: from(n + d, 3), k: `N + ${n + d}` })),
  });
  const buffers: Record<string, BufferSpec> = {
    scene: { value: { low: '-Infinity', items: [item(0), item(50), item(70)] } },
    bones: { value: from(0, 12) },
    points: { value: from(0, 6) },
    y: { type: 'f32', length: 8, expect: { values: ['-Infinity', 55, 72, 170, 3, 9, 2, 4] } },
  };
  const { trials } = await service.run(
    squares({ buffers, engines: [{ name: 'reads', source, dispatches: [{ workgroups: [1] }] }] }),
  );
  expect(trials[0]?.error).toBeUndefined();
  expect(trials[0]?.status).toBe('ok');
});
