import { quote } from '../../util/suggest.js';
import { isWorkgroupVariable } from '../reflect/workgroup-memory.js';
import type { Analysis } from '../semantics/analyse.js';
import {
  attributeOf,
  type Expression,
  type FunctionDeclaration,
  type Node,
  type Parameter,
  type StructMember,
  walk,
  withoutParentheses,
} from '../syntax/tree.js';
import type { ValueFlow } from './value-flow.js';

export const AXES = ['x', 'y', 'z'] as const;
export const GLOBAL_ID = 'global_invocation_id';

const WORKGROUP_CALL = /^(?:\w+Barrier|workgroupUniformLoad)$/;
export const SUBGROUP_CALL = /^(?:subgroup|quad)\w+$/;

/** Three extents. Undefined where one cannot be worked out. */
export function workgroupSizeOf(analysis: Analysis, entryPoint: FunctionDeclaration): number[] | undefined {
  const given = attributeOf(entryPoint, 'workgroup_size')?.arguments ?? [];
  const size = AXES.map((_, axis) => (given[axis] ? analysis.numberOf(given[axis]) : 1));
  const isValid = (extent: number | undefined): extent is number => Number.isInteger(extent) && Number(extent) > 0;
  return given.length > 0 && size.every(isValid) ? size : undefined;
}

export function builtinOf(input: Parameter | StructMember): string | undefined {
  const [word] = attributeOf(input, 'builtin')?.arguments ?? [];
  return word?.kind === 'identifier' ? word.name : undefined;
}

/** An entry point's built-in inputs, each with the parameter that holds it, and its member if that is a struct. */
export function inputsOf({ analysis, entryPoint }: ValueFlow): Input[] {
  return entryPoint.parameters.flatMap((parameter): Input[] => {
    const type = analysis.typeOfDeclared(parameter);
    if (type.kind !== 'struct') return [{ builtin: builtinOf(parameter) ?? '', parameter }];
    return type.members.map(({ name, declaration }) => ({
      builtin: (declaration && builtinOf(declaration)) ?? '',
      parameter,
      member: name,
    }));
  });
}

/** Those whose parameter the entry point names. Generated kernels often declare more than they use. */
export function mentionedInputs(flow: ValueFlow): Input[] {
  const mentioned = new Set<unknown>();
  walk(flow.entryPoint.body, (node) => {
    if (node.kind === 'identifier') mentioned.add(flow.analysis.declarationOf(node));
  });
  return inputsOf(flow).filter(({ parameter }) => mentioned.has(parameter));
}

export interface Input {
  builtin: string;
  parameter: Parameter;
  member?: string;
}

/** How a workgroup's invocations work together, as the end of a sentence that starts with "it". Undefined if they do not. */
export function cooperationIn(flow: ValueFlow): string | undefined {
  let found = subgroupUseIn(flow);
  flow.forEachNode((node) => {
    if (node.kind === 'unparsed') found ??= 'has code that wgtune cannot read';
    if (node.kind !== 'identifier') return;
    const declared = flow.analysis.declarationOf(node);
    if (!declared && WORKGROUP_CALL.test(node.name)) found ??= `calls ${node.name}`;
    if (isWorkgroupVariable(declared)) found ??= `uses the workgroup variable ${quote(node.name)}`;
  });
  return found;
}

/** The same, for those of a subgroup. */
export function subgroupUseIn(flow: ValueFlow): string | undefined {
  let found = mentionedInputs(flow)
    .filter(({ builtin }) => builtin.includes('subgroup'))
    .map(({ builtin }) => `uses ${builtin}`)[0];
  if (attributeOf(flow.entryPoint, 'subgroup_size')) found ??= 'states a subgroup size';
  flow.forEachNode((node) => {
    if (node.kind === 'identifier' && SUBGROUP_CALL.test(node.name) && !flow.analysis.declarationOf(node))
      found ??= `calls ${node.name}`;
  });
  return found;
}

/**
 * The built-ins that can change what the kernel does. Generated kernels often copy them all and use one.
 * Along `flatAxes` the global id is always 0, so whatever it multiplies has no say.
 */
export function builtinsNeeded(flow: ValueFlow, flatAxes: readonly string[] = []): Set<string> {
  const inputs = inputsOf(flow);
  const needed = new Set<string>();
  const inputsAt = (node: Node): Input[] => {
    const [base, member] = node.kind === 'member' ? [node.base, node.member.text] : [node, undefined];
    const declared = base.kind === 'identifier' && flow.analysis.declarationOf(base);
    return inputs.filter((input) => input.parameter === declared && (!member || input.member === member));
  };
  const isZero = (given: Expression): boolean => {
    const node = withoutParentheses(given);
    if (node.kind === 'binary') return node.operator === '*' && (isZero(node.left) || isZero(node.right));
    if (node.kind !== 'member' || !flatAxes.includes(node.member.text)) return false;
    return inputsAt(node.base).some(({ builtin }) => builtin === GLOBAL_ID);
  };
  flow.forEachSource([...flow.conditions, ...flow.actions], (node) => {
    if (node.kind === 'binary' && flatAxes.length > 0 && isZero(node)) return false;
    const found = inputsAt(node);
    for (const { builtin } of found) needed.add(builtin);
    return found.length === 0;
  });
  return needed;
}

/** Whether some branch depends on the invocation's id, as a test for the end of the data does. */
export function hasGuard(flow: ValueFlow): boolean {
  const parameters = new Set<unknown>(flow.entryPoint.parameters);
  return flow.hasSource(
    flow.conditions,
    (node) => node.kind === 'identifier' && parameters.has(flow.analysis.declarationOf(node)),
  );
}
