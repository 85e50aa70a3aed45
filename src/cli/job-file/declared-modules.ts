import { readdir } from 'node:fs/promises';
import { join, posix } from 'node:path';
import { declaredPathOf } from '../../wgsl/imports/locations.js';
import { readText } from '../files.js';

/** A job may lie in a home folder, and the search must end soon there too. */
const MOST_FOLDERS = 4096;
const SKIPPED = /^(?:\.|node_modules$|target$)/;

/** The shaders under a folder that have a `#define_import_path`, by that path. The nearest of two counts. */
export async function declaredModulesIn(root: string): Promise<Map<string, string>> {
  const modules = new Map<string, string>();
  const folders = [''];
  for (const folder of folders) {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(() => [])) {
      const path = posix.join(folder, entry.name);
      if (entry.isDirectory() && !SKIPPED.test(entry.name) && folders.length < MOST_FOLDERS) folders.push(path);
      if (!entry.isFile() || !/\.w[ge]sl$/i.test(entry.name)) continue;
      const declared = declaredPathOf(await readText(join(root, path)).catch(() => ''));
      if (declared && !modules.has(declared)) modules.set(declared, path);
    }
  }
  return modules;
}
