import { EditedText } from '../../wgsl/edited-text.js';
import { type ValueFlow, valueFlow } from '../../wgsl/flow/value-flow.js';
import { entryPoints, wholeArgument } from '../../wgsl/reflect/attributes.js';
import { usedBy } from '../../wgsl/reflect/use-graph.js';
import { analyse } from '../../wgsl/semantics/analyse.js';
import { loaded, SCALARS } from '../../wgsl/semantics/types.js';
import { parseLeniently } from '../../wgsl/syntax/parse.js';
import { tokenize } from '../../wgsl/syntax/tokens.js';
import type { FunctionDeclaration, Module, ValueDeclaration } from '../../wgsl/syntax/tree.js';
import { initializerFor } from '../../wgsl/transform/literals.js';
import type { ObservedKernel } from '../observations.js';

/** A captured kernel's source, read with the values that its pipeline gave to its overrides. */
export class Shader {
  readonly module: Module;
  readonly entryPoint: FunctionDeclaration;
  readonly flow: ValueFlow;
  /** By name, where the application may have given an `@id`. */
  readonly overrides: Record<string, number>;
  private readonly words: Set<string>;

  constructor({ source, entryPoint, constants }: ObservedKernel) {
    const given = overridesIn(parseLeniently(source), constants);
    this.overrides = Object.fromEntries(given.map(({ declaration, value }) => [declaration.name.text, value]));
    this.module = parseLeniently(withInitializers(source, given));
    const found = entryPoints(this.module).find(({ name }) => name.text === entryPoint);
    if (!found) throw new Error(`wgtune cannot read its entry point "${entryPoint}".`);
    this.entryPoint = found;
    this.flow = valueFlow(this.module, found);
    this.words = new Set(tokenize(source).map(({ text }) => text));
  }

  /** The module-scope variables and values that the entry point uses. */
  get used(): ValueDeclaration[] {
    return usedBy(this.module, this.entryPoint)
      .filter((declared) => 'qualifiers' in declared)
      .sort((left, right) => left.start - right.start);
  }

  /** A job's name must not be one of the source's, whose value it would replace. */
  unusedName(wish: string): string {
    return this.words.has(wish) ? this.unusedName(`${wish}_`) : wish;
  }
}

interface GivenOverride {
  declaration: ValueDeclaration;
  value: number;
}

function overridesIn(module: Module, constants: Record<string, number>): GivenOverride[] {
  const values = new Map(Object.entries(constants));
  return [...module.declarations.values()].flatMap((declaration) => {
    if (declaration.kind !== 'override') return [];
    const value = values.get(String(wholeArgument(module, declaration, 'id') ?? declaration.name.text));
    if (value === undefined) return [];
    const type = loaded(analyse(module).typeOfDeclared(declaration));
    // WebGPU drops the fraction of a number that is given for an integer.
    return { declaration, value: type === SCALARS.i32 || type === SCALARS.u32 ? Math.trunc(value) : value };
  });
}

function withInitializers(source: string, overrides: GivenOverride[]): string {
  const edits = overrides.map(({ declaration, value }) => {
    const { end } = declaration.initializer ?? declaration.type ?? declaration.name;
    const start = declaration.initializer?.start ?? end;
    const text = initializerFor(declaration, value, source.slice(start, end));
    return { start, end, text: declaration.initializer ? text : ` = ${text}` };
  });
  return EditedText.of(source).with(edits).text;
}
