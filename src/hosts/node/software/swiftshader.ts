import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { listInstalledFiles, unpackDebianPackage } from './apt.js';
import { type Driver, type Recipe, VULKAN_LOADER } from './driver.js';

const PACKAGE = 'chromium-common';
const LIBRARY = 'libvk_swiftshader.so';
const ICD_FILE = 'vk_swiftshader_icd.json';

/** Chromium's CPU driver. Its package has a Vulkan loader too, and both need only the C runtime. */
export const swiftshader: Recipe = {
  name: 'swiftshader',
  origin: `from Debian's ${PACKAGE} with apt-get`,
  programs: ['apt-get', 'dpkg-deb'],
  library: LIBRARY,
  findOnSystem: findInstalledSwiftShader,
  fetch: fetchSwiftShader,
};

async function findInstalledSwiftShader(): Promise<Driver | undefined> {
  const icdFile = (await listInstalledFiles(PACKAGE)).find((file) => basename(file) === ICD_FILE);
  if (!icdFile) return undefined;
  const libraryFolder = dirname(icdFile);
  const isWhole = [ICD_FILE, LIBRARY, VULKAN_LOADER].every((name) => existsSync(join(libraryFolder, name)));
  return isWhole ? { icdFile, libraryFolder } : undefined;
}

async function fetchSwiftShader(scratch: string): Promise<string> {
  const root = await unpackDebianPackage(PACKAGE, scratch);
  const files = await readdir(root, { recursive: true });
  const libraryFolder = join(scratch, 'lib');
  await mkdir(libraryFolder);
  for (const name of [LIBRARY, VULKAN_LOADER]) {
    const file = files.find((path) => basename(path) === name);
    if (!file) throw new Error(`this system's ${PACKAGE} has no ${name}`);
    await copyFile(join(root, file), join(libraryFolder, name));
  }
  return libraryFolder;
}
