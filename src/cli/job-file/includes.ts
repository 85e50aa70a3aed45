import { dirname, isAbsolute, join, posix } from 'node:path';
import { isFile, readText } from '../files.js';

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*(?:"([^"\r\n]+)"|<([^>\r\n]+)>)/gm;

/** A source's name in the job, and the folder on disk that its includes start from. */
export interface Includer {
  name: string;
  folder: string;
}

/** A path as a job spells it. Windows takes forward slashes too. */
export function portable(path: string): string {
  return posix.normalize(path.replaceAll('\\', '/'));
}

export function pathFrom(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, portable(path));
}

/** Gathers what sources include, in any branch. Whether a missing file matters is for the preprocessor to say. */
export class Includes {
  readonly files = new Map<string, string>();
  /** On disk. */
  readonly paths: string[] = [];

  constructor(private readonly searchFolders: readonly string[]) {}

  async gather(text: string, from: Includer): Promise<void> {
    for (const [, quoted, angled] of text.matchAll(INCLUDE)) {
      const written = portable((quoted ?? angled) as string);
      const beside = isAbsolute(written) ? written : posix.join(posix.dirname(from.name), written);
      const candidates = [
        { name: beside, path: pathFrom(from.folder, written) },
        ...this.searchFolders.map((folder) => ({ name: written, path: pathFrom(folder, written) })),
      ];
      for (const { name, path } of candidates) {
        if (!(await isFile(path))) continue;
        await this.add(name, path);
        break;
      }
    }
  }

  private async add(name: string, path: string): Promise<void> {
    const text = await readText(path);
    if (this.files.get(name) === text) return;
    if (this.files.has(name)) throw new Error(`Two files are included as ${name}, and ${path} is one. Rename it.`);
    this.files.set(name, text);
    this.paths.push(path);
    await this.gather(text, { name, folder: dirname(path) });
  }
}
