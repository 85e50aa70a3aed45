import { posix } from 'node:path';
import { type Text, wholeText } from '../../spec/job/engine-spec.js';
import { onceEach } from '../../util/collections.js';
import { declaredPathOf, nameAt, textLocations } from '../imports/locations.js';
import { usesModules } from '../imports/outline.js';

export interface SourceFile {
  /** Undefined for a source without a `sourceName`. */
  name: string | undefined;
  text: string;
}

const INCLUDE = /#([^#\n\r]{0,80}?)\binclude\b[ \t]*(?:"([^"{\n\r]+)"|<([^>{\n\r]+)>)?/g;

/** One spelling for "./a/../b.wgsl" and "b.wgsl", with either kind of slash. */
export function normalPath(path: string): string {
  return posix.normalize(path.replaceAll('\\', '/'));
}

const hasImports = onceEach(({ text }: SourceFile) => /\bimport\b|::/.test(text) && usesModules(text));

/** The files that came with a job. Nothing else can be included. */
export class Files {
  private static readonly NONE = new Files({});
  private static readonly shared = onceEach((given: Record<string, Text>) => new Files(given));
  private readonly byPath: Map<string, SourceFile>;
  private byDeclaredPath: Map<string | undefined, SourceFile> | undefined;
  private byStem: Map<string, SourceFile | undefined> | undefined;

  private constructor(given: Record<string, Text>) {
    this.byPath = new Map(
      Object.entries(given).map(([name, text]) => [normalPath(name), { name, text: wholeText(text) }]),
    );
  }

  /** All of a job's engines and cases share one. */
  static of(given?: Record<string, Text>): Files {
    return given ? Files.shared(given) : Files.NONE;
  }

  get paths(): string[] {
    return [...this.byPath.keys()];
  }

  /** Looks beside the including file, then from the root. */
  resolve(path: string, from: SourceFile): SourceFile | undefined {
    const folder = posix.dirname(normalPath(from.name ?? ''));
    return this.byPath.get(normalPath(`${folder}/${path}`)) ?? this.byPath.get(normalPath(path));
  }

  named(path: string): SourceFile | undefined {
    return this.byPath.get(path);
  }

  /** The file whose `#define_import_path` is this. */
  declaring(path: string): SourceFile | undefined {
    this.byDeclaredPath ??= new Map([...this.byPath.values()].map((file) => [declaredPathOf(file.text), file]));
    return this.byDeclaredPath.get(path);
  }

  /** For `#import name`. Where it is in none of the usual places, the only file of that name will do. */
  imported(name: string, from: SourceFile): SourceFile | undefined {
    const paths = textLocations(name).map((location) => nameAt(location, from));
    const path = paths.find((each) => this.byPath.has(each) && each !== normalPath(from.name ?? ''));
    if (path) return this.byPath.get(path);
    if (!this.byStem) {
      this.byStem = new Map();
      for (const [each, file] of this.byPath) {
        const stem = posix.parse(each).name;
        this.byStem.set(stem, this.byStem.has(stem) ? undefined : file);
      }
    }
    return this.byStem.get(name);
  }

  /** Every file that a source may include under some config. With imports, or a path that is worked out, that is all. */
  reachableFrom(source: SourceFile): SourceFile[] {
    if (this.byPath.size === 0) return [];
    const reached = new Set([source]);
    for (const file of reached) {
      if (hasImports(file)) return [...this.byPath.values()];
      for (const [, between = '', quoted, angled] of file.text.matchAll(INCLUDE)) {
        if (!/^\s*$|\*\//.test(between)) continue;
        const path = quoted ?? angled;
        if (path === undefined) return [...this.byPath.values()];
        const included = this.resolve(path, file);
        if (included) reached.add(included);
      }
    }
    return [...reached].slice(1);
  }
}

export const HOW_TO_ADD_A_FILE = 'Add it there, with its text. For a job file, name its folder with -I.';
