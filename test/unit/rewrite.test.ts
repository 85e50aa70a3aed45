import { describe, expect, test } from 'vitest';
import { range } from '../../src/util/collections.js';
import { Random } from '../../src/util/random.js';
import { dispatchFor, Rewriter, Unwritable } from '../../src/wgsl/rewrite/index.js';
import { parseLeniently } from '../../src/wgsl/syntax/parse.js';
import { randomConfig } from '../fuzz/kernels/configs.mjs';
import { randomProgram } from '../fuzz/kernels/program.mjs';

const THREES = new Uint8Array(new Uint32Array(1024).fill(3).buffer);
const USAGE = { grids: [[10]], keepsGrid: false, contentsOf: () => THREES, bytesOf: () => 400 };

const kernel = (body, declarations = '', size = '64') => `${declarations}
@group(0) @binding(0) var<uniform> count: u32;
@group(0) @binding(1) var<storage> input: array<f32>;
@group(0) @binding(2) var<storage, read_write> output: array<f32>;
@group(0) @binding(3) var<storage, read_write> flag: atomic<u32>;

@compute @workgroup_size(${size})
fn main(@builtin(global_invocation_id) id: vec3u) {
  ${body}
}
`;

const LOOP = `// Add up the row.
  var total = 0.0;
  for (var step = 0u; step < count; step++) {
    total += input[id.x * count + step]; /* in order */
  }`;
const ROW_SUM = kernel(`${LOOP}\n  output[id.x] = total;`);

const lines = (count, line) => range(count).map(line).join('\n');
const rewriter = (code, usage = {}) => new Rewriter(code, 'main', { ...USAGE, ...usage });
const obstacles = (code) => Object.fromEntries(rewriter(code).offers.map(({ name, obstacle }) => [name, obstacle]));
const rewritten = (code, config, usage) => rewriter(code, usage).rewrite(config).code;
const heading = (code) => code.split('\n\n')[0].split('\n');

describe('a load is hoisted', () => {
  const levels = (body, declarations) =>
    rewriter(kernel(body, declarations)).offers.find(({ name }) => name === 'hoist').choices?.parameters.hoist;
  const looping = (trip) => `var total = 0.0; var at = id.x;
    for (var step = 0u; step < count * 30; step++) { ${trip} } output[id.x] = total;`;

  test.each([
    'total += input[id.x];',
    'let place = at + 1; total = total * 2 + input[place];',
    'for (var tap = 0u; tap < count; tap++) { total += input[id.x + tap]; }',
  ])('out of a loop around %s', (trip) => {
    expect(levels(looping(trip))).toEqual(['none', 'all']);
  });

  test.each([
    'total += input[step];',
    'total += input[at]; at++;',
    'total += input[at]; advance(&at);',
    'total += output[id.x];',
    'total += input[u32(output[id.x])];',
    'total += input[cursor()];',
    'let first = subgroupBroadcastFirst(id.x); total += input[first];',
    'total += input[leader(id.x)];',
    'if (step > id.x) { total += input[id.x]; }',
    'if (step > id.x) { break; } total += input[id.x];',
    'total += f32(step > id.x && input[id.x] > 0);',
  ])('only where the original makes it, and with the same value, so not out of %s', (trip) => {
    const helpers = `fn advance(at: ptr<function, u32>) { *at += 1; }
      fn leader(id: u32) -> u32 { return subgroupMin(id); }
      fn cursor() -> u32 { return atomicLoad(&flag); }`;
    expect(levels(looping(trip), helpers)).toBeUndefined();
  });

  test.each(['var k = 0u; k < atomicLoad(&flag)', 'var k = cursor(); k < count', 'var k = 0u; subgroupAny(k < id.x)'])(
    'only where a second test of its loop gives the same, so not with %s',
    (header) => {
      const helpers = 'fn cursor() -> u32 { return atomicLoad(&flag); }';
      expect(levels(`for (${header}; k++) { output[id.x] += input[0]; }`, helpers)).toBeUndefined();
    },
  );

  test('above the comments of its loop, and never into a block comment', () => {
    const below = (comments) =>
      rewritten(kernel(`${comments}\n  for (var k = 0u; k < count; k++) { output[k] = input[0]; }`), { hoist: 'all' });
    expect(below('// One,\n  // two.')).toMatch(/\}\n {2}\/\/ One,\n {2}\/\/ two.\n {2}for /);
    expect(below('/* One,\n  // two. */')).toMatch(/two. \*\/\n {2}var hoisted_input/);
  });

  test('behind the test of its loop, which may have no trips', () => {
    expect(rewritten(kernel(looping('total += input[id.x];')), { hoist: 'all' })).toMatch(
      /var step = 0u;\s+if \(step < count \* 30\) \{\s+hoisted_input = input\[id.x\];/,
    );
  });
});

