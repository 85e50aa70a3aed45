import { join } from 'node:path';
import type { Recipe } from './driver.js';
import { runProgram } from './programs.js';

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
  const prefix = join(scratch, 'env');
  const onlyCondaForge = ['--override-channels', '--channel', 'conda-forge'];
  await runProgram('micromamba', ['create', '--yes', '--prefix', prefix, ...onlyCondaForge, ...PACKAGES], {
    // Leaves nothing in the user's own package cache.
    env: { CONDA_PKGS_DIRS: join(scratch, 'packages') },
  });
  // conda-forge's libraries find each other by relative paths, so the folder can be moved.
  return join(prefix, 'lib');
}
