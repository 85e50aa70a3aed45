import { LIMITS } from '../../spec/limits.js';
import { cached } from '../../util/collections.js';
import { quote, suggest } from '../../util/suggest.js';
import { EditedText } from '../edited-text.js';
import { DirectiveError, MissingValue, SourceFault } from '../preprocess/fault.js';
import { type Files, HOW_TO_ADD_A_FILE, normalPath, type SourceFile } from '../preprocess/files.js';
import { type Token, tokenize } from '../syntax/tokens.js';
import { applyConditions, isCondition } from './conditions.js';
import { moduleLocations, nameAt } from './locations.js';
import { type Outline, outlineOf, tokensOf } from './outline.js';
import { ModuleError, type Path } from './paths.js';

/** What linking needs from a job, under one config. */
export interface Host {
  files: Files;
  /** A file with its `{{ }}` and `#` directives carried out. */
  prepare(file: SourceFile): EditedText;
  pointerOf(file: SourceFile): string;
  /** Judges the condition of an `@if`. */
  holds(condition: readonly Token[]): boolean;
  /** The job's value of a name as WGSL, if it has one. */
  valueOf(name: string): string | undefined;
  hasValue(name: string): boolean;
  /** Throws `DirectiveError` once the source has grown too much. */
  charge(characters: number): void;
}

export interface LoadedModule extends Outline {
  file: SourceFile;
  /** How many folders lie between the file and its package's root, where that is known. */
  depth?: number;
  /** What each name or path that it uses has led to. */
  targets: Map<string, Target | Miss | undefined>;
  /** The same for the paths of modules. */
  modules: Map<string, LoadedModule | undefined>;
}

/** A module's declaration. There is one object for each. */
export interface Global {
  module: LoadedModule;
  name: string;
}

/** A declaration, or the text of one of the job's values. */
export type Target = Global | string;

/** A path leads nowhere. That is a fault only once it is used, so this makes the fault. */
type Miss = () => SourceFault;

/** Bevy's module of the values that the application sets. */
const HOST_VALUES = 'constants';
/** Imports of one name. naga_oil lets a module and an item share one, and a file may repeat an import. */
const MOST_NAMESAKES = 16;

/** Loads modules as their names are used, and finds what those names stand for. */
export class Modules {
  readonly root: LoadedModule;
  readonly all: LoadedModule[] = [];
  private readonly byText = new Map<string, LoadedModule[]>();
  private readonly globals = new Map<LoadedModule, Map<string, Global>>();
  private nesting = 0;

  constructor(
    source: SourceFile,
    private readonly host: Host,
  ) {
    this.root = this.load(source);
  }

  globalOf(module: LoadedModule, name: string): Global {
    return cached(
      cached(this.globals, module, () => new Map<string, Global>()),
      name,
      () => ({ module, name }),
    );
  }

  /** Undefined for a plain name that the module neither declares nor imports, such as WGSL's own. */
  resolve(module: LoadedModule, path: Path): Target | undefined {
    const found = this.lookUp(module, path);
    if (isMiss(found)) throw found();
    return found;
  }

  /** What a name that the module imports stands for, unless that is a module or nothing. */
  imported(module: LoadedModule, name: string): Global | undefined {
    const found = this.lookUp(module, { segments: [name], start: 0, end: 0 });
    return typeof found === 'object' ? found : undefined;
  }

  /** Counts what a reference adds to the output, as a short alias may stand for a long name. */
  charge(module: LoadedModule, path: Path, target: Target): void {
    const { length } = typeof target === 'string' ? target : target.name;
    try {
      this.host.charge(Math.max(0, length - (path.end - path.start)));
    } catch (error) {
      throw error instanceof DirectiveError ? this.fault(module, path, error.message) : error;
    }
  }

  private lookUp(module: LoadedModule, path: Path): Target | Miss | undefined {
    const key = path.segments.join('::');
    if (module.targets.has(key)) return module.targets.get(key);
    const place = module.imports.get(key)?.[0] ?? path;
    const cycle: Miss = () =>
      this.fault(module, place, `The imports of ${quote(key)} lead to each other, and to no declaration.`);
    if (this.nesting > LIMITS.includeDepth) return cycle;
    module.targets.set(key, cycle);
    this.nesting++;
    module.targets.set(key, this.search(module, path));
    this.nesting--;
    return module.targets.get(key);
  }

  private search(module: LoadedModule, path: Path): Target | Miss | undefined {
    const [first = '', ...rest] = path.segments;
    if (rest.length === 0 && module.declarations.has(first)) return this.globalOf(module, first);
    const imports = module.imports.get(first) ?? [];
    if (imports.length > MOST_NAMESAKES)
      throw this.fault(module, path, `${quote(first)} is imported over ${MOST_NAMESAKES} times.`);
    const wholes = imports.map((each) => ({ ...each, segments: [...each.segments, ...rest] }));
    const found = wholes.map((whole) => this.follow(module, whole, rest.length > 0 ? path : whole));
    if (rest.length > 0 && !found.some((each) => !isMiss(each))) found.push(this.follow(module, path, path));
    const [target, other] = new Set(found.filter((each): each is Target => !isMiss(each)));
    if (other !== undefined) {
      const reason = `Two imports are named ${quote(first)}. Give one another name with "as".`;
      throw this.fault(module, imports.at(-1) ?? path, reason);
    }
    return target ?? found[0];
  }

