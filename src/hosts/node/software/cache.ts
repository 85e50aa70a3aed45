// An adapter is assembled in a scratch folder and enters the cache by one rename. So an interrupted
// install is never seen, and of two at once the first wins, with no lock that a crash could leave behind.
import { mkdir, mkdtemp, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { type Driver, type Recipe, VULKAN_LOADER } from './driver.js';
import { assertLoadable } from './loadable.js';

const ICD_FILE = 'icd.json';
const LIBRARY_FOLDER = 'lib';
/** The size of every file, by which a copy that was damaged later is told from a whole one. */
const SIZES_FILE = 'sizes.json';
const SCRATCH_PREFIX = 'partial-';
/** Longer than the time limits of an install's programs add up to. */
const ABANDONED_AFTER_MS = 2 * 60 * 60_000;

export function cacheFolder(): string {
  return resolve(process.env.WGTUNE_CACHE_DIR || envPaths('wgtune', { suffix: '' }).cache);
}

function adaptersFolder(): string {
  return join(cacheFolder(), 'adapters');
}

function folderOf(recipe: Recipe): string {
  return join(adaptersFolder(), `${recipe.name}-${process.arch}`);
}

function driverIn(folder: string): Driver {
  return { icdFile: join(folder, ICD_FILE), libraryFolder: join(folder, LIBRARY_FOLDER) };
}

export async function findInCache(recipe: Recipe): Promise<Driver | undefined> {
  const folder = folderOf(recipe);
  return (await isWhole(folder)) ? driverIn(folder) : undefined;
}

export async function installInCache(recipe: Recipe): Promise<Driver> {
  await mkdir(adaptersFolder(), { recursive: true });
  const scratch = await mkdtemp(join(adaptersFolder(), SCRATCH_PREFIX));
  try {
    const assembled = await assemble(recipe, scratch);
    await publish(assembled, folderOf(recipe), scratch);
    return driverIn(folderOf(recipe));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** Frees the space that killed installs left. Never throws, since the cache may be read-only. */
export async function removeAbandonedInstalls(): Promise<void> {
  const names = await readdir(adaptersFolder()).catch(() => []);
  const removals = names
    .filter((name) => name.startsWith(SCRATCH_PREFIX))
    .map(async (name) => {
      const scratch = join(adaptersFolder(), name);
      if (Date.now() - (await stat(scratch)).mtimeMs > ABANDONED_AFTER_MS) await rm(scratch, { recursive: true });
    });
  await Promise.allSettled(removals);
}

async function assemble(recipe: Recipe, scratch: string): Promise<string> {
  const fetched = await recipe.fetch(scratch);
  const folder = join(scratch, 'adapter');
  const { icdFile, libraryFolder } = driverIn(folder);
  await mkdir(folder);
  await rename(fetched, libraryFolder);
  for (const library of [VULKAN_LOADER, recipe.library]) await assertLoadable(libraryFolder, library);

  // The path is relative so that the folder can move. The loader asks a 1.1 driver for its true version.
  const icd = { library_path: `./${LIBRARY_FOLDER}/${recipe.library}`, api_version: '1.1.0' };
  await writeFile(icdFile, JSON.stringify({ file_format_version: '1.0.0', ICD: icd }));
  await writeFile(join(folder, SIZES_FILE), JSON.stringify(await measureFiles(folder)));
  return folder;
}

async function publish(assembled: string, destination: string, scratch: string): Promise<void> {
  const moveIn = (): Promise<void> => rename(assembled, destination);
  const unlessAnotherWon = async (error: unknown): Promise<void> => {
    if (!(await isWhole(destination))) throw error;
  };
  try {
    await moveIn().catch(unlessAnotherWon);
  } catch {
    // A damaged copy is in the way, unless another process has just moved it.
    await rename(destination, join(scratch, 'damaged')).catch(() => undefined);
    await moveIn().catch(unlessAnotherWon);
  }
}

async function measureFiles(folder: string): Promise<Record<string, number>> {
  const sizes: Record<string, number> = {};
  for (const name of await readdir(folder, { recursive: true })) {
    // Links that pointed out of the library folder now dangle.
    const stats = await stat(join(folder, name)).catch(() => undefined);
    if (stats?.isFile()) sizes[name] = stats.size;
  }
  return sizes;
}

async function isWhole(folder: string): Promise<boolean> {
  try {
    const recorded: Record<string, number> = JSON.parse(await readFile(join(folder, SIZES_FILE), 'utf8'));
    const actual = await measureFiles(folder);
    return ICD_FILE in recorded && Object.entries(recorded).every(([name, size]) => actual[name] === size);
  } catch {
    return false;
  }
}
