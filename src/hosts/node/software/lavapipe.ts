import { join } from 'node:path';
import { unpackCondaPackages } from './conda.js';
import type { Recipe } from './driver.js';

const PACKAGES = ['mesa-lavapipe', 'libvulkan-loader'];

/** Mesa's CPU driver. It comes from conda-forge because Dawn rejects the version in Debian 12. */
export const lavapipe: Recipe = {
  name: 'lavapipe',
  origin: 'from conda-forge with micromamba',
  programs: ['micromamba'],
  library: 'libvulkan_lvp.so',
  fetch: fetchLavapipe,
};

async function fetchLavapipe(scratch: string): Promise<string> {
  const prefix = await unpackCondaPackages(PACKAGES, scratch);
  // conda-forge's libraries find each other by relative paths, so the folder can be moved.
  return join(prefix, 'lib');
}