describe('obstacles', () => {
  test.each([
    ['workgroupBarrier();', '', 'calls workgroupBarrier'],
    ['storageBarrier();', '', 'calls storageBarrier'],
    ['total = share(total);', 'fn share(x: f32) -> f32 { return subgroupAdd(x); }', 'calls subgroupAdd'],
    ['tile[id.x] = total;', 'var<workgroup> tile: array<f32, 64>;', 'uses the workgroup variable "tile"'],
    ['while (atomicLoad(&flag) < id.x) {}', '', 'reads an atomic in a loop, and so may wait for another invocation'],
    [
      'loop { if (lock()) { break; } }',
      'fn lock() -> bool { return atomicExchange(&flag, 1) == 0; }',
      'reads an atomic in a loop, and so may wait for another invocation',
    ],
    ['', 'fn min(x: f32) -> f32 { return x; }', 'declares its own "min"'],
  ])('%s %s keeps its threads, but its loops can still change', (statement, declarations, obstacle) => {
    expect(obstacles(kernel(`${LOOP} ${statement} output[id.x] = total;`, declarations))).toMatchObject({
      shape: obstacle,
      merge: obstacle,
      specialise: undefined,
      unroll: undefined,
    });
  });

  test.each([
    ['workgroupBarrier();', undefined],
    ['workgroupBarrier(); for (var k = id.x; k < 256; k += 64) { total += f32(atomicAdd(&flag, 1)); }', undefined],
    ['workgroupBarrier(); total = subgroupAdd(total);', 'calls subgroupAdd'],
    ['storageBarrier(); total = output[id.x ^ 1];', 'reads "output" where another invocation may write it'],
    ['workgroupBarrier(); while (atomicLoad(&flag) == 0) {}', expect.stringContaining('may wait for another')],
  ])('the obstacle to merging the workgroups of a kernel with %s', (statement, obstacle) => {
    expect(obstacles(kernel(`${LOOP} ${statement} output[id.x] = total;`)).mergeWorkgroups).toEqual(obstacle);
  });

  test('a subgroup built-in keeps the threads as they are, if it is used', () => {
    const code = ROW_SUM.replace('id: vec3u', 'id: vec3u, @builtin(subgroup_invocation_id) lane: u32');
    expect(obstacles(code.replace('= total', '= f32(lane)')).merge).toBe('uses subgroup_invocation_id');
    expect(rewritten(code, { specialise: 'all', merge_x: 2 })).not.toMatch(/\blane\b/);
  });

  test.each([
    ['output[id.x] = output[id.x + 1];', ''],
    ['output[id.x] = at(id.x) + at(0);', 'fn at(i: u32) -> f32 { return output[i]; }'],
  ])('%s reads what another invocation writes', (body, declarations) => {
    expect(obstacles(kernel(body, declarations)).merge).toBe('reads "output" where another invocation may write it');
  });

  test.each([
    ['let i = id.x; output[i] = output[id.x] * 2;', ''],
    ['_ = &output; output[id.x] = 1;', ''],
    ['output[id.x] = at(id.x) + 1;', 'fn at(i: u32) -> f32 { return output[i]; }'],
    ['output[id.x] = head(&input) + input[id.x];', 'fn head(p: ptr<storage, array<f32>>) -> f32 { return (*p)[0]; }'],
    [`${LOOP} for (var k = 0; k < 4; k++) { atomicAdd(&flag, u32(total)); }`, ''],
  ])('%s does not', (body, declarations) => {
    expect(obstacles(kernel(body, declarations)).merge).toBeUndefined();
  });

  test.each([
    ['has code that wgtune cannot read', kernel('output[id.x] = = 1;')],
    ['is not declared', ROW_SUM.replace('fn main', 'fn other')],
    ['declares its own "vec2"', `const vec2 = 1;${ROW_SUM}`],
    ['is over 200000 characters long', ROW_SUM + ' '.repeat(200_000)],
  ])('nothing is done to a kernel that %s', (obstacle, code) => {
    expect(new Set(Object.values(obstacles(code)))).toEqual(new Set([obstacle]));
    expect(rewriter(code).rewrite({ merge_x: 2, unroll: 2 })).toBeUndefined();
  });

  test('a loop with a subgroup call is unrolled only if all invocations make the same trips', () => {
    const upTo = (bound) => kernel(`for (var k = 0u; k < ${bound}; k++) { output[id.x] += subgroupAdd(input[k]); }`);
    expect(obstacles(upTo('id.x')).unroll).toContain('subgroup call');
    expect(obstacles(upTo('20')).unroll).toBeUndefined();
  });

  test('a texture that is held in a let, or passed on, is still seen to change', () => {
    const image = 'alias Image = texture_storage_1d<r32uint, read_write>; @group(1) @binding(0) var image: Image;';
    const shifting = 'let held = image; textureStore(held, id.x, textureLoad(held, id.x + 1));';
    expect(obstacles(kernel(shifting, image)).merge).toContain('reads "image"');
    const draining = (name) =>
      `for (var k = 0u; k < textureLoad(${name}, 0).x; k++) { textureStore(${name}, 0, vec4u()); }`;
    expect(obstacles(kernel(`let held = image; ${draining('held')}`, image)).unroll).toContain('no innermost');
    const helper = `${image} fn drain(given: Image) { ${draining('given')} }`;
    expect(obstacles(kernel('drain(image);', helper)).unroll).toContain('no innermost');
  });

  test.each([
    ['i32(ceil(5.5f))', false],
    ['i32(degrees(radians(7f)))', true],
    ['i32(REST * 50) + 1', true],
  ])('a loop up to %s keeps its test: %s', (bound, keeps) => {
    const code = kernel(`for (var k = 0; k < ${bound}; k++) { output[id.x] += 1; }`, 'const REST = 6f % 0.1f;');
    expect(rewritten(code, { unroll: 8 }).includes(`k < ${bound}`)).toBe(keeps);
  });

  test('private variables stay as they are where the name of their address space is taken', () => {
    const code = kernel(
      'bump(); output[id.x] = seed;',
      'const function = 1; var<private> seed: f32; fn bump() { seed += 1; }',
    );
    expect(obstacles(code).merge).toBe('declares its own "function"');
  });

  test('no lane is repeated at an edge where a helper updates a texture that it is given', () => {
    const offersEdges = (value) => {
      const declarations = `alias Image = texture_storage_1d<r32float, read_write>;
        @group(1) @binding(0) var image: Image;
        fn update(into: Image, x: u32, total: f32) { textureStore(into, x, ${value}); }`;
      const code = kernel(`${LOOP} ${value ? 'update(image, id.x, total);' : 'output[id.x] = total;'}`, declarations);
      return 'edges' in rewriter(code).offers.find(({ name }) => name === 'merge').choices.parameters;
    };
    expect([offersEdges(''), offersEdges('textureLoad(into, x) + total')]).toEqual([true, false]);
  });
});

