import { describe, expect, test } from 'vitest';
import { shippedSources } from '../../src/plan/shipping/shipped-sources.js';
import { sharedService } from '../support/service.js';
import { AUDITED, expectRefusal, ID, jobOf, shipped } from '../support/steps.js';
import { planOf } from '../unit/jobs.js';

const service = sharedService();

const range = (buffer: string, offset: number | string, size?: number | string) => ({ buffer, offset, size });

describe('buffer ranges', () => {
  const source = (access = 'read_write', body = 'y[id.x] = a[id.x] + f32(arrayLength(&a));') => `
    @group(0) @binding(0) var<storage, ${access}> a: array<f32>;
    @group(0) @binding(1) var<storage, read_write> y: array<f32>;
    @compute @workgroup_size(64) fn main(${ID}) { ${body} }`;
  const pool = {
    type: 'f32',
    length: 256,
    fill: { expression: 'i' },
    expect: { expression: 'i >= 192 ? i - 128 + 64 : i' },
  };
  const inPool = (bind, code = source()) => ({ source: code, dispatches: [{ workgroups: [1], bind }] });
  const apart = { a: range('pool', 256, 'N * 4'), y: range('pool', 768) };

  test('two of one buffer are bound, and shipped', async () => {
    const { kernel } = await shipped(service, jobOf({ pool }, inPool(apart)));
    expect(kernel.dispatches[0].bind).toEqual({ a: range('pool', 256, 256), y: range('pool', 768, 256) });
    expect(kernel.bindings[0]).toMatchObject([range('pool', 256, 256), range('pool', 768, 256)]);
    expect(kernel.requires).toEqual({ limits: {}, features: [] });
  });

  test('each is filled and compared by its variable, in every repeat', async () => {
    const job = (error: number) =>
      jobOf(
        { y: { type: 'u32', length: 64 * 7, expect: { expression: 'i < 64 ? 0 : i' } } },
        {
          source: `@group(0) @binding(0) var<storage, read_write> row: array<f32>;
            @group(0) @binding(1) var<uniform> first: f32;
            @compute @workgroup_size(64) fn main(${ID}) { row[id.x] = (first + f32(id.x)) * ${1 + error}; }`,
          dispatches: [
            {
              repeat: 6,
              workgroups: [1],
              values: { first: '64 * (r + 1)' },
              bind: { row: range('y', '256 * (r + 1)', 256) },
            },
          ],
        },
      );
    expect((await shipped(service, job(1e-6))).warnings).toEqual([]);
    const [wrong] = (await service.run(job(0.5))).trials;
    expect(wrong.error).toMatchObject({
      index: 64,
      got: 96,
      want: 64,
      message: expect.stringMatching(/^y\[64\] is 96/),
    });
  });

  test('the audit takes their ends for the bounds, and leaves the rest of the buffer its zeros', async () => {
    const buffers = { pool: { ...pool, expect: undefined }, out: { type: 'f32', length: 256, output: true } };
    const bind = { a: range('pool', 0), y: range('out', 256, 'LENGTH * 4') };
    const engine = (LENGTH: number) => ({ ...inPool(bind, source('read')), parameters: { LENGTH: [LENGTH] } });
    const { kernel } = await shipped(service, jobOf(buffers, engine(64), AUDITED));
    expect(kernel.warnings).toEqual([]);
    const short = await shipped(service, jobOf(buffers, engine(60), AUDITED));
    expect(short.kernel.warnings[0].message).toMatch(/writes "y" at index 60, but its length is 60/);
  });

  test('an offset finer than the default alignment is a need', () => {
    const bind = { ...apart, a: range('pool', 64, 256) };
    const needs = [...planOf(jobOf({ pool }, inPool(bind))).engines[0].example.needs()];
    expect(needs).toContainEqual(expect.objectContaining({ limit: 'minStorageBufferOffsetAlignment', amount: 64 }));
    const [targeted] = planOf(jobOf({ pool }, inPool(bind), { target: 'default' })).engines;
    expect(() => targeted.kernel.draftTrial([])).toThrow(
      "is 64, under the target's minStorageBufferOffsetAlignment (256)",
    );
  });

  test('a small range of a large buffer needs no large binding', () => {
    const buffers = { pool: { type: 'f32', length: 2 ** 25 + 64 }, y: { type: 'f32', length: 64, output: true } };
    const job = jobOf(buffers, inPool({ a: range('pool', 2 ** 27) }), { target: 'default' });
    expect(planOf(job).engines[0].kernel.draftTrial([]).program.dispatches[0].bindings[0].size).toBe(256);
  });

  test.each([
    [range('pool', 100), 'a/offset', /offset is 100 bytes.*alignment/],
    [range('pool', -256), 'a/offset', /whole number from 0/],
    [range('pool', 1024), 'a/offset', /at or past the end of "pool", which has 1024 bytes/],
    [range('pool', 256, 1024), 'a/size', /1024 bytes from offset 256 run past the end/],
    [range('pool', 0, 6), 'a/size', /multiple of 4/],
    [range('pool', 512, 512), 'a', /"a" and "y".*overlap/],
    [range('pol', 0), 'a/buffer', /no buffer "pol"/],
    [{ texture: 'pool' }, 'a/texture', /no texture/],
  ])('refuses %j', (a, place, message) => {
    expectRefusal(jobOf({ pool }, inPool({ ...apart, a })), `dispatches/0/bind/${place}`, message);
  });

  test('refuses a buffer that one dispatch binds both read-only and writable', () => {
    expectRefusal(jobOf({ pool }, inPool(apart, source('read'))), 'dispatches/0/bind/y', /Declare both read_write/);
  });
});

