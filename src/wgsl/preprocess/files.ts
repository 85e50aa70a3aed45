import { posix } from 'node:path';
import { type Text, wholeText } from '../../spec/job/engine-spec.js';
import { onceEach } from '../../util/collections.js';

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

/** The files that came with a job. Nothing else can be included. */
export class Files {
  private static readonly NONE = new Files({});
  private static readonly shared = onceEach((given: Record<string, Text>) => new Files(given));
  private readonly byPath: Map<string, SourceFile>;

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

  /** Every file that a source may include under some config. Where a path is worked out, that is all of them. */
  reachableFrom(source: SourceFile): SourceFile[] {
    if (this.byPath.size === 0) return [];
    const reached = new Set([source]);
    for (const file of reached) {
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