describe('the heading and the grid', () => {
  test('say what was done, and what to dispatch', () => {
    const { code, grid } = rewriter(ROW_SUM).rewrite({ specialise: 'all', unroll: 2, size_x: 32, merge_x: 8 });
    expect(heading(code)).toEqual([
      '// wgtune rewrote main: specialised on its sizes, behind a test; loops unrolled by 2; workgroups of 32; 8 invocations in each thread.',
      '// In place of (x, y, z) workgroups, dispatch (ceil(x / 4), y, z).',
      '// For another grid than the tuned one, also set original_workgroups_x to x.',
    ]);
    expect(dispatchFor(grid, [9])).toEqual({ workgroups: [3], overrides: { original_workgroups_x: 9 } });
  });

  test.each([{ keepsGrid: true }, { grids: [[]] }])('stay as they were with %j', (usage) => {
    const { code, grid } = rewriter(ROW_SUM, usage).rewrite({ merge_x: 2 });
    expect([heading(code)[1], grid]).toEqual(['// Dispatch it as before.', undefined]);
    expect(() => rewriter(ROW_SUM, usage).rewrite({ size_x: 32 })).toThrow(Unwritable);
  });

  test('say where workgroups could not be kept together', () => {
    const noteOf = (first) =>
      rewriter(kernel(`${first} workgroupBarrier(); output[id.x] = 1;`)).rewrite({ groups_x: 2 }).notes;
    expect(noteOf('')).toEqual(['2 workgroups merged into each']);
    expect(noteOf('for (var k = 0u; k < count; k++) { if (input[id.x / 64 + k] > 0) { return; } }')).toEqual([
      '2 workgroups run one after another in each',
    ]);
  });

  test('name workgroup memory beyond the default limit, which a drop-in never needs', () => {
    const body = 'tile[id.x % 64] = input[id.x]; workgroupBarrier(); output[id.x] = tile[0];';
    const code = kernel(body, 'var<workgroup> tile: array<f32, 1024>;');
    expect(heading(rewritten(code, { groups_x: 8 }))[0]).toContain('maxComputeWorkgroupStorageSize of 32768');
    expect(heading(rewritten(code, { groups_x: 4 }, { keepsGrid: true }))[0]).toMatch(/merged into each\.$/);
    expect(() => rewritten(code, { groups_x: 8 }, { keepsGrid: true })).toThrow('32768 bytes of workgroup memory');
  });

  test('name an override that gave the workgroup size', () => {
    const code = kernel('output[id.x] = 1;', 'override WIDTH = 16;', 'WIDTH * 2');
    expect(heading(rewritten(code, { merge_x: 2 }))).toContain('// It needs WIDTH * 2 to stay 32.');
  });

  test('the values that change nothing give no new source', () => {
    const { offers } = rewriter(ROW_SUM);
    const unchanged = Object.assign({}, ...offers.map(({ choices }) => choices?.unchanged));
    expect(rewriter(ROW_SUM).rewrite(unchanged)).toBeUndefined();
  });
});

