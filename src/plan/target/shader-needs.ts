import { isFeature } from '../../spec/job/target-spec.js';
import { usedBy } from '../../wgsl/reflect/use-graph.js';
import { workgroupBytesOf } from '../../wgsl/reflect/workgroup-memory.js';
import { type Analysis, analyse } from '../../wgsl/semantics/analyse.js';
import type { Declared } from '../../wgsl/semantics/scopes.js';
import { loaded, type Type } from '../../wgsl/semantics/types.js';
import { attributeOf, type Call, type FunctionDeclaration, type Module, walk } from '../../wgsl/syntax/tree.js';
import type { FeatureNeed, LimitNeed } from './needs.js';

const SIZE_LIMITS = ['maxComputeWorkgroupSizeX', 'maxComputeWorkgroupSizeY', 'maxComputeWorkgroupSizeZ'] as const;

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
  private readonly used: Declared[];
  private calls: Call[] | undefined;

  constructor(
    module: Module,
    private readonly entryPoint: FunctionDeclaration,
  ) {
    this.analysis = analyse(module);
    this.used = usedBy(module, entryPoint);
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
    const { module } = this.analysis;
    const bytes = workgroupBytesOf(module, this.used);
    // A declaration that could not be read may be such a variable.
    const amount = module.items.some(({ kind }) => kind === 'unparsed') ? undefined : known(bytes);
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
      this.builtinCalls().some((call) => mayPass(call, texture, 'texture') && mayPass(call, sampler, 'sampler'))
    );
  }

  private builtinCalls(): Call[] {
    if (this.calls) return this.calls;
    const calls: Call[] = [];
    for (const declared of this.used)
      walk(declared, (node) => void (node.kind === 'call' && this.analysis.isBuiltin(node.callee) && calls.push(node)));
    this.calls = calls;
    return calls;
  }
}
