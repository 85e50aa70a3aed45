import type { Slots } from '../../formula/operators.js';
import type { Scope } from '../../space/scope.js';
import { below } from '../../spec/invalid.js';
import type { Value } from '../../spec/schema.js';
import { cached, onceEach, sum } from '../../util/collections.js';
import { EditedText } from '../edited-text.js';
import type { Files, SourceFile } from '../preprocess/files.js';
import { flagsOf } from '../preprocess/macro-table.js';
import type { Environment } from '../preprocess/preprocessor.js';
import { tokenize } from '../syntax/tokens.js';
import { type Assembly, assemble, needsAssembly } from './assembly.js';
import { DirectiveParser, type Node } from './directives.js';
import { Expander } from './expand.js';
import { namesType } from './literals.js';
import { unrollingBase } from './unrolling-limit.js';

/** What a source needs to know beyond its text. */
export interface Surroundings {
  sourceName?: string;
  files: Files;
  /** All the values of each parameter. */
  parameters: readonly { name: string; values: readonly Value[] }[];
}

/** Plain WGSL: a source with its directives carried out and its imports linked. */
export interface Filled {
  text: EditedText;
  /** No value plays a part, so every config gets this same text. */
  isShared: boolean;
  /** The slots that directives and macros read. */
  reached: Set<number>;
  work: number;
}

const originalOf = onceEach(({ text, name }: SourceFile) => EditedText.of(text, name));

/** The names in a file, whichever branch they are in. Defining a name is no use of it. */
const namesIn = onceEach(({ text }: SourceFile): Set<string> => {
  const tokens = tokenize(text);
  const used = tokens.filter((_, index) => !(tokens[index - 2]?.text === '#' && tokens[index - 1]?.text === 'define'));
  return new Set(used.flatMap((token) => (token.kind === 'placeholder' ? token.text.split(/\W+/) : token.text)));
});

/** A source and the files that it can include or import. In each file `{{ }}` is carried out first, and then `#`. */
export class SourceSet {
  private readonly source: SourceFile;
  private readonly parsed = new Map<SourceFile, { nodes: Node[]; reads: Set<number> }>();
  private reachable: SourceFile[] | undefined;
  /** Imports that no value affects are linked once. */
  private shared: Filled | undefined;
  private selectable: Map<string, string[]> | undefined;

  constructor(
    text: string,
    private readonly scope: Scope,
    private readonly pointer: string,
    private readonly surroundings: Surroundings,
  ) {
    this.source = { name: surroundings.sourceName, text };
  }

  fill(slots: Slots, floats: ReadonlySet<number>): Filled {
    if (this.shared) return this.shared;
    const { scope, source } = this;
    this.reachable ??= [source, ...this.surroundings.files.reachableFrom(source)];
    const accepted = scope.isPosted ? undefined : sum(this.reachable.map(({ text }) => text.length));
    const sourceLimit = unrollingBase('sourceCharacters', accepted);
    const reached = new Set<number>();
    let work = 0;
    const fill = onceEach((file: SourceFile): EditedText => {
      const { nodes, reads } = this.parse(file);
      if (nodes.length === 1) return originalOf(file);
      for (const slot of reads) reached.add(slot);
      const expander = new Expander(originalOf(file), [...slots], floats, this.pointerOf(file), sourceLimit, work);
      const text = expander.expand(nodes);
      work = expander.work;
      return text;
    });
    if (!needsAssembly(fill(source)))
      return { text: fill(source), isShared: fill(source) === originalOf(source), reached, work };

    const values = scope.valuesOf(slots);
    const slotOf = (name: string): number => scope.names.get(name) as number;
    const result = assemble(source, { ...this.environment(slots, floats), fill, sourceLimit });
    if (!result.isConditional) {
      const filled = { text: result.code, isShared: work === 0, reached, work: work + result.work };
      if (filled.isShared) this.shared = filled;
      return filled;
    }
    // A name in a branch that this config skips has its effect under another.
    const isMentioned = (name: string): boolean => !!this.reachable?.some((file) => namesIn(file).has(name));
    for (const [name, value] of values) {
      // A type such as f32 stands in most sources, and is no flag there.
      const flags = (this.flagsByParameter.get(name) ?? flagsOf(name, value)).filter((flag) => !namesType(flag));
      const isUsed = result.consulted.has(name) || (!result.declared.has(name) && isMentioned(name));
      if (isUsed || flags.some(isMentioned)) reached.add(slotOf(name));
    }
    return { text: result.code, isShared: false, reached, work: work + result.work };
  }

  /** The branches that these values select, with `{{ }}` directives and the names of macros as they are written. */
  asWritten(slots: Slots): Assembly {
    const sourceLimit = unrollingBase('sourceCharacters');
    return assemble(this.source, {
      ...this.environment(slots, new Set()),
      fill: originalOf,
      sourceLimit,
      keepsNames: true,
    });
  }

  private environment(slots: Slots, floats: ReadonlySet<number>): Omit<Environment, 'fill' | 'sourceLimit'> {
    const values = [...this.scope.valuesOf(slots)];
    const isFloat = (name: string): boolean => floats.has(this.scope.names.get(name) as number);
    return {
      values: new Map(values.map(([name, value]) => [name, { value, isFloat: isFloat(name) }])),
      flags: new Map([
        ...[...this.flagsByParameter.values()].flat().map((flag) => [flag, false] as const),
        ...values.flatMap(([name, value]) => flagsOf(name, value)).map((flag) => [flag, true] as const),
      ]),
      files: this.surroundings.files,
      pointerOf: (file) => this.pointerOf(file),
    };
  }

  private get flagsByParameter(): Map<string, string[]> {
    this.selectable ??= new Map(
      this.surroundings.parameters.map(({ name, values }) => [name, values.flatMap((value) => flagsOf(name, value))]),
    );
    return this.selectable;
  }

  private pointerOf(file: SourceFile): string {
    return file === this.source ? this.pointer : below('/files', file.name ?? '');
  }

  /** Waits until it is needed: a job with many cases has a source for each. */
  private parse(file: SourceFile): { nodes: Node[]; reads: Set<number> } {
    return cached(this.parsed, file, () => {
      const parser = new DirectiveParser(originalOf(file), this.pointerOf(file));
      return { nodes: parser.parse(this.scope), reads: parser.reads };
    });
  }
}