test.each([
  ['a value', { p: { value: { n: 1, gain: 3 } } }, {}],
  ['a buffer', { p: { type: 'u32', length: 2, fill: { values: [1, 3] } } }, {}],
  ['values', {}, { repeat: 2, values: { p: { n: 'r', gain: '2 + r' } } }],
])('a var<immediate> takes %s', async (_, buffers, fields) => {
  const source = `requires immediate_address_space;
    struct P { n: u32, gain: f32 }
    var<immediate> p: P;
    @group(0) @binding(0) var<storage, read_write> y: array<f32>;
    @compute @workgroup_size(64) fn main(${ID}) { y[id.x] = p.gain * f32(id.x + p.n); }`;
  const y = { type: 'f32', length: 'N', expect: { expression: '3 * (i + 1)' } };
  const engine = { source, dispatches: [{ workgroups: [1], ...fields }] };
  const { kernel, warnings } = await shipped(
    service,
    jobOf({ ...buffers, y }, engine, 'repeat' in fields ? AUDITED : {}),
  );
  expect(warnings).toEqual([]);
  expect(kernel.requires).toEqual({ limits: {}, features: [], languageFeatures: ['immediate_address_space'] });
  expect(kernel.immediates[0]).toMatchObject({ dispatch: 0, variable: 'p', size: 8 });
});

