import { describe, expect, test } from 'vitest';
import type { BufferSpec, Scalar, ScalarType } from '../../src/spec/job/buffer-spec.js';
import type { JobSpec } from '../../src/spec/job/job-spec.js';
import { engine, kernel, SQUARE, slowWhere, squares, UNSTATED, variants, X, Y } from '../support/jobs.js';
import { statusBy, tally, trialOf, warningCodes } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

const NAN = 'y[i] = bitcast<f32>(0x7fc00000u | i);';

/** Runs a kernel that leaves `got` in y. It copies whole words, so it needs no feature for any type. */
async function compare(type: ScalarType, got: Scalar[], want: Scalar[], verify?: JobSpec['verify']) {
  const { length } = got;
  const x: BufferSpec = { type, length, fill: { values: got } };
  const y: BufferSpec = { type, length, expect: { values: want } };
  const engines = [{ name: 'copy', ...kernel('y[i] = x[i];', { type: 'u32' }) }];
  const problem = { N: type === 'f16' ? Math.ceil(length / 2) : length };
  return trialOf((await service.run(squares({ problem, buffers: { x, y }, engines, verify }))).trials, 'copy');
}

describe('against expect', () => {
  test.each<[string, ScalarType, Scalar[], Scalar[], JobSpec['verify']?]>([
    ['f32 within the default tolerances', 'f32', [1000.05, 0.000005, -0], [1000, 0, 0]],
    ['f16 within its looser ones', 'f16', [100.5, 0.0005, 3], [100, 0, 3]],
    ['an error of just atol + rtol * |want|', 'f32', [-13], [-8], { atol: 1, rtol: 0.5 }],
    ['a NaN or an infinity that is asked for', 'f32', ['NaN', '-Infinity'], ['NaN', '-Infinity']],
    ['an f16 NaN that is asked for', 'f16', [1, 'NaN'], [1, 'NaN']],
    ['equal integers at the ends of i32', 'i32', [-(2 ** 31), 2 ** 31 - 1], [-(2 ** 31), 2 ** 31 - 1]],
  ])('passes %s', async (_, type, got, want, verify) => {
    expect((await compare(type, got, want, verify)).status).toBe('ok');
  });

  test.each<[string, ScalarType, Scalar, Scalar, JobSpec['verify']?]>([
    ['f32 past the default tolerances', 'f32', 1000.25, 1000],
    ['f16 past its own', 'f16', 102, 100],
    ['an error just past atol + rtol * |want|', 'f32', -13.25, -8, { atol: 1, rtol: 0.5 }],
    ['one bit, where the tolerances are 0', 'f32', 1 + 2 ** -23, 1, { atol: 0, rtol: 0 }],
    ['a NaN under any tolerance', 'f32', 'NaN', 1, { atol: 1e30 }],
    ['an f16 NaN', 'f16', 'NaN', 1],
    ['a number where a NaN is asked for', 'f32', 1, 'NaN'],
    ['the wrong infinity', 'f32', '-Infinity', 'Infinity'],
    ['an i32 that is off by one, under any tolerance', 'i32', -5, -6, { atol: 10 }],
    ['a u32 whose error an f32 would round away', 'u32', 2 ** 32 - 1, 2 ** 32 - 2],
  ])('refuses %s', async (_, type, got, want, verify) => {
    const { status, error } = await compare(type, [1, got, 2, 3, got], [1, want, 2, 3, want], verify);
    expect(status).toBe('wrong-result');
    expect(error).toMatchObject({ buffer: 'y', index: 1, got, want, mismatches: 2 });
  });

  test('runs an f16 kernel of odd length where the device has f16, and names the feature where not', async () => {
    const { trials } = await service.run(
      squares({
        problem: { N: 101 },
        buffers: { x: { ...X, type: 'f16' }, y: { ...Y, type: 'f16' } },
        engines: [{ name: 'half', ...kernel(SQUARE, { type: 'f16', header: 'enable f16;' }) }],
      }),
    );
    const lacking = { status: 'unsupported', error: { feature: 'shader-f16' } };
    expect(trials).toMatchObject([service.device.features.includes('shader-f16') ? { status: 'ok' } : lacking]);
  });

  test('checks every output, each by its own means', async () => {
    const both = (body: string) =>
      kernel(body, { header: '@group(1) @binding(0) var<storage, read_write> z: array<u32>;' });
    const { job, trials } = await service.run(
      squares({
        buffers: { x: X, y: Y, z: { type: 'u32', length: 'N', output: true } },
        verify: { reference: both('z[i] = i;') },
        engines: Object.entries({ right: `${SQUARE} z[i] = i;`, y: 'z[i] = i;', z: SQUARE }).map(([name, body]) => ({
          name,
          ...both(body),
        })),
      }),
    );
    expect(job.best?.engine).toBe('right');
    for (const buffer of ['y', 'z']) expect(trialOf(trials, buffer).error?.buffer).toBe(buffer);
  });
});

