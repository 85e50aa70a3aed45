// Random statements. An invocation stores only to its own elements, and every loop is bounded.
import { call, condition, MOST_TRIPS, small, uniform, value } from './expressions.mjs';
import { constant, number } from './scope.mjs';

export const SLOTS = 6;
const LONGEST_LOOP = 8;

export const braced = (lines) => `{\n${lines.join('\n').replace(/^/gm, '  ')}\n}`;
const tested = (scope, test) => (scope.chance(0.7) ? `(${test})` : ` ${test}`);

export function statements(scope, count = scope.between(1, 3)) {
  return Array.from({ length: count }, () => statement(scope));
}

function statement(scope) {
  const nests = scope.cost.statements++ < scope.features.statements && scope.depth < 4;
  const loops = nests && scope.cost.trips + scope.trips * LONGEST_LOOP <= MOST_TRIPS;
  const text = scope.oneOf(
    [3, () => declaration(scope)],
    [5, () => `${change(scope)};`],
    [scope.cell ? scope.features.stores : 0, () => store(scope)],
    [scope.helpers.length > 0 ? 2 : 0, () => `${call(scope) ?? change(scope)};`],
    [scope.jumps.length > 0 ? scope.features.jumps : 0, () => jump(scope)],
    [nests ? 3 : 0, () => branch(scope)],
    [nests ? 0.7 : 0, () => switchOf(scope)],
    [nests ? 0.3 : 0, () => braced(statements(scope.inner()))],
    [loops ? 5 : 0, () => loop(scope)],
    [loops ? 2 : 0, () => taps(scope)],
  );
  return scope.chance(0.1) ? text + scope.pick(' // a { note', ' /* one (\n two */', ';') : text;
}

export function declaration(scope) {
  const [name, given] = [scope.newName(), value(scope)];
  const parts = (...places) => ({
    name,
    read: () => scope.pick(...places),
    write: (inner, to) => number(name, scope.pick(...places)).write(inner, to),
  });
  const target = scope.variable((each) => each.pointer && each.name !== name);
  const [text, variable] = scope.oneOf(
    [3, () => [`let ${name} = ${given};`, constant(name)]],
    [1, () => [`let ${name}: u32 = ${uniform(scope)};`, constant(name, { isUniform: true })]],
    [4, () => [`var ${name}${scope.pick(` = ${given}`, ' = 1u', ': u32')};`, number(name)]],
    [1, () => [`var ${name} = vec2u(${given}, 1);`, parts(`${name}.x`, `${name}[1]`)]],
    [1, () => [`var ${name} = Cell(${given}, vec2u());`, parts(`${name}.count`, `${name}.pair.y`)]],
    [1, () => [`var ${name} = f32(${given} & 7u);`, exactFloat(name)]],
    [scope.features.arrays, () => smallArray(scope, name, given)],
    [target ? 0.5 : 0, () => [`let ${name} = ${target.pointer};`, { ...number(name, `(*${name})`), pointer: name }]],
  );
  scope.declare(variable);
  return text;
}

function exactFloat(name) {
  return { name, read: () => `u32(${name})`, write: (_, to) => `${name} += f32(${to} & 7u) * params.scale` };
}

function smallArray(scope, name, given) {
  const isNested = scope.chance(0.2);
  const element = (inner) => {
    const counter = inner.variable(({ isCounter }) => isCounter);
    const index = counter && inner.chance(0.8) ? `${counter.read(inner)} % 3u` : inner.pick('0', '1u', '3 - 1');
    return `${name}[${index}]${isNested ? `[${inner.pick(0, 1)}]` : ''}`;
  };
  const rest = isNested
    ? ': array<array<u32, 2>, 3>'
    : scope.pick(': array<u32, 3>', ` = array(${given}, 2, ${value(scope, 0)})`, ' = array<u32, 3>()');
  return [
    `var ${name}${rest};`,
    { name, read: element, write: (inner, to) => number(name, element(inner)).write(inner, to) },
  ];
}

function change(scope) {
  const target = scope.variable(({ write }) => write);
  return target ? target.write(scope, value(scope, scope.pick(1, 1, 2))) : `_ = ${value(scope)}`;
}

function store(scope) {
  const { cell, state, features } = scope;
  const given = value(scope);
  return scope.oneOf(
    [3, () => `out[${cell} * ${SLOTS}u + ${scope.between(1, SLOTS - 1)}u] = ${given};`],
    [state ? 4 : 0, () => `${number('', state + scope.pick('.count', '.pair.x')).write(scope, given)};`],
    [features.atomics ? 3 : 0, () => `atomicAdd(&totals[${value(scope, 0)} % 4u], ${given});`],
    [features.atomics ? 1 : 0, () => `_ = ${scope.pick('atomicMax(&totals[4]', 'atomicXor(&totals[5]')}, ${given});`],
    [features.texture ? 3 : 0, () => `textureStore(image, vec2(${cell} % 128u, ${cell} / 128u), vec4u(${given}));`],
  );
}