describe('copies and clears', () => {
  const source = `@group(0) @binding(0) var<storage, read_write> bins: array<atomic<u32>>;
    @compute @workgroup_size(64) fn main(${ID}) { atomicAdd(&bins[id.x % 4], 1u); }`;
  const count = { workgroups: [1] };
  const buffers = {
    bins: { type: 'u32', length: 4, scratch: true },
    start: { type: 'u32', length: 4, fill: { expression: 'i' } },
    y: { type: 'u32', length: 8, expect: { constant: 16 } },
  };
  const rounds = (first) => [
    { repeat: 2, dispatches: [...first, count, { copy: { from: 'bins', to: range('y', '16 * r') } }] },
  ];

  test('run in their place, and are shipped', async () => {
    const job = jobOf(
      buffers,
      { source, dispatches: rounds([{ clear: 'bins' }]) },
      { ...AUDITED, timing: { strategy: 'auto' } },
    );
    const { kernel, warnings, trials } = await shipped(service, job);
    expect(warnings).toEqual([]);
    expect(trials[0].timeMs).toBeGreaterThan(0);
    expect(kernel.dispatches.slice(3)).toEqual([
      { clear: 'bins' },
      { entryPoint: 'main', workgroups: [1] },
      { copy: { from: 'bins', to: range('y', 16, 16) } },
    ]);
    expect(kernel.bindings.map(({ length }) => length)).toEqual([0, 1, 0, 0, 1, 0]);
    expect(planOf(job).allowsSharedSpans).toBe(true);
    expect(planOf(jobOf(buffers, { source, dispatches: rounds([]) })).allowsSharedSpans).toBe(false);
  });

  test('the audit finds what a clear leaves out, and an input that it overwrites', async () => {
    const dispatches = [{ clear: 'start' }, { clear: range('bins', 0, 8) }, count, { copy: { from: 'bins', to: 'y' } }];
    const y = { ...buffers.y, length: 4 };
    const { kernel } = await shipped(service, jobOf({ ...buffers, y }, { source, dispatches }, AUDITED));
    expect(kernel.warnings.map(({ code, message }) => `${code} ${/"\w+"/.exec(message)}`)).toEqual([
      'needs-zeroed "bins"',
      'overwrites-input "start"',
    ]);
  });

  test('what a set-up copy leaves is put back before each run', async () => {
    const dispatches = [
      { setup: true, copy: { from: 'start', to: 'bins' } },
      count,
      { copy: { from: 'bins', to: 'y' } },
    ];
    const y = { type: 'u32', length: 4, expect: { expression: '16 + i' } };
    expect((await shipped(service, jobOf({ ...buffers, y }, { source, dispatches }, AUDITED))).warnings).toEqual([]);
  });

  test('an engine of only a copy needs no source', async () => {
    const y = { type: 'u32', length: 4, expect: { expression: 'i' } };
    const engine = { dispatches: [{ copy: { from: 'start', to: 'y' } }] };
    expect((await shipped(service, jobOf({ ...buffers, y }, engine, AUDITED))).warnings).toEqual([]);
  });

  test.each([
    [{ copy: { from: 'y', to: 'bins' } }, 'copy/to', /32 bytes from offset 0 run past the end of "bins"/],
    [{ copy: { from: range('y', 0, 8), to: range('bins', 0, 4) } }, 'copy/to/size', /8 bytes into a range of 4/],
    [{ copy: { from: range('y', 0, 4), to: range('y', 4) } }, 'copy/to', /within one buffer/],
    [{ clear: range('y', 2) }, 'clear/offset', /multiple of 4/],
    [{ clear: 'y', setup: true }, 'clear', /only scratch/],
    [{ clear: 'y', workgroups: [1] }, 'clear', /not both/],
    [{ clear: 'y', entryPoint: 'main' }, 'entryPoint', /runs no shader/],
  ])('refuses %j', (step, place, message) => {
    expectRefusal(jobOf(buffers, { source, dispatches: [step, count] }), `dispatches/0/${place}`, message);
  });
});

