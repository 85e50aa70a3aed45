import { posix } from 'node:path';
import { range } from '../../util/collections.js';

// Where an import's file may be, best first. The linker looks these up in a job's files, and the command line on disk.

export interface Location {
  path: string;
  /** The path starts from the importing file's folder, and not from the root. */
  isBeside: boolean;
  /** How many folders lie between the file and its package's root, where that is known. */
  depth?: number;
}

/** The importing file. */
export interface Origin {
  name: string | undefined;
  depth?: number;
}

type Folder = Omit<Location, 'depth'>;

/** A package's root is not written down in a job, so this many folders above a file are tried. */
const MOST_FOLDERS_UP = 6;
const EXTENSIONS = ['.wesl', '.wgsl'];
/** Where a crate or an npm package keeps its shaders. */
const SHADER_FOLDERS = ['', 'src/', 'shaders/'];
/** What the file of a package's top module may be called. */
const TOP_MODULES = ['package', 'lib', 'main'];

const up = (count: number): Folder => ({ path: '../'.repeat(count), isBeside: true });
const ROOT: Folder = { path: '', isBeside: false };
const ANYWHERE = [ROOT, ...range(MOST_FOLDERS_UP + 1).map(up)];

function filesAt({ path, isBeside }: Folder, stem: string, depth?: number): Location[] {
  return EXTENSIONS.map((extension) => ({ path: path + stem + extension, isBeside, depth }));
}

function inPackage(root: Folder, segments: readonly string[]): Location[] {
  if (segments.length === 0) return TOP_MODULES.flatMap((stem) => filesAt(root, stem, 0));
  return filesAt(root, segments.join('/'), segments.length - 1);
}

/** For a module's path, such as `package::lib::math`. */
export function moduleLocations(segments: readonly string[], from: Origin): Location[] {
  const [first, ...rest] = segments;
  if (first === undefined) return [];
  if (first.startsWith('"')) return rest.length > 0 ? [] : quotedLocations(first.slice(1, -1));
  if (first === 'super') return superLocations(segments, from);
  if (first === 'package') {
    return (from.depth === undefined ? ANYWHERE : [up(from.depth), ROOT]).flatMap((root) => inPackage(root, rest));
  }
  return ANYWHERE.flatMap((folder) => [
    ...(rest.length === 0 ? filesAt(folder, first) : []),
    ...SHADER_FOLDERS.flatMap((inner) => inPackage({ ...folder, path: `${folder.path}${first}/${inner}` }, rest)),
  ]);
}

function superLocations(segments: readonly string[], from: Origin): Location[] {
  const count = segments.lastIndexOf('super') + 1;
  const rest = segments.slice(count);
  if (rest.length > 0) {
    const depth = from.depth === undefined || count > from.depth + 1 ? undefined : from.depth - count + rest.length;
    return filesAt(up(count - 1), rest.join('/'), depth);
  }
  const folder = posix.basename(posix.join(posix.dirname(from.name ?? ''), up(count - 1).path));
  return [...(folder.startsWith('.') ? [] : filesAt(up(count), folder)), ...inPackage(up(count - 1), [])];
}

/** For `#import "shaders/noise.wgsl"`, whose path starts from a folder of assets. */
function quotedLocations(path: string): Location[] {
  return ANYWHERE.map((folder) => ({ ...folder, path: folder.path + path }));
}

/** For `#import name` and `#import "path"`, which stand for a file's whole text. */
export function textLocations(name: string): Location[] {
  if (name.startsWith('"')) return quotedLocations(name.slice(1, -1));
  return [up(0), ROOT].flatMap((folder) => [...filesAt(folder, `shared/${name}`), ...filesAt(folder, name)]);
}

/** A location as a key of the job's files. */
export function nameAt({ path, isBeside }: Location, from: Origin): string {
  return posix.join(isBeside ? posix.dirname((from.name ?? '').replaceAll('\\', '/')) : '', path);
}

/** The module's path that a file gives itself for naga_oil. */
export function declaredPathOf(text: string): string | undefined {
  return /^[ \t\uFEFF]*#[ \t]*define_import_path[ \t]+([\w:]+)/m.exec(text)?.[1];
}
