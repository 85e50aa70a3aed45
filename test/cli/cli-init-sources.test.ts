import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { Project } from '../support/project.js';
import { sharedService } from '../support/service.js';

const service = sharedService();
const projectWith = (files) => Project.with(files, { WGTUNE_URL: service.url });

const OUTPUT = '@group(0) @binding(0) var<storage, read_write> y: array<f32>;';
const main = (body, size = '64') =>
  `@compute @workgroup_size(${size})\nfn main(@builtin(global_invocation_id) id: vec3u) { ${body} }`;

/** Writes the starter job, runs two of its configs, and gives the job as it was written. */
async function initAndTune(project, shader, ...options) {
  expect(await project.run('init', shader, '--out', './job.yaml', ...options)).toMatchObject({ code: 0, stderr: '' });
  const text = await project.read('job.yaml');
  const job = parse(text);
  await project.write('job.yaml', `${text}timing: {strategy: fixed-average, iterations: 1}`);
  const smaller = Object.keys(job.problem).flatMap((name) =>
    job.problem[name] >= 512 ? ['--set', `${name}=256`] : [],
  );
  const folders = options.flatMap((option, index) => (option === '-I' ? [option, options[index + 1]] : []));
  const run = await project.run(
    'tune',
    './job.yaml',
    '--json',
    '--max-trials',
    '2',
    '--out',
    './tuned.wgsl',
    ...smaller,
    ...folders,
  );
  expect(run.code, run.stdout + run.stderr).toBe(0);
  expect(JSON.parse(run.stdout).progress).toMatchObject({ done: 2, failed: 0 });
  return job;
}

const FLAGGED = `#ifdef FMT_A
#define BLOCK_SIZE 1
#define SRC_TYPE u32
fn load(i: u32) -> f32 { return f32(src[i / BLOCK_SIZE]); }
#endif
#ifdef FMT_B
#define SRC_TYPE f32
const TILE = 4;
fn load(i: u32) -> f32 { return src[i]; }
#endif
fn op(v: f32) -> f32 {
#if defined(NEGATE)
  return -v;
#elif defined(DOUBLE)
  return 2 * v;
#endif
}
@group(0) @binding(1) var<storage, read> src: array<SRC_TYPE>;
${OUTPUT}
${main('y[id.x] = op(load(id.x));', 'WG_SIZE')}`;

test('init names the flags to choose from, and writes no job without them', async () => {
  const project = await projectWith({ 'k.wgsl': FLAGGED });
  const { code, stderr } = await project.run('init', './k.wgsl');
  expect(code).toBe(2);
  expect(stderr).toMatch(/Choose from: FMT_A, FMT_B.*Choose from: NEGATE, DOUBLE.*add: -D FMT_A -D NEGATE/s);
  await expect(project.read('k.yaml')).rejects.toThrow();
  expect((await project.run('init', './k.wgsl', '-D', 'FMT_A', '-DFMT_B', '-DDOUBLE')).stderr).toMatch(
    /load is declared twice/,
  );
  expect((await project.run('init', './k.wgsl', '-D', '1=2')).stderr).toMatch(/must be NAME or NAME=VALUE/);
});

test("with flags, the job tunes nothing of a format's or of a dead branch, and makes up no default", async () => {
  const job = await initAndTune(await projectWith({ 'k.wgsl': FLAGGED }), './k.wgsl', '-D', 'FMT_A', '-D', 'DOUBLE');
  expect(job.problem).toEqual({ N: 2 ** 20, FMT_A: true, DOUBLE: true });
  expect(Object.keys(job.buffers)).toEqual(['src', 'y']);
  expect(Object.keys(job.engines[0].parameters)).toEqual(['WG_SIZE']);
  expect(job.engines[0].default).toBeUndefined();
});

test('a value from -D is the default, and the live branch gives the others', async () => {
  const source = `#ifdef WIDE\n#define WG 256\n#else\n#define WG 32\n#endif\n${OUTPUT}\n${main('y[id.x] = f32(GAIN * TILE);', 'WG')}`;
  const project = await projectWith({ 'k.wgsl': source });
  const { stdout } = await project.run('init', './k.wgsl', '-D', 'TILE=8u', '-D', 'GAIN=3', '-D', 'TYPO');
  expect(stdout).toMatch(/-D TYPO: The shader has no such name.*flags are off.*WIDE/s);
  const job = parse(await project.read('k.yaml'));
  expect(job.problem).toEqual({ N: 2 ** 20, GAIN: 3 });
  expect(job.engines[0].default).toEqual({ WG: 32, TILE: 8 });
});

test("tensors' sizes and strides agree, and a grid that is folded into two axes is taken as one", async () => {
  const source = `struct P { ne: u32, ne0: u32, ne1: u32, ne2: u32, stride_src0: u32, stride_src1: u32 }
    @group(0) @binding(1) var<uniform> p: P; ${OUTPUT}
    @compute @workgroup_size(WG) fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
      let i = id.x + groups.x * WG * id.y;
      if (i < p.ne) { y[i % p.ne0 * p.stride_src0 + i / p.ne0 * p.stride_src1] = f32(i); }
    }`;
  const job = await initAndTune(await projectWith({ 'k.wgsl': source }), './k.wgsl');
  expect(job.buffers.p.value).toEqual({
    ne: 'COLS * ROWS',
    ne0: 'COLS',
    ne1: 'ROWS',
    ne2: 1,
    stride_src0: 1,
    stride_src1: 'COLS',
  });
  expect(job.engines[0].dispatches).toEqual([{ workgroups: ['ceil(COLS * ROWS / WG)'] }]);
});

