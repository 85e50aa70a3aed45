import type { Slots } from '../../formula/operators.js';
import type { Expression } from '../../space/expression.js';
import type { Scope } from '../../space/scope.js';
import { below, invalid, mapAll } from '../../spec/invalid.js';
import type { WorkgroupSizeSpec } from '../../spec/job/engine-spec.js';
import { at } from '../../util/collections.js';
import { quote, suggest } from '../../util/suggest.js';
import type { Edit } from '../../wgsl/edited-text.js';
import { entryPoints } from '../../wgsl/reflect/attributes.js';
import { parseLeniently } from '../../wgsl/syntax/parse.js';
import { attributeOf, type FunctionDeclaration } from '../../wgsl/syntax/tree.js';
import type { Specialised } from '../../wgsl/transform/template.js';

/** An engine's `workgroupSize`, for sources that write theirs as plain numbers, which no name can reach. */
export class WorkgroupSizes {
  /** Without an entry point, a size is for them all. */
  private readonly sizes: { entryPoint?: string; extents: Expression[] }[];

  constructor(
    spec: WorkgroupSizeSpec,
    scope: Scope,
    private readonly pointer: string,
  ) {
    const compile = (extents: Extract<WorkgroupSizeSpec, unknown[]>, place: string): Expression[] =>
      mapAll(extents, (extent, axis) => scope.compile(extent, below(place, axis)));
    this.sizes = Array.isArray(spec)
      ? [{ extents: compile(spec, pointer) }]
      : mapAll(Object.entries(spec), ([entryPoint, extents]) => ({
          entryPoint,
          extents: compile(extents, below(pointer, entryPoint)),
        }));
  }

  /** Takes all of a config's sources. The compiler judges the sizes, and its diagnostics point to the attribute. */
  apply(sources: Specialised[], slots: Slots): Specialised[] {
    const declared = sources.map(({ code, module }) => entryPoints(module ?? parseLeniently(code.text)));
    // Broken syntax can hide every entry point, and then the compiler's diagnostic is the useful one.
    if (declared.every(({ length }) => length > 0)) this.checkNames(declared.flat().map(({ name }) => name.text));
    return sources.map((source, index) => this.resize(source, at(declared, index), slots));
  }

  private resize(specialised: Specialised, declared: readonly FunctionDeclaration[], slots: Slots): Specialised {
    const { code, reached } = specialised;
    const edits = this.sizes.flatMap(({ entryPoint, extents }) => {
      const text = extents.map((extent) => extent.number(slots)).join(', ');
      const resized = entryPoint === undefined ? declared : declared.filter(({ name }) => name.text === entryPoint);
      return resized.flatMap((declaration) => replaceSize(declaration, text));
    });
    const reads = this.sizes.flatMap(({ extents }) => extents.flatMap(({ reads }) => [...reads]));
    return { ...specialised, code: code.with(edits), module: undefined, reached: new Set([...reached, ...reads]) };
  }

  private checkNames(names: string[]): void {
    for (const { entryPoint } of this.sizes) {
      if (entryPoint === undefined || names.includes(entryPoint)) continue;
      const message = `There is no entry point ${quote(entryPoint)}. ${suggest(entryPoint, names)}`;
      throw invalid(below(this.pointer, entryPoint), message);
    }
  }
}

function replaceSize(entryPoint: FunctionDeclaration, text: string): Edit[] {
  const attribute = attributeOf(entryPoint, 'workgroup_size');
  const [first] = attribute?.arguments ?? [];
  if (!attribute || !first) return [];
  // Unparsed arguments have the brackets in them.
  const start = first.kind === 'unparsed' ? first.start + '('.length : first.start;
  return start < attribute.end ? [{ start, end: attribute.end - ')'.length, text }] : [];
}