  /** `use` is where the path's last segment is written. */
  private follow(from: LoadedModule, path: Path, use: Path): Target | Miss {
    const [parents, name] = [path.segments.slice(0, -1), path.segments.at(-1) as string];
    const [key, { host }] = [parents.join('::'), this];
    if (!from.modules.has(key)) from.modules.set(key, this.find(parents, from));
    const module = from.modules.get(key);
    if (!module && key === HOST_VALUES) {
      return (
        host.valueOf(name) ?? (() => new MissingValue(host.pointerOf(from.file), name, from.text.placeOf(use.start)))
      );
    }
    if (!module) return () => this.fault(from, path, this.describeMissing(path, from));
    const found = this.lookUp(module, { segments: [name], start: 0, end: 0 });
    return found ?? (() => this.undeclared(module, name, from, use));
  }

  private find(segments: readonly string[], from: LoadedModule): LoadedModule | undefined {
    const [{ files }, source] = [this.host, this.root.file];
    const declared = files.declaring(segments.join('::'));
    if (declared) return this.load(declared);
    const origin = { name: from.file.name, depth: from.depth };
    for (const location of moduleLocations(segments, origin)) {
      const name = nameAt(location, origin);
      if (name === normalPath(source.name ?? '')) return this.root;
      const file = files.named(name);
      if (file) return this.load(file, location.depth);
    }
    return undefined;
  }

  private load(file: SourceFile, depth?: number): LoadedModule {
    const twins = cached(this.byText, file.text, () => []);
    const known = twins.find((twin) => twin.file === file) ?? twins.find((twin) => isSameFile(twin.file, file));
    if (known) return known;
    const module = { ...this.outline(file), file, depth, targets: new Map(), modules: new Map() };
    twins.push(module);
    this.all.push(module);
    return module;
  }

  private outline(file: SourceFile): Outline {
    let text = EditedText.of(file.text, file.name);
    let offset = 0;
    try {
      text = this.host.prepare(file);
      const tokens = tokensOf(text);
      if (tokens.some((_, index) => isCondition(tokens, index))) {
        text = applyConditions(text, tokens, (condition) => {
          offset = condition[0]?.start ?? 0;
          return this.host.holds(condition);
        });
      }
      return outlineOf(text);
    } catch (error) {
      if (!(error instanceof ModuleError || error instanceof DirectiveError)) throw error;
      const place = text.placeOf(error instanceof ModuleError ? error.offset : offset);
      throw new SourceFault(this.host.pointerOf(file), error.message, place);
    }
  }

  private describeMissing({ segments }: Path, { file, depth }: LoadedModule): string {
    const origin = { name: file.name, depth };
    const [first] = moduleLocations(segments.slice(0, -1), origin);
    const written = quote(segments.join('::'));
    if (!first) return `${written} is a module, and not something in one. Name its item, as in ${segments.at(-1)}::f.`;
    const [wanted, { paths }] = [nameAt(first, origin), this.host.files];
    const advice = paths.length > 0 ? suggest(wanted, paths) : HOW_TO_ADD_A_FILE;
    return `${written} needs a file such as ${quote(wanted)}, which is not among the job's "files". ${advice}`;
  }

  /** Broken syntax can hide a declaration, and is then the fault to report. */
  private undeclared(module: LoadedModule, name: string, from: LoadedModule, use: Path): SourceFault {
    const hiding = module.tree.unparsed.find(({ mentions }) => mentions.some((each) => each.name === name));
    if (hiding) return this.fault(module, { start: hiding.offset }, hiding.reason);
    const isSkipped = !module.words.has(name) && tokenize(module.file.text).some(({ text }) => text === name);
    const advice = isSkipped
      ? 'It is in a branch that these values leave out. Set the flag for it.'
      : suggest(name, module.declarations.keys());
    return this.fault(from, use, `${module.file.name ?? 'The source'} declares no ${quote(name)}. ${advice}`);
  }

  private fault({ file, text }: LoadedModule, { start }: { start: number }, reason: string): SourceFault {
    return new SourceFault(this.host.pointerOf(file), reason, text.placeOf(start));
  }
}

function isMiss(found: Target | Miss | undefined): found is Miss {
  return typeof found === 'function';
}

/** Of two files with one text. From a job in lib/, both "a.wesl" and "../lib/a.wesl" name the same file. */
function isSameFile(left: SourceFile, right: SourceFile): boolean {
  const [one = '', other = ''] = [left, right].map(
    ({ name }) => `/${normalPath(name ?? '').replace(/^(?:\.\.\/)+/, '')}`,
  );
  return left.name === undefined || one.endsWith(other) || other.endsWith(one);
}
