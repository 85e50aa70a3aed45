import { at, range } from '../../../util/collections.js';
import { AXES } from '../../flow/workgroup-use.js';
import { loaded, spell, type Type } from '../../semantics/types.js';
import { type Invocation, vector } from '../detach.js';
import type { Kernel, Namer } from '../kernel.js';
import { braced } from '../text/render.js';
import { Unwritable } from '../transform.js';
import { fuse } from './fuse.js';
import { workgroupVariablesOf } from './workgroup-memory.js';

/** What the invocation's function takes, in this order. */
export const WORKGROUP_INPUTS = ['global_invocation_id', 'workgroup_id', 'local_invocation_id'];

/**
 * The statements of an entry point whose workgroups each do several of the original's, and the declarations that they
 * need. Every branch here is the same for a whole workgroup, as barriers ask.
 */
export function mergedWorkgroup(
  invocation: Invocation,
  size: number[],
  counts: number[],
): { body: string[]; helpers: string[]; isFused: boolean } {
  const { kernel, name, moreArguments } = invocation;
  const sides = vector(size);
  const reset = resetting(kernel, size);
  const start = [`let group = first / ${sides};`, `let groups = extent / ${sides};`];
  const own = vector(AXES.map((letter, axis) => (at(counts, axis) > 1 ? letter : `group.${letter}`)));
  const oneByOne = AXES.reduce(
    (inner, letter, axis) => {
      const end = `min(group.${letter} + ${counts[axis]}, groups.${letter})`;
      return at(counts, axis) > 1
        ? [`for (var ${letter} = group.${letter}; ${letter} < ${end}; ${letter}++) ${braced(inner)}`]
        : inner;
    },
    [`${reset.name}(local_id);`, `${name}(${own} * ${sides} + local_id, ${own}, local_id${moreArguments});`],
  );

  const fused = fuse(invocation, { counts, given: ['id', 'id', 0], mayRestart: false });
  if (!fused) return { body: [...start, ...oneByOne], helpers: [reset.text], isFused: false };
  const ids = (idOf: (letter: string) => string, steps: number[]): string[] =>
    AXES.map((letter, axis) =>
      range(at(counts, axis))
        .map((lane) => idOf(letter) + (lane > 0 ? ` + ${lane * at(steps, axis)}` : ''))
        .join(', '),
    );
  const given = [
    ...ids((letter) => `first.${letter} + local_id.${letter}`, size),
    ...ids((letter) => `group.${letter}`, [1, 1, 1]),
    `local_id${moreArguments}`,
  ];
  const whole = `if (all(group + ${vector(counts)} <= groups)) ${braced([`${fused.name}(\n${given.join(',\n')},\n);`, 'return;'])}`;
  return {
    body: [...start, whole, "// At an edge, the original's workgroups are run one by one.", ...oneByOne],
    helpers: [...fused.texts, reset.text],
    isFused: true,
  };
}

/** A function that zeroes workgroup memory, which each of the original's workgroups may rely on. */
function resetting(kernel: Kernel, [x = 1, y = 1, z = 1]: number[]): { name: string; text: string } {
  const fresh = kernel.namer();
  const [name, id, thread] = [fresh(`${kernel.name}_reset`), fresh('local_id'), fresh('thread')];
  const zeroings = workgroupVariablesOf(kernel, kernel.entryPoint).map((variable) => {
    const type = loaded(kernel.analysis.typeOfDeclared(variable));
    if (type.kind === 'array') return zeroing(variable.name.text, type, fresh, [thread, x * y * z]);
    return `if (${thread} == 0) ${braced([zeroing(variable.name.text, type, fresh)])}`;
  });
  const body = [
    `let ${thread} = (${id}.z * ${y} + ${id}.y) * ${x} + ${id}.x;`,
    'workgroupBarrier();',
    ...zeroings,
    'workgroupBarrier();',
  ];
  return { name, text: `fn ${name}(${id}: vec3u) ${braced(body)}` };
}

/** Goes through arrays and structs, since those with atomics or an override's length have no zero value. */
function zeroing(place: string, type: Type, fresh: Namer, [first, step]: [string, number] = ['0u', 1]): string {
  if (type.kind === 'atomic') return `atomicStore(&${place}, 0);`;
  if (type.kind === 'struct')
    return type.members.map((member) => zeroing(`${place}.${member.name}`, member.type, fresh)).join('\n');
  if (type.kind === 'array') {
    const index = fresh('index');
    const element = zeroing(`${place}[${index}]`, type.element, fresh);
    return `for (var ${index} = ${first}; ${index} < u32(${type.countText ?? type.count}); ${index} += ${step}) ${braced([element])}`;
  }
  if (type.kind === 'unknown' || !spell(type))
    throw new Unwritable('It has workgroup memory of a type that wgtune does not know.');
  return `${place} = ${spell(type)}();`;
}