describe('the text', () => {
  test('keeps names and comments, with one loop for all lanes', () => {
    expect(rewritten(ROW_SUM, { merge_x: 2 })).toContain(`fn main_merged(id_x0: u32, id_x1: u32, id_y: u32, id_z: u32) {
  // Add up the row.
  var total_x0 = 0.0;
  var total_x1 = 0.0;
  // All lanes loop together.
  for (var step = 0u; step < count; step++) {
    total_x0 += input[id_x0 * count + step];
    total_x1 += input[id_x1 * count + step];
    /* in order */
  }
  output[id_x0] = total_x0;
  output[id_x1] = total_x1;
}`);
  });

  test("keeps the comments among an entry point's parameters", () => {
    const code = ROW_SUM.replace('id: vec3u', '/* the row */ id: vec3u, // one for each sum\n');
    expect(rewritten(code, { merge_x: 2 })).toMatch(/\/\* the row \*\/\s+\/\/ one for each sum\s+id: vec3u\s+\)/);
  });

  test("declares nothing in a loop's update", () => {
    const helper = 'fn put(at: u32) -> u32 { output[at] += 1; return at; }';
    const code = kernel('var k = 0u; for (; k < 3u; put(id.x)) { k++; }', helper);
    expect(rewritten(code, { merge_x: 2 })).toContain('for (; k < 3u; put_merged(id_x0, id_x1))');
  });

  test('leaves other declarations as they were written', () => {
    const other = 'fn  odd( x : f32 )\n{\n      return ;   // as it is\n}';
    expect(rewritten(ROW_SUM + other, { merge_x: 2, unroll: 2 })).toContain(other);
  });

  test('keeps CRLF, and drops a byte order mark', () => {
    const config = { specialise: 'all', unroll: 2, merge_x: 4, edges: true };
    const withCrlf = (text) => text.replaceAll('\n', '\r\n');
    expect(rewritten(`\uFEFF${withCrlf(ROW_SUM)}`, config)).toBe(withCrlf(rewritten(ROW_SUM, config)));
  });

  test('keeps a @diagnostic around the code that needs it', () => {
    const filter = '@diagnostic(off, subgroup_uniformity)';
    const code = kernel(`${LOOP} ${filter} for (var k = 0; k < 2; k++) { total += subgroupAdd(total); }`);
    expect(rewritten(code, { unroll: 2 })).toContain(`${filter} for`);
  });

  test('makes no reserved word of a uniform', () => {
    const declarations = 'struct Row { major: u32 } @group(1) @binding(0) var<uniform> row: Row;';
    const code = rewritten(kernel('output[id.x * row.major] = 1;', declarations), { specialise: 'all' });
    expect(code).toContain('let tuned_row_major = 3u;');
  });

  test('has a variable for each element of an array of arrays', () => {
    const code = kernel('var tile: array<array<f32, 2>, 2>; output[id.x] = tile[1][0];');
    expect(rewritten(code, { registers: true })).toContain('output[id.x] = tile_1_0;');
  });

  test.each(range(3))('is the same in any order of configs (seed %i)', (seed) => {
    const random = new Random(seed);
    const { code } = randomProgram(random);
    const shared = rewriter(code);
    const configs = range(6).map(() => randomConfig(random, shared.offers));
    const alone = new Map(configs.map((config) => [config, rewriter(code).rewrite(config)]));
    for (const config of random.shuffled([...configs, ...configs]))
      expect(shared.rewrite(config)).toEqual(alone.get(config));
  });
});

