import type { Slots } from '../../formula/operators.js';
import type { Scope } from '../../space/scope.js';
import type { Value } from '../../spec/schema.js';
import { onceEach } from '../../util/collections.js';
import type { Edit, EditedText } from '../edited-text.js';
import { Files } from '../preprocess/files.js';
import { type Declaration, type Outline, outline } from '../syntax/outline.js';
import { initializerFor, literal, namesType } from './literals.js';
import { SourceSet, type Surroundings } from './source-set.js';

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

/** Without directives, all configs share one text, and so one outline. */
const outlineOf = onceEach(({ text }: EditedText) => outline(text));

/** A submitted source, which takes values in whichever way it asks for them. */
export class Template {
  private readonly sources: SourceSet;

  constructor(
    source: string,
    private readonly scope: Scope,
    pointer: string,
    surroundings: Surroundings = { files: Files.of(), parameters: [] },
  ) {
    this.sources = new SourceSet(source, scope, pointer, surroundings);
  }

  /** Whole numbers from the slots in `floats` are written as floats, like their fellows. */
  specialise(slots: Slots, floats: ReadonlySet<number> = new Set()): Specialised {
    const { text: filled, reached, work, isShared } = this.sources.fill(slots, floats);
    const module = isShared ? outlineOf(filled) : outline(filled.text);
    const { declarations, uses } = module;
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
      work: Math.max(code.text.length, work),
    };
  }
}

function setInitializer(declaration: Declaration, value: Value, source: string): Edit {
  const { initializer, type, name } = declaration;
  const end = (initializer.at(-1) ?? type.at(-1) ?? name).end;
  const start = initializer[0]?.start ?? end;
  const text = initializerFor(declaration, value, source.slice(start, end));
  return { start, end, text: initializer.length > 0 ? text : ` = ${text}` };
}
