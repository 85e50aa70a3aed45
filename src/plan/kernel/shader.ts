import { invalid } from '../../spec/invalid.js';
import type { Value } from '../../spec/schema.js';
import type { Edit, EditedText, Place } from '../../wgsl/edited-text.js';
import { analyse } from '../../wgsl/semantics/analyse.js';
import { parseLeniently } from '../../wgsl/syntax/parse.js';
import { attributeOf, type Module, type ValueDeclaration } from '../../wgsl/syntax/tree.js';
import { initializerFor, MisfitValue } from '../../wgsl/transform/literals.js';
import { placeAsWritten } from './prelude.js';
import type { ShaderSource } from './sources.js';

/** One of a dispatch's `overrides`, worked out. */
export interface OverrideValue {
  declaration: ValueDeclaration;
  value: Exclude<Value, string>;
  pointer: string;
}

/** One source, with one config's values in it. */
export class Shader {
  constructor(
    readonly source: ShaderSource,
    readonly code: EditedText,
    private parsed?: Module,
    /** Set where a dispatch's `overrides` are baked in too: their values, and the shader without them. */
    readonly overridden?: { base: Shader; overrides: OverrideValue[]; values: Record<string, OverrideValue['value']> },
  ) {}

  get module(): Module {
    this.parsed ??= parseLeniently(this.code.text);
    return this.parsed;
  }

  /** In the text that the user wrote. */
  placeOf(offset: number): Place {
    return placeAsWritten(this.source, this.code.placeOf(offset));
  }

  get overrides(): ValueDeclaration[] {
    return [...this.module.declarations.values()].filter((each): each is ValueDeclaration => each.kind === 'override');
  }

  /** By its name, or else by its `@id`, as WebGPU's `constants` has it. */
  findOverride(key: string): ValueDeclaration | undefined {
    const declared = this.module.declarations.get(key);
    if (declared || !/^\d+$/.test(key)) return declared?.kind === 'override' ? declared : undefined;
    return this.overrides.find((each) => {
      const [id] = attributeOf(each, 'id')?.arguments ?? [];
      return id && analyse(this.module).numberOf(id) === Number(key);
    });
  }

  /** They are baked in, as a config's values are, so that needs and the audit see the sizes that they give. */
  with(overrides: OverrideValue[]): Shader {
    const values = Object.fromEntries(overrides.map(({ declaration, value }) => [declaration.name.text, value]));
    const code = this.code.with(overrides.map((override) => this.setInitializer(override)));
    return new Shader(this.source, code, undefined, { base: this, overrides, values });
  }

  private setInitializer({ declaration, value, pointer }: OverrideValue): Edit {
    const { initializer, type, name } = declaration;
    const { end } = initializer ?? type ?? name;
    const start = initializer?.start ?? end;
    try {
      const text = initializerFor(declaration, value, this.code.text.slice(start, end));
      return { start, end, text: initializer ? text : ` = ${text}` };
    } catch (error) {
      throw error instanceof MisfitValue ? invalid(pointer, error.message) : error;
    }
  }
}
