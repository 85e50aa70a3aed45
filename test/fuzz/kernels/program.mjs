import { cooperation, workgroupDeclarations } from './cooperation.mjs';
import { condition, value } from './expressions.mjs';
import { constant, number, Scope } from './scope.mjs';
import { braced, declaration, SLOTS, statements } from './statements.mjs';

/** What every kernel may use. inputs.mjs fills them. */
export const BINDINGS = `struct Inner { window: vec2u, taps: u32 }
struct Params { n: u32, m: u32, shift: i32, scale: f32, size: vec3u, pitch: vec2u, table: array<vec4u, 2>, inner: Inner }
struct List { head: u32, items: array<vec4u> }
struct Cell { count: u32, pair: vec2u }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> a: array<u32>;
@group(0) @binding(2) var<storage, read> b: List;
@group(0) @binding(3) var<storage, read_write> out: array<u32>;
@group(0) @binding(4) var<storage, read_write> state: array<Cell>;
@group(0) @binding(5) var<storage, read_write> totals: array<atomic<u32>, 8>;
@group(0) @binding(6) var<storage, read_write> stream: array<u32>;
@group(0) @binding(7) var image: texture_storage_2d<r32uint, write>;
`;

const SIZES = [
  [[1], [3], [7], [32], [48], [64], [100]],
  [[8, 8], [4, 4], [3, 5], [16, 2], [1, 9], [12]],
  [[4, 4, 4], [2, 3, 5], [8, 1, 2], [4, 4], [1]],
];
const BUILTINS = {
  gid: 'global_invocation_id',
  lid: 'local_invocation_id',
  wid: 'workgroup_id',
  groups: 'num_workgroups',
  lane: 'local_invocation_index',
};
const PARAMETERS = {
  value: ['given: u32', constant('given')],
  uniform: ['bound: u32', constant('bound', { isUniform: true })],
  flag: ['flag: bool', { name: 'flag', read: () => 'u32(flag)' }],
  id: ['id: vec3<u32>', { name: 'id', read: (scope) => `id.${scope.pick(...'xy')}` }],
  cell: ['cell: u32', constant('cell')],
  local: ['place: ptr<function, u32>', { ...number('place', '(*place)'), pointer: 'place' }],
  input: ['list: ptr<storage, array<u32>>', { name: 'list', read: () => '(*list)[arrayLength(list) - 1]' }],
  state: ['own: ptr<storage, u32, read_write>', { ...number('own', '(*own)'), pointer: undefined }],
};

/** A kernel named `main` that has no race, ends, and stays in bounds for all that inputs.mjs gives it. */
export function randomProgram(random) {
  const top = new Scope(random, {}, []);
  const shares = { atomics: 0.15, texture: 0.1, inPlace: 0.25, privates: 0.25, barriers: 0.2, gridStride: 0.1 };
  const features = Object.assign(top.features, {
    ...Object.fromEntries(Object.entries(shares).map(([name, share]) => [name, top.chance(share)])),
    statements: top.between(4, 10),
    stores: top.pick(0, 1, 3),
    jumps: top.pick(0, 2, 4),
    arrays: top.pick(0, 0, 6),
  });
  const axes = top.pick(1, 2, 2, 3);
  const size = random.pick(SIZES[axes - 1]);
  const parts = [BINDINGS, `const TAPS = ${top.between(1, 6)}u;`, `override STEPS: u32 = ${top.between(1, 6)};`];
  if (features.privates) {
    parts.push(`var<private> seed${top.pick(': u32', ' = 7u')};`, 'var<private> trail: array<u32, 2>;');
    top.declare({ ...number('seed'), pointer: undefined });
    top.declare({ ...number('trail', 'trail[1]'), pointer: undefined });
  }
  const functions = Array.from({ length: top.pick(0, 1, 2, 3) }, (_, index) => helper(top, `helper${index}`));
  functions.push(entryPoint(top, 'main', size));
  if (top.chance(0.2)) functions.push(entryPoint(top, 'other', size));
  const text = [...parts, ...random.shuffled(functions)].join('\n');
  const code = top.oneOf(
    [8, () => text],
    [1, () => text.replaceAll('\n', '\r\n')],
    [1, () => text.replace(/\/\/.*/g, '').replace(/\s*([{};])\s*/g, '$1')],
  );
  return { code, size, axes };
}

function functionScope(top, changes) {
  return top.inner({ cost: { trips: 0, statements: 0 }, jumps: ['return'], ...changes });
}

/** A value that depends on the variables in sight. */
function digest(scope) {
  const reads = scope.variables.filter(({ write }, index) => write || index >= scope.variables.length - 3);
  return ['params.m', ...reads.map((each, index) => `${each.read(scope)} * ${2 * index + 3}u`)].join(' + ');
}