describe('very large kernels', () => {
  test('are specialised on no more values than one test can hold', () => {
    const declarations = '@group(1) @binding(0) var<storage> offsets: array<u32>;';
    const body = lines(700, (index) => `output[id.x + offsets[${index}]] = 1;`);
    expect(rewritten(kernel(body, declarations), { specialise: 'all' }).match(/== 3u/g)).toHaveLength(64);
  });

  test('are refused where a chain of calls is too deep to follow', () => {
    const chain = lines(5000, (index) => `fn g${index}() { g${index + 1}(); }`);
    expect(obstacles(kernel('g0();', `${chain} fn g5000() {}`)).merge).toBe('nests too deeply');
  });

  test('are not merged where their variables take too long to settle', () => {
    const variables = lines(401, (index) => `var v${index} = 0u;`);
    const shifts = lines(400, (index) => `v${index} = v${index + 1};`);
    const code = kernel(`${variables} while (v0 < count) { ${shifts} v400 = id.x; }`);
    expect(() => rewritten(code, { merge_x: 8 })).toThrow('It is too large to merge this many threads.');
  });
});

test.each([
  [
    { hoist: 'all' },
    'for (var k = 0u; k < count * 30; k++) { n += u32(vec2(input[id.x] < 1, f32(k) > 2).x); }',
    '(hoisted_input) <',
  ],
  [{ unroll: 2 }, 'for (var k = 0u; (k) < count >> 1u; k++) { n += u32(input[k]); }', 'k < (count >> 1u)'],
  [{ specialise: 'all' }, 'if arrayLength(&input) < id.x >> 1u { return; }', '(tuned_input_length) <'],
])('%j does not turn a comparison into a template', (config, body, kept) => {
  const code = rewritten(kernel(`var n = 0u; ${body} output[id.x] = f32(n);`), config);
  expect([parseLeniently(code).unparsed, code]).toEqual([[], expect.stringContaining(kept)]);
});
