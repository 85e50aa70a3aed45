import { messageOf } from '../../../util/errors.js';
import { findInCache, installInCache, removeAbandonedInstalls } from './cache.js';
import type { Driver, Recipe } from './driver.js';
import { lavapipe } from './lavapipe.js';
import { libraryPathWith } from './loadable.js';
import { isOnPath } from './programs.js';
import { swiftshader } from './swiftshader.js';

export interface SoftwareAdapter {
  name: string;
  /** To add to the environment of a new process: the dynamic linker reads its part only at start. */
  env: Record<string, string>;
}

/** Best first: lavapipe is much faster and has f16. */
const RECIPES = [lavapipe, swiftshader];

const LINUX_ADVICE =
  "Install your GPU's Vulkan driver and a Vulkan loader, or put micromamba on PATH (for lavapipe), " +
  'or on Debian install chromium-common (for SwiftShader).';

/** Finds a CPU implementation of Vulkan for Dawn, and installs one in the cache folder if there is none. */
export async function provideSoftwareAdapter(say: (message: string) => void): Promise<SoftwareAdapter> {
  const recipes = allowedRecipes();
  if (process.platform !== 'linux') {
    throw new Error(
      `No software adapter: lavapipe and SwiftShader can be installed only on Linux, not on ${process.platform}. ` +
        "Install or update your GPU's driver (Metal on macOS, Direct3D 12 on Windows), or use wgtune's Docker image.",
    );
  }
  await removeAbandonedInstalls();

  const use = (recipe: Recipe, driver: Driver): SoftwareAdapter => {
    say(`Using the software adapter ${recipe.name} in ${driver.libraryFolder}`);
    return {
      name: recipe.name,
      env: { VK_DRIVER_FILES: driver.icdFile, LD_LIBRARY_PATH: libraryPathWith(driver.libraryFolder) },
    };
  };

  for (const recipe of recipes) {
    const driver = (await findInCache(recipe)) ?? (await recipe.findOnSystem?.());
    if (driver) return use(recipe, driver);
  }

  const failures: string[] = [];
  for (const recipe of recipes) {
    const missing = recipe.programs.filter((program) => !isOnPath(program));
    if (missing.length > 0) {
      failures.push(`${recipe.name}: needs ${missing.join(' and ')} on PATH`);
      continue;
    }
    say(`Installing the software adapter ${recipe.name} ${recipe.origin} (needed only once)`);
    try {
      return use(recipe, await installInCache(recipe));
    } catch (error) {
      const reason = messageOf(error);
      say(`Could not install ${recipe.name}: ${reason}`);
      failures.push(`${recipe.name}: ${reason}`);
    }
  }
  const reasons = failures.map((failure) => `  - ${failure}`);
  throw new Error(['No software adapter could be found or installed.', ...reasons, LINUX_ADVICE].join('\n'));
}

function allowedRecipes(): Recipe[] {
  const choice = process.env.WGTUNE_SOFTWARE_ADAPTER;
  if (!choice) return RECIPES;
  if (choice === 'none') {
    throw new Error("No software adapter: WGTUNE_SOFTWARE_ADAPTER is none. Unset it, or install your GPU's driver.");
  }
  const recipe = RECIPES.find(({ name }) => name === choice);
  if (!recipe) {
    const names = RECIPES.map(({ name }) => name).join(', ');
    throw new Error(`WGTUNE_SOFTWARE_ADAPTER must be ${names} or none, not "${choice}".`);
  }
  return [recipe];
}
