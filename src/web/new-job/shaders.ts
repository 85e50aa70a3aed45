// Shader files that the user has dropped. A browser gives no folders, so a path finds its file by its last part.
import { own } from '../../util/collections.js';
import { posix } from './posix-path.js';

/** File name to text. */
export type Shaders = Record<string, string>;

const SHADER_PATH = /^[^\r\n{};]+\.w[ge]sl$/i;
const INCLUDED_PATH = /^[ \t]*#[ \t]*(?:include|import)[ \t]*["<]([^">\r\n]+)/gm;
const IMPORT = /\b(?:import\s|package::)[^;\n]*/g;

export const isShaderPath = (text: unknown): text is string =>
  typeof text === 'string' && SHADER_PATH.test(text.trim());

export const fileNameOf = (path: string): string => posix.basename(path.trim().replaceAll('\\', '/'));

/** The path under which an import such as `package::lib::math::f` looks for a file. */
function importedPath(statement: string, name: string): string | undefined {
  const words = statement.match(/\w+/g)?.filter((word) => !['import', 'package', 'super'].includes(word)) ?? [];
  const index = words.indexOf(posix.parse(name).name);
  return index < 0 ? undefined : [...words.slice(0, index), name].join('/');
}

/** What the texts include or import, and what those do in turn, by the paths that they ask for. */
export function includedBy(texts: string[], shaders: Shaders): Record<string, string> {
  const files = new Map<string, string>();
  const unread = [...texts];
  for (const text of unread) {
    const paths = [
      ...Array.from(text.matchAll(INCLUDED_PATH), ([, path]) => path as string),
      ...(text.match(IMPORT) ?? [])
        .filter((statement) => !statement.includes('"'))
        .flatMap((statement) => Object.keys(shaders).flatMap((name) => importedPath(statement, name) ?? [])),
    ];
    for (const path of paths) {
      const found = own(shaders, fileNameOf(path));
      if (found === undefined || files.has(path)) continue;
      files.set(path, found);
      unread.push(found);
    }
  }
  return Object.fromEntries(files);
}