describe("a dispatch's own shader", () => {
  const Y = '@group(0) @binding(0) var<storage, read_write> y: array<u32>;';
  const source = `${Y} override COUNT: u32; @id(7) override ADD = 1u; override SIZE = 64;
    @compute @workgroup_size(SIZE) fn main(${ID}) { if (id.x < COUNT) { y[id.x] += ADD; } }`;
  const double = (index = 'id.x') => [Y, `@compute @workgroup_size(WG) fn main(${ID}) {`, `y[${index}] *= 2; }`];
  const y = {
    type: 'u32',
    length: 'N',
    fill: { constant: 0 },
    expect: { expression: '2 * ((i < 32) + 5 * (i < 16) + (i < 8))' },
  };
  const engine = (second = {}) => ({
    source,
    parameters: { WG: [32] },
    dispatches: [
      { repeat: 2, workgroups: [1], overrides: { COUNT: 'N / 2 / pow(4, r)' } },
      { workgroups: [1], overrides: { COUNT: 16, 7: 5, SIZE: 512 } },
      { workgroups: ['N / WG'], source: double(), sourceName: 'double.wgsl', ...second },
    ],
  });
  const small = (second = {}) => {
    const { dispatches, ...rest } = engine(second);
    return { ...rest, dispatches: dispatches.with(1, { ...dispatches[1], overrides: { COUNT: 16, 7: 5 } }) };
  };

  test('takes overrides and parameters, and can be posted again as it is shipped', async () => {
    const { kernel, warnings } = await shipped(service, jobOf({ y }, small()));
    expect(warnings).toEqual([]);
    expect(kernel.dispatches.map(({ overrides }) => overrides)).toEqual([
      { COUNT: 32 },
      { COUNT: 8 },
      { COUNT: 16, 7: 5 },
      undefined,
    ]);
    expect(kernel.dispatches[3]).toMatchObject({
      source: expect.stringContaining('WG = 32'),
      sourceName: 'double.wgsl',
    });
    await shipped(service, jobOf({ y }, { source: kernel.source, dispatches: kernel.dispatches }));
  });

  test('an override with one value in all launches is shipped in the source', () => {
    const dispatches = [{ repeat: 2, workgroups: [1], overrides: { COUNT: 'r + 1', SIZE: 'N / 2' } }];
    const { example } = planOf(jobOf({ y }, { source, dispatches })).engines[0];
    expect([...shippedSources(example).values()]).toEqual([source.replace('SIZE = 64', 'SIZE = 32')]);
  });

  test('has needs of its own', () => {
    const [{ kernel }] = planOf(jobOf({ y }, engine(), { target: 'default' })).engines;
    expect(() => kernel.draftTrial([0])).toThrow('The workgroup size in x is 512');
  });

  test('is named in diagnostics and in the audit, and keeps a trial from being reused', async () => {
    const errorOf = async (second) => (await service.run(jobOf({ y }, small(second)))).trials[0].error;
    expect(await errorOf({ source: double('nowhere') })).toMatchObject({ file: 'double.wgsl', line: 3, column: 3 });
    expect(await errorOf({ source: ['', 'fn main('], sourceName: undefined })).toMatchObject({
      file: 'dispatches[2].source',
      line: 2,
    });
    const { kernel } = await shipped(service, jobOf({ y }, small({ workgroups: [3] }), AUDITED));
    expect(kernel.warnings[0].message).toMatch(/Line 3 of double.wgsl writes "y" at index 64/);
  });

  test('a group shares its source, and what it supplies to those that declare it', () => {
    const inner = { workgroups: [1] };
    const dispatches = [{ source, overrides: { COUNT: 1 }, dispatches: [inner, { ...inner, source: double() }] }];
    const { program } = planOf(jobOf({ y }, { parameters: { WG: [8] }, dispatches })).engines[0].example;
    expect(program.dispatches.map(({ shader }) => /COUNT: u32 = 1|WG = 8/.exec(program.shaders[shader])[0])).toEqual([
      'COUNT: u32 = 1',
      'WG = 8',
    ]);
  });

  test.each([
    [{ overrides: { CONUT: 1 } }, 'dispatches/0/overrides/CONUT', /no override "CONUT".*COUNT/],
    [{ overrides: { COUNT: 0.5 } }, 'dispatches/0/overrides/COUNT', /does not fit u32/],
    [{ sourceName: 'a.wgsl' }, 'dispatches/0/sourceName', /there is none/],
  ])('refuses %j', (fields, place, message) => {
    expectRefusal(jobOf({ y }, { source, dispatches: [{ workgroups: [1], ...fields }] }), place, message);
  });
});

describe('a prelude', () => {
  const y = { type: 'u32', length: 'N', expect: { expression: '3 * i' } };
  const prelude = ['#define FACTOR 3u', 'fn scaled(i: u32) -> u32 { return FACTOR * i; }'];
  const source = (value: string) => [
    'diagnostic(off, derivative_uniformity);',
    '@group(0) @binding(0) var<storage, read_write> y: array<u32>;',
    `@compute @workgroup_size(FACTOR / 3 * 64) fn main(${ID}) { y[id.x] = ${value}; }`,
  ];
  const job = (changes) =>
    jobOf({ y }, { prelude, source: source('scaled(id.x)'), dispatches: [{ workgroups: [1] }], ...changes });

  test("serves the source, whose directives still come first and whose lines stay the user's", async () => {
    await shipped(service, job({}));
    const errorOf = async (changes) => (await service.run(job(changes))).trials[0].error;
    const inSource = await errorOf({ source: source('missing') });
    expect([inSource.file, inSource.line, inSource.sourceLine]).toEqual([undefined, 3, source('missing')[2]]);
    expect(await errorOf({ prelude: [...prelude, 'const x = missing;'] })).toMatchObject({ file: 'prelude', line: 3 });
  });

  test.each([
    [{ source: source('{{ nothing }}') }, 'source', /^Line 3: /],
    [{ source: ['', '#endif'], sourceName: 'a.wgsl' }, 'source', /^Line 2 of a.wgsl: /],
    [{ prelude: ['', '{{ nothing }}'], preludeName: 'p.wgsl' }, 'prelude', /^Line 2 of p.wgsl: /],
    [{ prelude: '#endif' }, 'prelude', /^Line 1 of prelude: /],
  ])('places the fault in %j', (changes, place, message) => expectRefusal(job(changes), place, message));
});
