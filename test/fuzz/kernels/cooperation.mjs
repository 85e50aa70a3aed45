// Random ways in which a workgroup's invocations work together. Barriers fence each read and write, so none races.
import { condition, small, value } from './expressions.mjs';
import { constant, number } from './scope.mjs';
import { braced, statements } from './statements.mjs';

const BARRIER = 'workgroupBarrier();';

/** For workgroups of `count` invocations. */
export function workgroupDeclarations(count) {
  return `struct Tally { total: atomic<u32>, marks: array<vec2u, 2> }
var<workgroup> tile: array<u32, ${count}>;
var<workgroup> panel: array<u32, ${count}>;
var<workgroup> tally: Tally;
var<workgroup> leader: u32;
fn peek(at: u32) -> u32 { return panel[at % ${count}u]; }
fn peekTwo(at: u32) -> u32 { var both = 0u; for (var k = 0u; k < 2u; k++) { both += peek(at + k); } return both; }
fn put(at: u32, given: u32) { panel[at] += given; }
fn rotate(at: u32, given: u32) -> u32 {
  tile[at] ^= given;
  ${BARRIER}
  let taken = tile[(at + 1u) % ${count}u];
  ${BARRIER}
  return taken;
}`;
}

/** `input` names a built-in value. Only where `isUniform` may the workgroup's id decide whether a barrier is reached. */
export function cooperation(scope, ids) {
  const lines = [`var passed = ${scope.pick('cell', '1u', `${ids.input('gid')}.y`)};`];
  scope.declare(number('passed'));
  if (ids.isUniform && scope.chance(0.25)) lines.push(`if (${ofGroup(scope, ids)} > ${small(scope)}) { return; }`);
  return [...lines, ...steps(scope, ids, 2)];
}

function ofGroup(scope, { input, isUniform }) {
  return isUniform ? `${input('wid')}.${scope.pick(...'xxyz')}` : small(scope);
}

function steps(scope, ids, depth) {
  return Array.from({ length: scope.between(1, depth + 1) }, () => step(scope, ids, depth)).flat();
}

function step(scope, ids, depth) {
  const { input, count } = ids;
  const lane = input('lane');
  // Most are the same in some of the workgroups that may be merged.
  const given = () =>
    scope.pick(lane, `a[(${input('gid')}.${scope.pick(...'xy')} + ${lane}) % 8u]`, ofGroup(scope, ids), value(scope));
  const other = () => `(${lane} + ${scope.pick('1u', small(scope), 'passed')}) % ${count}u`;
  const exchange = (write, read) => [write, BARRIER, `passed = passed * 3u + ${read};`, BARRIER];
  const maybe = (write) => scope.pick(write, write, `if (${condition(scope, 0)}) { ${write} }`);
  const nested = () => braced(steps(scope.inner({ trips: scope.trips * 3 }), ids, depth - 1));
  return scope.oneOf(
    [4, () => exchange(maybe(`tile[${lane}] ${scope.pick('=', '+=')} ${given()};`), `tile[${other()}]`)],
    [2, () => exchange(maybe(`panel[${lane}] = ${given()};`), `${scope.pick('peek', 'peekTwo')}(${other()})`)],
    [1, () => exchange(maybe(`put(${lane}, ${given()});`), `panel[${other()}]`)],
    [1, () => exchange(maybe(`atomicAdd(&tally.total, ${given()});`), 'atomicLoad(&tally.total)')],
    [1, () => [...tallying(scope, lane, given()), BARRIER]],
    [1, () => exchange(`if (${lane} == 0u) { tally.marks[1].y += ${given()}; }`, 'tally.marks[1].y')],
    [
      1,
      () =>
        exchange(`if (${lane} == 0u) { leader += ${given()}; }`, scope.pick('leader', 'workgroupUniformLoad(&leader)')),
    ],
    [2, () => rotation(scope, `rotate(${lane}, ${given()})`)],
    [1, () => statements(scope, 1)],
    [
      2 * depth,
      () => [
        `for (var round = 0u; round < ${scope.pick(small(scope), ofGroup(scope, ids))} % 4u; round++) ${nested()}`,
      ],
    ],
    [depth, () => [`if (${ofGroup(scope, ids)} % 3u != 1u) ${nested()}`]],
  );
}

/** As a histogram ends: a counted loop that reads a workgroup's atomics. */
function tallying(scope, lane, given) {
  const loop = `for (var bin = ${lane}; bin < ${scope.pick('3u', small(scope))}; bin += 2u)`;
  return [`atomicAdd(&tally.total, ${given});`, BARRIER, `${loop} { passed += atomicLoad(&tally.total) ^ bin; }`];
}

function rotation(scope, call) {
  const name = `rotated${scope.declared.size}`;
  const rest = scope.pick('', ' / 3u + params.n', ' + passed', ' + peek(0u)');
  scope.declare(constant(name));
  return [`let ${name} = ${call}${rest};`, `passed ^= ${name};`, ...(rest.includes('peek') ? [BARRIER] : [])];
}
