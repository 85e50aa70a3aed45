import { GLOBAL_ID, mentionedInputs, workgroupSizeOf } from '../flow/workgroup-use.js';
import type { Kernel } from './kernel.js';
import { asPlainFunction } from './text/copy-functions.js';
import { inserting, opening, replacing } from './text/render.js';

/** The original's entry point as a plain function, which does any one invocation from its ids. */
export interface Invocation {
  kernel: Kernel;
  name: string;
  /** What a call gives after the ids, with its comma. */
  moreArguments: string;
}

/** By built-in value. */
type Names = Partial<Record<string, string>>;

const WORKGROUP_COUNT = 'num_workgroups';
const PARAMETER_NAMES: Names = {
  [GLOBAL_ID]: 'global_id',
  workgroup_id: 'group_id',
  local_invocation_id: 'local_id',
  [WORKGROUP_COUNT]: 'workgroups',
};

export function vector(components: readonly (number | string)[]): string {
  return `vec3u(${components.join(', ')})`;
}

export function sizeOf(kernel: Kernel): number[] {
  return workgroupSizeOf(kernel.analysis, kernel.entryPoint) as number[];
}

/** Whether an invocation's function can be given this built-in value. */
export function isDerivable(builtin: string): boolean {
  return Object.hasOwn(PARAMETER_NAMES, builtin) || builtin === 'local_invocation_index';
}

/**
 * Makes a plain function of the entry point, and leaves in its place one that only calls it. The function takes the
 * built-in values in `ids`, and works out the others as the original would have seen them.
 */
export function detach(kernel: Kernel, ids: readonly string[]): Invocation {
  const { entryPoint, analysis } = kernel;
  const inputs = mentionedInputs(kernel.flow);
  const needsCount = inputs.some(({ builtin }) => builtin === WORKGROUP_COUNT);
  const taken = needsCount ? [...ids, WORKGROUP_COUNT] : ids;
  const fresh = kernel.namer();
  const ownName = (wanted: string): string | undefined =>
    inputs.find(({ builtin, member }) => builtin === wanted && !member)?.parameter.name.text;
  const names = Object.fromEntries(taken.map((each) => [each, ownName(each) ?? fresh(PARAMETER_NAMES[each] ?? each)]));
  const lets = entryPoint.parameters.flatMap((parameter) => {
    const own = inputs.filter((input) => input.parameter === parameter);
    if (own.length === 0 || Object.values(names).includes(parameter.name.text)) return [];
    const values = own.map(({ builtin }) => names[builtin] ?? derive(builtin, names, sizeOf(kernel))).join(', ');
    return `let ${parameter.name.text} = ${own[0]?.member ? `${analysis.textOf(parameter.type)}(${values})` : values};`;
  });
  const name = fresh(`${kernel.name}_invocation`);
  const standIn = `fn ${kernel.name}() { ${name}(${taken.map(() => 'vec3u()').join(', ')}); }`;
  const edits = [
    ...asPlainFunction(
      kernel,
      Object.values(names).map((each) => `${each}: vec3u`),
    ),
    replacing(entryPoint.name, name),
    opening(entryPoint.body, lets),
    inserting(entryPoint.end, `\n\n${standIn}`),
  ];
  return { kernel: kernel.with(edits), name, moreArguments: needsCount ? `, extent / ${vector(sizeOf(kernel))}` : '' };
}

function derive(builtin: string, { [GLOBAL_ID]: id, local_invocation_id: localId }: Names, size: number[]): string {
  const [x = 1, y = 1, z = 1] = size;
  if (builtin === 'workgroup_id') return `${id} / ${vector(size)}`;
  if (builtin === 'local_invocation_id') return `${id} % ${vector(size)}`;
  const local = (letter: string, side: number): string =>
    localId ? `${localId}.${letter}` : `${id}.${letter} % ${side}u`;
  const terms = [local('x', x), y > 1 && `${local('y', y)} * ${x}u`, z > 1 && `${local('z', z)} * ${x * y}u`];
  return terms.filter(Boolean).join(' + ');
}
