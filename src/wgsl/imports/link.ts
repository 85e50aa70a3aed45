import { posix } from 'node:path';
import type { Edit, EditedText, Piece } from '../edited-text.js';
import type { SourceFile } from '../preprocess/files.js';
import { BUILTINS } from '../semantics/builtin-types.js';
import { attributeOf, type Item, type Span } from '../syntax/tree.js';
import { isPredeclaredType, isPredeclaredWord } from '../syntax/words.js';
import { removal } from './conditions.js';
import { type Global, type Host, type LoadedModule, Modules } from './modules.js';

const LONGEST_PREFIX = 40;

/** Makes one WGSL text of a source and what it uses of other modules. Declarations keep their names where they can. */
export function link(source: SourceFile, host: Host): EditedText {
  return new Linker(source, host).link();
}

function isEntryPoint(item: Item): boolean {
  return item.kind === 'fn' && attributeOf(item, 'compute') !== undefined;
}

class Linker {
  private readonly modules: Modules;
  /** The items of the output with their modules, the source's first. */
  private readonly items = new Map<Item, LoadedModule>();
  private readonly used = new Set<LoadedModule>();
  private readonly globals = new Set<Global>();
  /** Names that some module uses without declaring or importing them. */
  private readonly free = new Set<string>();
  private readonly names = new Map<Global, string>();
  private readonly taken = new Set<string>();
  private readonly counters = new Map<string, number>();
  private words: Set<string> | undefined;

  constructor(
    source: SourceFile,
    private readonly host: Host,
  ) {
    this.modules = new Modules(source, host);
  }

  link(): EditedText {
    const { root } = this.modules;
    this.gather();
    // A name that the source imports as it is means that declaration to the job too.
    const imported = [...root.imports.keys()].map((name) => ({ name, target: root.targets.get(name) }));
    const seen = imported.flatMap(({ name, target }) =>
      typeof target === 'object' && target.name === name ? target : [],
    );
    const own = [...this.globals].filter(({ module }) => module === root);
    for (const global of new Set([...own, ...seen, ...this.globals])) this.name(global);
    return root.text.assembled(this.write());
  }

  private gather(): void {
    const { modules, items } = this;
    const { root } = modules;
    for (const item of root.tree.items) items.set(item, root);
    for (const name of root.declarations.keys()) this.use(modules.globalOf(root, name));
    if (!root.tree.items.some(isEntryPoint)) this.useImportedEntryPoints();
    // The map grows as it is walked.
    for (const [item, module] of items) {
      for (const path of module.namesOf(item).references) {
        const target = modules.resolve(module, path);
        if (target === undefined) this.free.add(path.segments[0] as string);
        else modules.charge(module, path, target);
        if (typeof target === 'object') this.use(target);
      }
    }
  }

  private useImportedEntryPoints(): void {
    const { root } = this.modules;
    for (const name of root.imports.keys()) {
      const global = this.modules.imported(root, name);
      if (global?.module.declarations.get(global.name)?.some(isEntryPoint)) this.use(global);
    }
  }

  private use(global: Global): void {
    const { module, name } = global;
    if (this.globals.has(global)) return;
    this.globals.add(global);
    for (const item of module.declarations.get(name) ?? []) this.items.set(item, module);
    if (this.used.has(module)) return;
    this.used.add(module);
    for (const item of module.tree.items) {
      if (item.kind === 'directive' || item.kind === 'const-assert') this.items.set(item, module);
    }
  }

  private name(global: Global): void {
    const { module, name } = global;
    const isWgslsOwn = BUILTINS.has(name) || isPredeclaredType(name) || isPredeclaredWord(name);
    // The source's declarations, such as a prelude's, are in scope everywhere, and so are the job's values.
    const mayBeShared = !isWgslsOwn && (module === this.modules.root || this.host.hasValue(name));
    const clashes = this.taken.has(name) || (this.free.has(name) && !mayBeShared);
    const stem =
      posix
        .parse(module.file.name ?? 'main')
        .name.replace(/\W/g, '_')
        .replace(/^[\d_]+/, '') || 'module';
    this.names.set(global, clashes ? this.unusedName(`${stem.slice(0, LONGEST_PREFIX)}_${name}`) : name);
    this.taken.add(name);
  }

  private unusedName(wanted: string): string {
    this.words ??= new Set(this.modules.all.flatMap(({ words }) => [...words]));
    let name = wanted;
    while (this.words.has(name)) {
      this.counters.set(wanted, (this.counters.get(wanted) ?? 1) + 1);
      name = `${wanted}_${this.counters.get(wanted)}`;
    }
    this.words.add(name);
    return name;
  }

  /** WGSL wants its directives first. Then comes the source with its comments, and then what it imports. */
  private write(): Piece[] {
    const { root } = this.modules;
    const directives = new Map<string, Piece[]>();
    const imported: Piece[][] = [];
    const rootEdits = [root.removals];
    for (const [item, module] of this.items) {
      if (item.kind === 'directive') {
        directives.set([item.name, ...item.words].join(), copy(module, item, [], '\n'));
        if (module === root) rootEdits.push([removal(root.text.text, item, item)]);
      } else if (module === root) rootEdits.push(this.renames(item, module));
      else imported.push([added('\n', module, item.start), ...copy(module, item, this.renames(item, module), '\n')]);
    }
    const source = copy(root, { start: 0, end: root.text.text.length }, rootEdits.flat(), '');
    return [...directives.values(), source, ...imported].flat();
  }

  private renames(item: Item, module: LoadedModule): Edit[] {
    const { references, locals } = module.namesOf(item);
    const edits: Edit[] = [];
    const hiding = new Set<string>();
    if ('attributes' in item) {
      edits.push({ ...item.name, text: this.names.get(this.modules.globalOf(module, item.name.text)) as string });
    }
    for (const path of references) {
      const target = this.modules.resolve(module, path);
      const text = typeof target === 'object' ? this.names.get(target) : target;
      if (text === undefined || text === path.segments.join('::')) continue;
      edits.push({ start: path.start, end: path.end, text });
      if (locals.has(text)) hiding.add(text);
    }
    // In `let view = bindings::view;` the local gives way, since the job knows the variable by its name.
    for (const name of hiding) {
      const text = this.unusedName(`local_${name}`);
      for (const span of locals.get(name) ?? []) edits.push({ ...span, text });
    }
    return edits;
  }
}

function added(text: string, module: LoadedModule, origin: number): Piece {
  return { text, origin, isCopy: false, from: module.text };
}

function copy(module: LoadedModule, { start, end }: Span, edits: Edit[], trailer: string): Piece[] {
  const from = module.text;
  const pieces: Piece[] = [];
  let origin = start;
  for (const edit of [
    ...edits.toSorted((left, right) => left.start - right.start),
    { start: end, end, text: trailer },
  ]) {
    pieces.push({ text: from.text.slice(origin, edit.start), origin, isCopy: true, from });
    pieces.push(added(edit.text, module, edit.start));
    origin = edit.end;
  }
  return pieces;
}
