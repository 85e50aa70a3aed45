import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** A file of this package. `src` and `dist` lie equally deep, so it holds for both. */
export function packagePath(relativePath: string): string {
  return fileURLToPath(new URL(`../../${relativePath}`, import.meta.url));
}

export const VERSION: string = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
