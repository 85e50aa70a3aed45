import { expect, test } from 'vitest';
import type { EngineSpec } from '../../src/spec/job/engine-spec.js';
import { engine, kernel, SQUARE, squares, X, Y } from '../support/jobs.js';
import { statusBy, tally, trialOf } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

function withHeader(name: string, header: string, body: string, changes: Partial<EngineSpec> = {}): EngineSpec {
  return { name, ...kernel(body, { header }), ...changes };
}

test('an invalid shader or an empty dispatch is an error, even where nothing is checked', async () => {
  const { job, trials } = await service.run(
    squares({
      buffers: { x: X, y: { type: 'f32', length: 'N' } },
      engines: [
        engine('syntax', 'y[i] = {{LONG}} + ;', { parameters: { LONG: ['1.0 +\n 2.0 + 3.0'] } }),
        engine('no-entry-point', '', { source: 'fn helper() {}' }),
        withHeader('unset-override', 'override SCALE: f32;', 'y[i] = SCALE;'),
        engine('empty', SQUARE, { dispatches: [{ workgroups: [1, 'floor(N / 128)'] }] }),
        engine('aliased', SQUARE, { dispatches: [{ workgroups: [2], bind: { x: 'y' } }] }),
      ],
    }),
  );
  expect(job.status).toBe('failed');
  expect(trialOf(trials, 'syntax')).toMatchObject({ status: 'compile-error', error: { line: 6, column: 21 } });
  const faults = {
    'no-entry-point': ['compile-error', /entry point/],
    'unset-override': ['compile-error', /overrid/],
    empty: ['runtime-error', /empty/],
    aliased: ['runtime-error', /writable|alias/i],
  } as const;
  for (const [name, [status, cause]] of Object.entries(faults)) {
    expect(trialOf(trials, name)).toMatchObject({ status, error: { message: expect.stringMatching(cause) } });
  }
});

test("the device has its adapter's own limits, and a config just past one is unsupported", async () => {
  const { limits } = service.device;
  const source = (kernel().source as string[]).join('\n').replace('workgroup_size(64)', 'workgroup_size(WX, 2)');
  const wide = engine('wide', '', {
    source,
    parameters: { OVER: [0, 1] },
    derived: { WX: 'limits.maxComputeInvocationsPerWorkgroup / 2 + OVER' },
    dispatches: [{ workgroups: [1] }],
  });
  const roomy = withHeader('roomy', 'var<workgroup> room: array<vec4f, SIZE>;', `room[i].x = 1; ${SQUARE}`, {
    parameters: { OVER: [0, 1] },
    derived: { SIZE: 'limits.maxComputeWorkgroupStorageSize / 16 + OVER' },
  });
  const tall = engine('tall', SQUARE, {
    parameters: { OVER: [1] },
    dispatches: [{ workgroups: [1, 1, '65535 + OVER'] }],
  });
  const { trials } = await service.run(squares({ engines: [wide, roomy, tall] }));
  expect(tally(trials.filter(({ config }) => config.OVER === 0))).toEqual({ 'wide ok': 1, 'roomy ok': 1 });
  expect(limits.maxComputeWorkgroupStorageSize).toBeGreaterThan(16_384);
  const over = trials.filter(({ status }) => status === 'unsupported');
  for (const [name, limit, excess] of [
    ['wide', 'maxComputeInvocationsPerWorkgroup', 2],
    ['roomy', 'maxComputeWorkgroupStorageSize', 16],
    ['tall', 'maxComputeWorkgroupsPerDimension', 1],
  ] as const) {
    const value = limits[limit] as number;
    expect(trialOf(over, name).error).toMatchObject({ limit, value, requested: value + excess });
  }
});

test('a buffer over the limit fails only the configs that bind it', async () => {
  const big = { type: 'f32', length: 'limits.maxStorageBufferBindingSize / 4 + 1' } as const;
  const greedy = engine('greedy', SQUARE, { dispatches: [{ workgroups: [2], bind: { x: 'big' } }] });
  const { trials } = await service.run(squares({ buffers: { x: X, y: Y, big }, engines: [greedy, engine('modest')] }));
  expect(tally(trials)).toEqual({ 'greedy unsupported': 1, 'modest ok': 1 });
  expect(trialOf(trials, 'greedy').error?.limit).toBe('maxStorageBufferBindingSize');
});

