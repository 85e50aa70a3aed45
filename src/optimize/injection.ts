import { readFile } from 'node:fs/promises';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../util/package.js';

/** A module that patches a Node program's devices. */
export function preloadFor(patchPath: string): string {
  const url = pathToFileURL(packagePath('dist/optimize/preload.js'));
  url.searchParams.set('patch', patchPath);
  return url.href;
}

/** A script that patches a page's devices. */
export async function scriptFor(patchPath: string): Promise<string> {
  const [bundle, patch] = await Promise.all(
    [packagePath('dist/optimize/bundle.js'), patchPath].map((path) => readFile(path, 'utf8')),
  );
  return `${bundle}\nwgtune.patchGpu(navigator.gpu, JSON.parse(${JSON.stringify(patch)}));`;
}