function helper(top, name) {
  const kinds = Object.keys(PARAMETERS).filter((kind) => kind !== 'state' || top.features.inPlace);
  const takes = top.random.shuffled(kinds).slice(0, top.between(0, 3));
  const hasResult = top.chance(0.7);
  const [id, cell] = ['id', 'cell'].map((kind) => (takes.includes(kind) ? kind : undefined));
  const scope = functionScope(top, { hasResult, id, cell, features: { ...top.features, statements: 3 } });
  for (const kind of takes) scope.declare(PARAMETERS[kind][1]);
  const lines = [declaration(scope), ...statements(scope), ...(hasResult ? [`return ${digest(scope)};`] : [])];
  top.helpers.push({ name, takes, hasResult, cost: scope.cost });
  const parameters = takes.map((kind) => PARAMETERS[kind][0]).join(', ');
  return `// About ${name}.\nfn ${name}(${parameters})${hasResult ? ' -> u32' : ''} ${braced(lines)}`;
}

function entryPoint(top, name, size) {
  const { features } = top;
  const scope = functionScope(top, { cell: 'cell', jumps: features.barriers ? [] : ['return'] });
  const isInStruct = scope.chance(0.2);
  const input = (short) => (isInStruct ? `ids.${short}` : short);
  const inputs = scope.random
    .shuffled(Object.entries(BUILTINS))
    .map(([short, builtin]) => `@builtin(${builtin}) ${short}: ${short === 'lane' ? 'u32' : 'vec3u'}`)
    .join(', ');
  const [x, y = 1, z = 1] = size;
  const sides = `vec3u(${x}, ${y}, ${z})`;
  const lines = [];
  scope.id = input('gid');
  if (scope.chance(0.2)) {
    lines.push(`let id = ${input('wid')} * ${sides} + ${input('lid')};`);
    scope.id = 'id';
  }
  const { id } = scope;
  lines.push(`let cell = (${id}.z * params.pitch.y + ${id}.y) * params.pitch.x + ${id}.x;`);
  const seen = [
    `${input('lane')}`,
    ...['lid', 'wid', 'groups'].map((each) => `${input(each)}.${scope.pick(...'xyz')}`),
  ];
  for (const text of [scope.pick(...seen), 'cell', `${id}.y`, `${id}.x`]) scope.declare(constant(text));
  if (scope.chance(0.25)) {
    lines.push('let copy = params;', 'let inner = &params.inner;', 'let window = copy.inner.window;');
    scope.copies = ['copy.n', '(*inner).taps', 'window.x', 'copy.table[0][1]'];
  }
  if (features.inPlace) {
    scope.state = scope.pick('state[cell]', '(*mine)');
    lines.push('let mine = &state[cell];');
    scope.declare(constant(`${scope.state}.pair.x`));
  }

  const work = (inner) => [
    declaration(inner),
    ...statements(inner, inner.between(1, 3)),
    ...(features.barriers ? cooperation(inner, { input, count: x * y * z, isUniform: !isInStruct }) : []),
    ...(features.gridStride ? gridStride(inner, `${input('groups')} * ${sides}`) : []),
    ...statements(inner, inner.between(0, 2)),
    `out[cell * ${SLOTS}u] = ${digest(inner)};`,
  ];
  const body = braced([...lines, ...(features.barriers ? work(scope) : guarded(scope, work))]);
  const isOverridden = scope.chance(0.15);
  return [
    isOverridden ? `override ${name}_width = ${x};` : '',
    features.barriers && name === 'main' ? workgroupDeclarations(x * y * z) : '',
    isInStruct ? `struct Ids_${name} { ${inputs} }` : '',
    `@compute @workgroup_size(${isOverridden ? [`${name}_width`, ...size.slice(1)] : size})`,
    `fn ${name}(${isInStruct ? `ids: Ids_${name}` : inputs}) ${body}`,
  ].join('\n');
}

function guarded(scope, work) {
  const { id } = scope;
  const outside = [...'xyz'].map((axis) => `${id}.${axis} >= params.size.${axis}`);
  const inside = `${id}.x < params.size.x && ${id}.y < params.size.y`;
  return scope.oneOf(
    [3, () => work(scope)],
    [2, () => [`if (${outside.join(' || ')}) { return; }`, ...work(scope)]],
    [1, () => [...outside.map((test) => `if ${test} {\n  return; // No work.\n}`), ...work(scope)]],
    [1, () => [`if (any(${id} >= params.size)) { return; }`, ...work(scope)]],
    [1, () => ['if (cell >= arrayLength(&stream)) { return; }', ...work(scope)]],
    [1, () => [`if (${condition(scope)}) { return; }`, ...work(scope)]],
    [2, () => [`if (${inside}) ${braced(work(scope.inner()))}`]],
    [1, () => [`if (${inside}) ${braced(work(scope.inner()))} else { out[cell * ${SLOTS}u] = 1u; }`]],
    [1, () => [`if all(${id}.xy < params.size.xy) { if ${id}.z < params.size.z ${braced(work(scope.inner()))} }`]],
  );
}

function gridStride(scope, extent) {
  const { id } = scope;
  const header = `var at = (${id}.z * grid.y + ${id}.y) * grid.x + ${id}.x; at < arrayLength(&stream); at += grid.x * grid.y * grid.z`;
  const change = `stream[at] ${scope.pick('=', '+=')} at + ${value(scope, 0)};`;
  return [`let grid = ${extent};`, `for (${header}) ${braced([change])}`];
}
