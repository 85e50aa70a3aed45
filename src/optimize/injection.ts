import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { OPTIMIZING } from '../apply/format.js';
import { packagePath } from '../util/package.js';

const SUSPEND_OWN_PATCHES = `globalThis[Symbol.for(${JSON.stringify(OPTIMIZING)})] = true;`;

/** Code that runs ahead of an application's own: modules for a Node program, and scripts for a page. */
export interface Injection {
  preloads: string[];
  scripts: string[];
}

/** The application runs its original kernels, or else those of this patch, whatever patches it has of its own. */
export async function injectionFor(patchPath?: string): Promise<Injection> {
  const url = pathToFileURL(packagePath('dist/optimize/preload.js'));
  if (patchPath) url.searchParams.set('patch', patchPath);
  return { preloads: [url.href], scripts: [SUSPEND_OWN_PATCHES, ...(patchPath ? [await scriptFor(patchPath)] : [])] };
}

async function scriptFor(patchPath: string): Promise<string> {
  const [bundle, patch] = await Promise.all(
    [packagePath('dist/optimize/bundle.js'), patchPath].map((path) => readFile(path, 'utf8')),
  );
  return `${bundle}\nwgtune.patchGpu(navigator.gpu, JSON.parse(${JSON.stringify(patch)}));`;
}
