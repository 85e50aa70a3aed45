import { isFeature } from '../../spec/job/target-spec.js';
import { sum } from '../../util/collections.js';
import { type Analysis, analyse } from '../../wgsl/semantics/analyse.js';
import type { Declared } from '../../wgsl/semantics/scopes.js';
import { loaded, type Type } from '../../wgsl/semantics/types.js';
import { attributeOf, type Call, type FunctionDeclaration, type Module, walk } from '../../wgsl/syntax/tree.js';
import type { FeatureNeed, LimitNeed } from './needs.js';

const SIZE_LIMITS = ['maxComputeWorkgroupSizeX', 'maxComputeWorkgroupSizeY', 'maxComputeWorkgroupSizeZ'] as const;
/** WebGPU counts each workgroup variable in whole blocks of this many bytes. */
const WORKGROUP_BLOCK = 16;

/** An extension that no device feature stands for is left to the compiler. */
export function* extensionNeeds({ items }: Module): Generator<FeatureNeed> {
  for (const item of items) {
    for (const word of item.kind === 'directive' && item.name === 'enable' ? item.words : []) {
      const feature = word === 'f16' ? 'shader-f16' : word.replaceAll('_', '-');
      if (isFeature(feature)) yield { feature, what: `"enable ${word}"` };
    }
  }
}

/** An entry point, with all that it statically uses. */
export class EntryPointUses {
  private readonly analysis: Analysis;
  private readonly used: Set<Declared>;
  private readonly builtinCalls: Call[] = [];

  constructor(
    module: Module,
    private readonly entryPoint: FunctionDeclaration,
  ) {
    this.analysis = analyse(module);
    this.used = new Set([entryPoint]);
    for (const declared of this.used) {
      walk(declared, (node) => {
        if (node.kind === 'call' && this.analysis.isBuiltin(node.callee)) this.builtinCalls.push(node);
        const named = node.kind === 'identifier' && this.analysis.declarationOf(node);
        if (named && this.analysis.isAtModuleScope(named)) this.used.add(named);
      });
    }
  }

  *workgroupNeeds(): Generator<LimitNeed> {
    const given = attributeOf(this.entryPoint, 'workgroup_size')?.arguments ?? [];
    const sizes = given.map((size) => this.analysis.numberOf(size) ?? Number.NaN);
    const known = (amount: number): number | undefined => (Number.isNaN(amount) ? undefined : amount);
    for (const [axis, limit] of SIZE_LIMITS.entries())
      yield { limit, what: `The workgroup size in ${'xyz'[axis]}`, amount: known(sizes[axis] ?? 1) };
    const invocations = known(sizes.reduce((product, size) => product * size, 1));
    yield {
      limit: 'maxComputeInvocationsPerWorkgroup',
      what: 'The number of invocations in a workgroup',
      amount: invocations,
    };
    const variables = [...this.used].filter((each) => each.kind === 'var' && each.qualifiers[0] === 'workgroup');
    const bytes = variables.map((variable) => this.extentOf(loaded(this.analysis.typeOfDeclared(variable))).size);
    const amount = known(sum(bytes.map((size) => roundUp(size, WORKGROUP_BLOCK))));
    yield { limit: 'maxComputeWorkgroupStorageSize', what: 'Workgroup memory in bytes', amount };
  }

  /** Errs towards true: a function's parameter may be any texture or sampler, and unread code may hold any call. */
  samples(texture: string, sampler: string): boolean {
    const mayPass = ({ arguments: given }: Call, variable: string, kind: Type['kind']): boolean =>
      given.some((argument) => {
        if (loaded(this.analysis.typeOf(argument)).kind !== kind) return false;
        const named = argument.kind === 'identifier' ? this.analysis.declarationOf(argument) : undefined;
        return named?.kind !== 'var' || named.name.text === variable;
      });
    return (
      this.analysis.module.unparsed.length > 0 ||
      this.builtinCalls.some((call) => mayPass(call, texture, 'texture') && mayPass(call, sampler, 'sampler'))
    );
  }

  private readonly extents = new Map<Type, { size: number; align: number }>();

  /** NaN where the type is not known. */
  private extentOf(type: Type): { size: number; align: number } {
    const known = this.extents.get(type);
    if (known) return known;
    const vector = (element: Type, count: number) => {
      const { size } = this.extentOf(element);
      return { size: count * size, align: (count === 2 ? 2 : 4) * size };
    };
    const array = ({ size, align }: { size: number; align: number }, count: unknown) => ({
      size: Number(count) * roundUp(size, align),
      align,
    });
    let extent = { size: Number.NaN, align: Number.NaN };
    if (type.kind === 'scalar') extent = type.name === 'f16' ? { size: 2, align: 2 } : { size: 4, align: 4 };
    else if (type.kind === 'atomic') extent = this.extentOf(type.element);
    else if (type.kind === 'vector') extent = vector(type.element, type.size);
    else if (type.kind === 'matrix') extent = array(vector(type.element, type.rows), type.columns);
    else if (type.kind === 'array') extent = array(this.extentOf(type.element), type.count);
    else if (type.kind === 'struct') {
      let [end, align] = [0, 1];
      for (const { type: member, declaration } of type.members) {
        const stated = (name: 'size' | 'align'): number => {
          const argument = declaration && attributeOf(declaration, name)?.arguments[0];
          return argument ? (this.analysis.numberOf(argument) ?? Number.NaN) : this.extentOf(member)[name];
        };
        end = roundUp(end, stated('align')) + stated('size');
        align = Math.max(align, stated('align'));
      }
      extent = { size: roundUp(end, align), align };
    }
    this.extents.set(type, extent);
    return extent;
  }
}

function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}
