import type { Slots } from '../../formula/operators.js';
import type { Scope } from '../../space/scope.js';
import type { Value } from '../../spec/schema.js';
import { onceEach } from '../../util/collections.js';
import type { Edit, EditedText } from '../edited-text.js';
import { SourceFault } from '../preprocess/fault.js';
import { Files } from '../preprocess/files.js';
import { parseExtended, parseLeniently } from '../syntax/parse.js';
import type { AliasDeclaration, Module, ValueDeclaration } from '../syntax/tree.js';
import { initializerFor, literal, MisfitValue, namesType } from './literals.js';
import { mentionsOf } from './mentions.js';
import { SourceSet, type Surroundings } from './source-set.js';

/** WGSL with one config's values baked in. */
export interface Specialised {
  code: EditedText;
  /** The tree of `code`, where that is known without reading it again. */
  module?: Module;
  /** The slots whose values reached the shader. */
  reached: Set<number>;
  /** Those of them that a directive or a macro read. */
  filledIn: ReadonlySet<number>;
  /** What it cost to make, in characters of source. */
  work: number;
}

/** Without directives, all configs share one text, and so one tree. */
const treeOf = onceEach(({ text }: EditedText) => parseLeniently(text));

/** A submitted source, which takes values in whichever way it asks for them. */
export class Template {
  private readonly sources: SourceSet;

  constructor(
    source: string,
    private readonly scope: Scope,
    private readonly pointer: string,
    surroundings: Surroundings = { files: Files.of(), parameters: [] },
  ) {
    this.sources = new SourceSet(source, scope, pointer, surroundings);
  }

  /** Whole numbers from the slots in `floats` are written as floats, like their fellows. */
  specialise(slots: Slots, floats: ReadonlySet<number> = new Set()): Specialised {
    const { text: filled, reached: filledIn, work, isShared } = this.sources.fill(slots, floats);
    const module = isShared ? treeOf(filled) : parseLeniently(filled.text);
    const reached = new Set(filledIn);
    const edits: Edit[] = [];
    let added = '';
    for (const [name, value] of this.scope.valuesOf(slots)) {
      const slot = this.scope.names.get(name) as number;
      const [declared, mentions] = [module.declarations.get(name), mentionsOf(module).get(name)];
      const isTypeChoice = declared?.kind === 'alias' && typeof value === 'string';
      if (declared?.kind === 'const' || declared?.kind === 'override' || isTypeChoice) {
        edits.push(this.setInitializer(declared, value, filled));
        if (mentions) reached.add(slot);
      } else if (!declared && mentions) {
        const [isType, text] = [namesType(value), literal(value, floats.has(slot))];
        const uses = isType ? [...mentions.asType, ...mentions.asValue] : mentions.asValue;
        if (uses.length === 0) continue;
        reached.add(slot);
        // A declaration would hide WGSL's own step() or f16 from the places that mean it, so the value goes in its uses.
        const wouldHide = mentions.isPredeclared || (isType ? text.split('<')[0] === name : mentions.asType.length > 0);
        if (!wouldHide) added += `${isType ? 'alias' : 'const'} ${name} = ${text};\n`;
        else for (const { start, end } of uses) edits.push({ start, end, text: isType ? text : `(${text})` });
      }
    }
    const isOnlyExtended = edits.length === 0 && added !== '';
    // Module-scope order is free in WGSL, and at the end these leave the lines and directives where they were.
    if (added) edits.push({ start: filled.text.length, end: filled.text.length, text: `\n${added}` });
    const code = filled.with(edits);
    return {
      code,
      module: isOnlyExtended ? parseExtended(module, code.text) : code === filled ? module : undefined,
      reached,
      filledIn,
      work: Math.max(code.text.length, work),
    };
  }

  private setInitializer(declaration: ValueDeclaration | AliasDeclaration, value: Value, source: EditedText): Edit {
    const { type, name } = declaration;
    if (declaration.kind === 'alias')
      return { start: declaration.type.start, end: declaration.type.end, text: `${value}` };
    const { initializer } = declaration;
    const { end } = initializer ?? type ?? name;
    const start = initializer?.start ?? end;
    try {
      const text = initializerFor(declaration, value, source.text.slice(start, end));
      return { start, end, text: initializer ? text : ` = ${text}` };
    } catch (error) {
      if (!(error instanceof MisfitValue)) throw error;
      throw new SourceFault(this.pointer, `${name.text} = ${error.message}`, source.placeOf(start), true);
    }
  }
}