describe('against a reference', () => {
  test('refuses what differs from it, even where that runs first', async () => {
    const engines = [engine('wrong', 'y[i] = x[i];'), engine('right')];
    const { job, trials } = await service.run(squares({ buffers: UNSTATED, engines, verify: { reference: kernel() } }));
    expect(job).toMatchObject({ verification: 'reference', best: { engine: 'right' }, progress: { done: 2 } });
    expect(trialOf(trials, 'wrong').error).toMatchObject({ index: 1, got: 2, want: 4 });
  });

  test.each([
    ['does not compile', 'y[i] = z;', /compile-error at line 6/],
    ['gives a NaN', NAN, /NaN/],
  ])('fails the job where it %s', async (_, body, message) => {
    const verify = { reference: kernel(body) };
    const { job } = await service.run(squares({ buffers: UNSTATED, engines: [engine('same', body)], verify }));
    expect(job).toMatchObject({ status: 'failed', error: { code: 'reference-failed' } });
    expect(job.error?.message).toMatch(message);
  });
});

describe('against a baseline', () => {
  test('takes the first config that runs, and never one that gives a NaN', async () => {
    const engines = [engine('typo', 'z;'), engine('nan', NAN), variants(3), engine('wrong', 'y[i] = x[i];')];
    const { job, trials } = await service.run(squares({ buffers: UNSTATED, engines }));
    expect(job.verification).toBe('baseline');
    const outcomes = { 'typo compile-error': 1, 'nan wrong-result': 1, 'variants ok': 3, 'wrong wrong-result': 1 };
    expect(tally(trials)).toEqual(outcomes);
    expect(warningCodes(job)).not.toContain('baseline-disputed');
  });

  test('warns where most configs disagree with it', async () => {
    const odd = engine('odd', 'y[i] = x[i] + f32(K == 3);', { parameters: { K: [1, 2, 3, 4] }, default: { K: 3 } });
    const { job, trials } = await service.run(squares({ buffers: UNSTATED, engines: [odd] }));
    expect(statusBy('K', trials)).toEqual({ 1: 'wrong-result', 2: 'wrong-result', 3: 'ok', 4: 'wrong-result' });
    expect(warningCodes(job)).toContain('baseline-disputed');
  });

  test('does not take a config that only the audit faults for one that disagrees', async () => {
    const body = `${slowWhere('K == 1')} var spare: array<u32, 1>; spare[i % K] = 1u; ${SQUARE}`;
    const engines = [engine('e', body, { parameters: { K: [1, 2, 3] } })];
    const { job, trials } = await service.run(squares({ buffers: UNSTATED, engines, verify: {} }));
    expect(statusBy('K', trials)).toEqual({ 1: 'ok', 2: 'wrong-result', 3: 'wrong-result' });
    expect(warningCodes(job)).not.toContain('baseline-disputed');
  });
});