test('a binding may be unused, used by some configs only, or in a group after a gap', async () => {
  const header = '@group(2) @binding(5) var<storage, read> extra: array<f32>;';
  const engines = [
    withHeader('never', header, SQUARE),
    withHeader('sometimes', header, `${SQUARE} if (USE) { y[i] += extra[0]; }`, { parameters: { USE: [false, true] } }),
  ];
  const { trials } = await service.run(
    squares({ buffers: { x: X, y: Y, extra: { type: 'f32', length: 1 } }, engines }),
  );
  expect(tally(trials)).toEqual({ 'never ok': 1, 'sometimes ok': 2 });
});

test("a uniform struct is packed with WGSL's padding", async () => {
  const header = `struct Inner { k: i32 }
    struct P { a: f32, v: vec3f, b: u32, w: vec2f, @align(16) inner: Inner, m: mat3x3f, rows: array<vec4f, 2> }
    @group(0) @binding(2) var<uniform> p: P;`;
  const body = 'y[i] = array(p.a, p.v.z, f32(p.b), p.w.y, f32(p.inner.k), p.m[1].x, p.rows[1].y)[i];';
  const m = [0, 4, 0].map((first) => [first, 0, 0]);
  const rows = [0, 9].map((second) => [0, second, 0, 0]);
  const p = { value: { rows, m, inner: { k: -8 }, w: [5, 6], b: 'N', v: [2, 2, 3], a: 0.5 } };
  const y = { ...Y, expect: { values: [0.5, 3, 7, 6, -8, 4, 9] } };
  const engines = [withHeader('padded', header, body)];
  const { trials } = await service.run(squares({ problem: { N: 7 }, buffers: { p, y }, engines }));
  expect(trials).toMatchObject([{ status: 'ok' }]);
});

test("a const, a placeholder or an undeclared name can size a function's and a private array", async () => {
  const sized = (name: string, size: string, declaration = '') =>
    withHeader(
      name,
      `${declaration} var<private> kept: array<f32, ${size}>;`,
      `var own: array<f32, ${size}>; own[2] = x[i]; kept[2] = x[i]; y[i] = own[2] * kept[2];`,
      { parameters: { SIZE: [2, 3] } },
    );
  const engines = [
    sized('const', 'SIZE', 'const SIZE = 9;'),
    sized('placeholder', '{{ SIZE }}'),
    sized('bare', 'SIZE'),
  ];
  const { trials } = await service.run(squares({ engines }));
  for (const { name } of engines) {
    const own = trials.filter(({ engine }) => engine === name);
    expect(statusBy('SIZE', own), name).toEqual({ 2: 'compile-error', 3: 'ok' });
  }
});

test('a whole number among fractions is a float, and a parameter can replace an alias', async () => {
  const body = 'let a = {{A}}; let b = B; y[i] = x[i] * x[i] + (a - a) * x[i] + (b - b) * x[i] + f32(T(0.5));';
  const parameters = { A: [0.5, 1], B: [2, 2.5], T: ['u32'] };
  const floats = { name: 'floats', ...kernel(body, { header: 'alias T = f32;' }), parameters };
  expect(tally((await service.run(squares({ engines: [floats] }))).trials)).toEqual({ 'floats ok': 4 });
});

test('a BOM and CRLF are taken in the job and its sources, and move no diagnostic', async () => {
  const fromWindows = (name: string, body: string): EngineSpec => {
    const { source, ...rest } = engine(name, body);
    return { ...rest, source: `\uFEFF${(source as string[]).join('\r\n')}` };
  };
  const spec = squares({ engines: [fromWindows('good', SQUARE), fromWindows('typo', '/* é😀 */ y[i] = z;')] });
  const { trials } = await service.run(`\uFEFF${JSON.stringify(spec, null, 2).replaceAll('\n', '\r\n')}\r\n`);
  expect(trialOf(trials, 'good').status).toBe('ok');
  expect(trialOf(trials, 'typo').error).toMatchObject({ line: 6, column: 20, sourceLine: '  /* é😀 */ y[i] = z;' });
});
