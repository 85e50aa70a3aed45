import type { Value } from '../job/schema.js';
import type { Slots } from '../space/operators.js';
import type { Scope } from '../space/scope.js';
import { DirectiveParser, type Node } from './directives.js';
import { type Edit, EditedText } from './edited-text.js';
import { Expander } from './expand.js';
import { initializerFor, literal, namesType } from './literals.js';
import { type Declaration, type Outline, outline } from './outline.js';
import { unrollingBase } from './unrolling-limit.js';

/** WGSL with one config's values baked in. */
export interface Specialised {
  code: EditedText;
  /** The outline of `code`, where that is known without reading it again. */
  module?: Outline;
  /** The slots whose values reached the shader. */
  reached: Set<number>;
  /** What it cost to make, in characters of source. */
  work: number;
}

/** A submitted source, which takes values in whichever way it asks for them. */
export class Template {
  private readonly original: EditedText;
  private parsed: { nodes: Node[]; reads: Set<number>; sharedOutline?: Outline } | undefined;

  constructor(
    source: string,
    private readonly scope: Scope,
    private readonly pointer: string,
  ) {
    this.original = EditedText.of(source);
  }

  /** Whole numbers from the slots in `floats` are written as floats, like their fellows. */
  specialise(slots: Slots, floats: ReadonlySet<number> = new Set()): Specialised {
    const { nodes, reads, sharedOutline } = this.parse();
    const limit = unrollingBase('sourceCharacters', this.scope.isPosted ? undefined : this.original.text.length);
    const expander = new Expander(this.original, [...slots], floats, this.pointer, limit);
    const filled = sharedOutline ? this.original : expander.expand(nodes);
    const module = sharedOutline ?? outline(filled.text);
    const { declarations, uses } = module;
    const reached = new Set(reads);
    const mentioned = new Set(uses.map(({ name }) => name));
    // A call is to a built-in such as step(), whatever the job's names are.
    const usedAsValue = new Set(uses.filter(({ how }) => how !== 'called').map(({ name }) => name));
    const edits: Edit[] = [];
    let added = '';
    for (const [name, value] of this.scope.valuesOf(slots)) {
      const slot = this.scope.names.get(name) as number;
      const declared = declarations.get(name);
      const isTypeChoice = declared?.kind === 'alias' && typeof value === 'string';
      if (declared?.kind === 'const' || declared?.kind === 'override' || isTypeChoice) {
        edits.push(setInitializer(declared, value, filled.text));
        if (mentioned.has(name)) reached.add(slot);
      } else if (!declared && (namesType(value) ? mentioned : usedAsValue).has(name)) {
        added += `${namesType(value) ? 'alias' : 'const'} ${name} = ${literal(value, floats.has(slot))};\n`;
        reached.add(slot);
      }
    }
    // Module-scope order is free in WGSL, and at the end these leave the lines and directives where they were.
    if (added) edits.push({ start: filled.text.length, end: filled.text.length, text: `\n${added}` });
    const code = filled.with(edits);
    return {
      code,
      module: code === filled ? module : undefined,
      reached,
      work: Math.max(code.text.length, expander.work),
    };
  }

  /** Waits until it is needed: a job with many cases has a template for each. */
  private parse(): NonNullable<Template['parsed']> {
    if (!this.parsed) {
      const parser = new DirectiveParser(this.original, this.pointer);
      const nodes = parser.parse(this.scope);
      // Without directives, all configs share one outline.
      this.parsed = {
        nodes,
        reads: parser.reads,
        sharedOutline: nodes.length === 1 ? outline(this.original.text) : undefined,
      };
    }
    return this.parsed;
  }
}

function setInitializer(declaration: Declaration, value: Value, source: string): Edit {
  const { initializer, type, name } = declaration;
  const end = (initializer.at(-1) ?? type.at(-1) ?? name).end;
  const start = initializer[0]?.start ?? end;
  const text = initializerFor(declaration, value, source.slice(start, end));
  return { start, end, text: initializer.length > 0 ? text : ` = ${text}` };
}