function leaving(scope) {
  const word = scope.random.pick(scope.jumps);
  return word === 'return' && scope.hasResult ? `return${scope.pick(` ${value(scope)}`, '(params.m)')};` : `${word};`;
}

function jump(scope) {
  const [test, inner] = [tested(scope, condition(scope)), scope.inner()];
  return `if${test} ${braced([...statements(inner, scope.pick(0, 0, 1)), leaving(inner)])}`;
}

function arm(scope) {
  const lines = statements(scope, scope.between(1, 2));
  return braced(scope.jumps.length > 0 && scope.chance(0.1) ? [...lines, leaving(scope)] : lines);
}

function branch(scope) {
  const head = `if${tested(scope, condition(scope))} ${arm(scope.inner())}`;
  return scope.oneOf(
    [4, () => head],
    [2, () => `${head} else ${arm(scope.inner())}`],
    [1, () => `${head} else ${branch(scope)}`],
  );
}

function switchOf(scope) {
  const selector = scope.pick('params.m', `${uniform(scope)} % 4u`, `${value(scope)} % 4u`);
  const clauses = scope.pick(['case 0u:', 'default:'], ['case 1, 2', 'case 3, default']);
  const inner = () => scope.inner({ jumps: [...scope.jumps, 'break'] });
  return `switch${tested(scope, selector)} ${braced(clauses.map((clause) => `${clause} ${arm(inner())}`))}`;
}

function loop(scope) {
  const trips = scope.trips * LONGEST_LOOP;
  scope.cost.trips += trips;
  const returns = scope.jumps.filter((word) => word === 'return');
  const header = scope.inner({ trips, jumps: [...returns, 'break', 'continue', 'continue'] });
  const isCounted = scope.chance(0.7);
  const name = isCounted ? header.newName() : `trip${scope.cost.trips}`;
  // The counter hides any other variable of its name from the header.
  header.variables = header.variables.filter((each) => each.name !== name);
  const varying = () => `${value(header, scope.pick(0, 1))} % ${scope.pick(2, 5)}u`;
  const [start, bound] = [
    scope.oneOf([6, () => '0u'], [1, () => '1u'], [1, varying]),
    scope.oneOf([5, () => small(scope)], [3, () => `${scope.between(0, 7)}u`], [2, varying]),
  ];
  const isSigned = isCounted && scope.chance(0.3);
  const read = () => (isSigned ? `u32(${name})` : name);
  const counter = { name, read, isUniform: true, isCounter: true };
  if (!isCounted) {
    const declared = `var ${name} = ${start};`;
    header.declare(counter);
    return `${declared}\n${openLoop(header, name, bound)}`;
  }
  const [from, to] = isSigned ? [`i32(${start}) - 2`, `i32(${bound}) - 2`] : [start, bound];
  header.declare(counter);
  const body = braced(statements(header.inner()));
  if (scope.chance(0.1)) return `for (var ${name} = ${to}; ${name} > ${from}; ${name}--) ${body}`;
  const update = scope.pick('++', '++', ' += 1', ' += 2', ` = ${name} + 3`);
  return `for (var ${name} = ${from}; ${name} ${scope.pick('<', '<', '<=')} ${to}; ${name}${update}) ${body}`;
}

/** A short loop of a known length, whose counter reaches the place of a load. */
function taps(scope) {
  scope.cost.trips += scope.trips * 4;
  const counter = `tap${scope.cost.trips}`;
  const header = scope
    .pick('K = 0u; K < 3u; K++', 'K = -1; K <= 1; K++', 'K = 2; K < 9; K += 2')
    .replaceAll('K', counter);
  const [body, place] = [scope.inner(), `u32(${counter}) + ${value(scope, 0)}`];
  const target = scope.variable(({ write }) => write);
  const use = (index) => `${target ? target.write(body, `a[(${index}) & 7u]`) : `_ = a[(${index}) & 7u]`};`;
  return `for (var ${header}) ${braced(scope.pick([use(place)], [`let spot = ${place};`, use('spot')]))}`;
}

function openLoop(header, name, bound) {
  const body = header.inner();
  const lines = statements(body);
  // A `continue` may skip the body's declarations, so what follows it cannot use them.
  const after = header.inner({
    jumps: [],
    variables: header.variables.filter((each) => !body.declared.has(each.name)),
  });
  const ending = (last) => `continuing ${braced([`${name}++;`, `${change(after)};`, ...last])}`;
  const exit = `if (${name} >= ${bound}) { break; }`;
  return header.oneOf(
    [2, () => `while${tested(header, `${name} < ${bound}`)} ${braced([`${name}++;`, ...lines])}`],
    [1, () => `loop ${braced([exit, `${name}++;`, ...lines])}`],
    [1, () => `loop ${braced([exit, ...lines, ending([])])}`],
    [1, () => `loop ${braced([...lines, ending([`break if ${name} >= ${small(after)} + ${value(after, 0)} % 2u;`])])}`],
    [1, () => `for (; ${name} < ${bound}; ${change(after)}) ${braced([`${name}++;`, ...lines])}`],
  );
}
