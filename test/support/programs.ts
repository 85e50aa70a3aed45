import { isOnPath } from '../../src/hosts/node/software/programs.js';

/** For programs that the tests cannot install. Without this, their absence would look like a fault of what is tested. */
export function requirePrograms(...programs: string[]): void {
  const missing = programs.filter((program) => !isOnPath(program));
  if (missing.length === 0) return;
  throw new Error(`This test needs ${missing.join(' and ')} on PATH. On Debian: apt-get install ${missing.join(' ')}`);
}
