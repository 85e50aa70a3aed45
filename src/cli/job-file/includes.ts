import { dirname, isAbsolute, join, posix } from 'node:path';
import { cached } from '../../util/collections.js';
import { type Location, moduleLocations, nameAt, textLocations } from '../../wgsl/imports/locations.js';
import { wantedBy } from '../../wgsl/imports/wanted.js';
import { isFile, readText } from '../files.js';
import { declaredModulesIn } from './declared-modules.js';

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*(?:"([^"\r\n]+)"|<([^>\r\n]+)>)/gm;

/** A source's name in the job, and the folder on disk that its includes start from. */
export interface Includer {
  name: string;
  folder: string;
  /** How many folders lie between it and its package's root, where that is known. */
  depth?: number;
}

/** A file's name in the job, and its path on disk. */
interface Found {
  name: string;
  path: string;
  depth?: number;
}

/** A path as a job spells it. Windows takes forward slashes too. */
export function portable(path: string): string {
  return posix.normalize(path.replaceAll('\\', '/'));
}

export function pathFrom(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, portable(path));
}

/** Gathers what sources include or import, in any branch. Whether a missing file matters is for the preprocessor to say. */
export class Includes {
  readonly files = new Map<string, string>();
  /** On disk. */
  readonly paths: string[] = [];
  private readonly declared = new Map<string, Promise<Map<string, string>>>();

  constructor(private readonly searchFolders: readonly string[]) {}

  gather(text: string, source: Includer): Promise<void> {
    return this.follow(text, source, source);
  }

  private async follow(text: string, from: Includer, source: Includer): Promise<void> {
    for (const [, quoted, angled] of text.matchAll(INCLUDE)) {
      const written = portable((quoted ?? angled) as string);
      const beside = isAbsolute(written) ? written : posix.join(posix.dirname(from.name), written);
      const candidates = [
        { name: beside, path: pathFrom(from.folder, written) },
        ...this.searchFolders.map((folder) => ({ name: written, path: pathFrom(folder, written) })),
      ];
      for (const { name, path } of candidates) {
        if (!(await isFile(path))) continue;
        await this.add({ name, path }, source);
        break;
      }
    }
    if (!/\bimport\b|::/.test(text)) return;
    const { texts, modules } = wantedBy(text);
    const isNagaOil = /^[ \t]*#[ \t]*(?:import|define_import_path)\b/m.test(text);
    for (const name of texts) {
      const found = (await this.find(textLocations(name), from)) ?? (await this.findDeclaring(name, source));
      if (found) await this.add(found, source);
    }
    for (const segments of modules.filter(({ length }) => length > 0)) {
      const declaring = isNagaOil ? await this.findDeclaring(segments.join('::'), source) : undefined;
      const found = declaring ?? (await this.find(moduleLocations(segments, from), from));
      if (found) await this.add(found, source);
    }
  }

  private async find(locations: readonly Location[], from: Includer): Promise<Found | undefined> {
    for (const location of locations) {
      const name = nameAt(location, from);
      for (const folder of location.isBeside ? [from.folder] : this.searchFolders) {
        const path = join(folder, location.path);
        if (name !== from.name && (await isFile(path))) return { name, path, depth: location.depth };
      }
    }
    return undefined;
  }

  /** A module of naga_oil's names itself, whatever its file is called. */
  private async findDeclaring(module: string, source: Includer): Promise<Found | undefined> {
    for (const [index, folder] of [source.folder, ...this.searchFolders].entries()) {
      const path = (await cached(this.declared, folder, () => declaredModulesIn(folder))).get(module);
      if (path) return { name: nameAt({ path, isBeside: index === 0 }, source), path: join(folder, path) };
    }
    return undefined;
  }

  private async add({ name, path, depth }: Found, source: Includer): Promise<void> {
    const text = await readText(path);
    if (this.files.get(name) === text) return;
    if (this.files.has(name)) throw new Error(`Two files are included as ${name}, and ${path} is one. Rename it.`);
    this.files.set(name, text);
    this.paths.push(path);
    await this.follow(text, { name, folder: dirname(path), depth }, source);
  }
}
