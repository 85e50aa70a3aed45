import { join } from 'node:path';
import { runProgram } from './programs.js';

/** Installs conda-forge's packages under `scratch`, and returns the root of their files. `options` go to micromamba. */
export async function unpackCondaPackages(names: string[], scratch: string, options: string[] = []): Promise<string> {
  const prefix = join(scratch, 'env');
  const onlyCondaForge = ['--override-channels', '--channel', 'conda-forge'];
  await runProgram('micromamba', ['create', '--yes', '--prefix', prefix, ...options, ...onlyCondaForge, ...names], {
    // Leaves nothing in the user's own package cache.
    env: { CONDA_PKGS_DIRS: join(scratch, 'packages') },
  });
  return prefix;
}