test.each([
  ['texture_1d<f32>', 'textureLoad(t, id.x % 16u, 0)', [256]],
  ['texture_2d<f32>', 'textureLoad(t, vec2u(id.x % 16u, 0u), 0)', [256, 256]],
  ['texture_2d_array<f32>', 'textureLoad(t, vec2u(id.x % 16u, 0u), 1, 0)', [256, 256, 4]],
  ['texture_3d<f32>', 'textureLoad(t, vec3u(id.x % 16u), 0)', [32, 32, 32]],
])('a %s that a flat kernel looks things up in is small', async (type, load, size) => {
  const project = await projectWith({
    'k.wgsl': `${OUTPUT} @group(0) @binding(1) var t: ${type}; ${main(`y[id.x] = ${load}.x;`)}`,
  });
  expect((await initAndTune(project, './k.wgsl')).buffers.t.texture.size).toEqual(size);
});

test('the shader in a script goes into the job, with the constants and the text that it is made of', async () => {
  const script = `// It isn't \`this\` one: @compute
    const SIZE = 32;
    const header = '${OUTPUT}\\n';
    export const code = /* wgsl */ \`\${header}${main(`y[id.x] = \${SIZE * 2} * 0 + 1;`, `\${SIZE}`)}\`;`;
  const job = await initAndTune(await projectWith({ 'k.ts': script }), './k.ts');
  expect(job.engines[0]).toMatchObject({ source: expect.stringContaining('{{SIZE * 2}}'), default: { SIZE: 32 } });
});

test.each([
  ['a call', `const a = \`${OUTPUT} ${main(`\${body(1)}`)}\`;`],
  ['an imported part', `import { header } from './h.js'; const a = \`\${header} ${main('y[0] = 1;')}\`;`],
  ['a sum of strings', `const a = header + \`${main('y[0] = 1;')}\`;`],
  ['two shaders', `const a = \`${main('')}\`, b = \`${main('')}\`;`],
  ['no shader', 'const a = 1;'],
])('for a script with %s, init advises a capture', async (_, script) => {
  const project = await projectWith({ 'k.js': script });
  expect(await project.run('init', './k.js')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('wgtune capture'),
  });
});

const ITEM = 'struct Item { v: u32 }\nconst WG = 64u;';
const USER = `@group(0) @binding(0) var<storage, read_write> y: array<Item>;\n${main('y[id.x].v = 1u;', 'WG')}`;

test.each([
  ['#import common', { 'src/k/shared/common.wgsl': ITEM }, []],
  ['import package::lib::common::{Item, WG};', { 'src/lib/common.wgsl': ITEM }, []],
  [
    'import gfx::a::{Item, WG};',
    { 'deps/gfx/a.wesl': 'import package::b::{Item, WG};', 'deps/gfx/b.wesl': ITEM },
    ['-I', './deps'],
  ],
  [
    '#import gfx::common::{\n  Item, WG\n}',
    { 'deps/any/name.wgsl': `#define_import_path gfx::common\n${ITEM}` },
    ['-I', './deps'],
  ],
])('init and tune follow %j', async (line, files, options) => {
  const project = await projectWith({ 'src/k/k.wesl': `${line}\n${USER}`, ...files });
  const job = await initAndTune(project, './src/k/k.wesl', ...options);
  expect(job.engines[0].default).toEqual({ WG: 64 });
  expect(await project.read('tuned.wgsl')).toContain('struct Item');
  expect(await project.read('tuned.wgsl')).not.toContain('import');
});

test.each([
  ['import package::absent::Item;', /Line 1 of k.wgsl: .*absent.wesl/],
  ['', /Line 2 of k.wgsl: Item is not declared/],
])('init writes no job for a shader that starts with %j and lacks a file', async (line, message) => {
  const project = await projectWith({ 'k.wgsl': `${line}\n${USER}` });
  expect(await project.run('init', './k.wgsl')).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});

test('a number from -D keeps its type', async () => {
  const project = await projectWith({ 'k.wgsl': `${OUTPUT} ${main('let gain = GAIN; y[id.x] = f32(gain * id.x);')}` });
  expect((await initAndTune(project, './k.wgsl', '-D', 'GAIN=3u')).problem.GAIN).toBe(3);
  expect(await project.read('tuned.wgsl')).toContain('let gain = 3u;');
});

test('depth and cube textures, comparison samplers and immediates get a job that runs', async () => {
  const source = `${OUTPUT} var<immediate> gain: f32;
    @group(0) @binding(1) var depth: texture_depth_2d; @group(0) @binding(2) var sky: texture_cube<f32>;
    @group(0) @binding(3) var plain: sampler; @group(0) @binding(4) var nearer: sampler_comparison;
    ${main('y[id.x] = gain * textureSampleCompareLevel(depth, nearer, vec2f(), 0.5) + textureSampleLevel(sky, plain, vec3f(1), 0).x;')}`;
  const job = await initAndTune(await projectWith({ 'k.wgsl': source }), './k.wgsl');
  expect(job.buffers.sky.texture.size).toEqual([256, 256, 6]);
});

test.each([
  ['writes nothing', `${OUTPUT}\n${main('\n#ifdef ON\ny[id.x] = 1;\n#endif\n')}`],
  ['has an #error', `#ifndef ON\n#error Choose\n#endif\n${OUTPUT} ${main('y[id.x] = 1;')}`],
  ['lacks a member', `struct S { a: f32, @if(ON) b: f32 } ${OUTPUT} ${main('y[id.x] = S().b;')}`],
  ['lacks an import', `@if(ON) import package::a::B; ${OUTPUT} ${main('y[id.x] = B;')}`],
])('where a shader %s without a flag, init asks for that flag', async (_, source) => {
  const project = await projectWith({ 'k.wgsl': source, 'a.wesl': 'const B = 1;' });
  expect(await project.run('init', './k.wgsl')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('add: -D ON'),
  });
});