describe('inputs are put back', () => {
  test('before every timed run of a kernel that accumulates', async () => {
    // A run that meets an earlier one's output does some billions of steps, which the timeout would end.
    const trap = 'if (y[i] != 0) { for (var j = 0; j < 60000; j++) { y[i] = sin(y[i]) + 2; } }';
    const { trials } = await service.run(
      squares({
        problem: { N: 50_000 },
        engines: [engine('adds', `${trap} y[i] += x[i] * x[i];`, { parameters: { K: [1, 2] } })],
        timing: { rounds: 2, warmupIterations: 3, timeoutSeconds: 10 },
      }),
    );
    expect(tally(trials)).toEqual({ 'adds ok': 2 });
    expect(trials.map(({ runsPerSample }) => runsPerSample)).toEqual([undefined, undefined]);
  });

  test("so that no config passes on another's answer, or fails on an input that another spoilt", async () => {
    const source = (kernel(`${SQUARE} x[i] = 0;`).source as string[]).join('\n').replace('read>', 'read_write>');
    const idle = engine('idle', '_ = K;', { parameters: { K: [1, 2] } });
    const { trials } = await service.run(squares({ engines: [engine('spoils', '', { source }), variants(2), idle] }));
    expect(tally(trials)).toEqual({ 'spoils ok': 1, 'variants ok': 2, 'idle wrong-result': 2 });
  });
});

describe('warnings', () => {
  test.each<[string, Partial<JobSpec>]>([
    ['expect', { buffers: { x: X, y: { ...Y, expect: { constant: 0 } } } }],
    ['a reference', { buffers: UNSTATED, verify: { reference: kernel('y[i] = 0;') } }],
    ['a baseline', { buffers: UNSTATED }],
  ])('vacuous-check, where %s asks for what was there before', async (_, changes) => {
    const { job } = await service.run(squares({ engines: [engine('idle', '')], ...changes }));
    expect(warningCodes(job)).toContain('vacuous-check');
  });

  test('unverified and unused-parameter, and none of these for a sound job', async () => {
    const buffers = { x: X, y: { type: 'f32', length: 'N' } } as const;
    const { job } = await service.run(squares({ buffers, engines: [engine('e', SQUARE, { parameters: { K: [1] } })] }));
    expect(job).toMatchObject({ status: 'succeeded', verification: 'none' });
    expect(warningCodes(job)).toEqual(expect.arrayContaining(['unverified', 'unused-parameter']));
    const sound = await service.run(squares({ engines: [variants(1)] }));
    expect(warningCodes(sound.job).join()).not.toMatch(/unverified|unused-parameter|vacuous-check/);
  });
});

test.each([
  ['most right values are within atol of zero', 'y[i] = f32(i == 0);', { expect: { expression: 'i == 0 ? 1 : 5e-6' } }],
  ['a baseline overflows', 'y[i] = x[i] * x[i] * 3e38 * x[i];', { output: true }],
])('weak-check, where %s', async (_, body, check) => {
  const buffers = { x: X, y: { type: 'f32', length: 'N', ...check } } as const;
  const { job } = await service.run(squares({ buffers, engines: [engine('plain', body)] }));
  expect(warningCodes(job)).toContain('weak-check');
});

test('type-mismatch, where integers would be compared as floats', async () => {
  const engines = [{ name: 'words', ...kernel('y[i] = 5u; _ = x[0];', { type: 'u32' }) }];
  expect(warningCodes((await service.run(squares({ buffers: UNSTATED, engines }))).job)).toContain('type-mismatch');
  expect(warningCodes((await service.run(squares())).job).join()).not.toMatch(/type-mismatch|weak-check/);
});

test('buffers that travel in pieces arrive whole, both ways', async () => {
  const N = 2 * 2 ** 20 + 3;
  const buffers = { x: { type: 'f32', length: 'N', fill: { expression: 'i % 1021' } }, y: UNSTATED.y };
  const engines = [engine('first'), engine('last-wrong', `${SQUARE} y[i] += f32(i == N - 1);`)];
  const { job, trials } = await service.run(squares({ problem: { N }, buffers, engines, keepOutputs: true }));
  expect(trials.map(({ error }) => error?.index)).toEqual([undefined, N - 1]);
  const { body } = await service.http.get(`/v1/jobs/${job.id}/outputs/y`).expect(200);
  expect(body.equals(Buffer.from(Float32Array.from({ length: N }, (_, i) => (i % 1021) ** 2).buffer))).toBe(true);
});

test('a fill that goes wrong only at a later index fails its job, with the place', async () => {
  const { job } = await service.run(
    squares({ buffers: { x: { ...X, type: 'u32', fill: { expression: '5 - i' } }, y: Y } }),
  );
  expect(job).toMatchObject({ status: 'failed', error: { message: expect.stringContaining('/buffers/x/fill') } });
});
