import { join } from 'node:path';
import { runProgram } from './programs.js';

// Node opens any shared library, and only then objects that it is not an addon.
const OPEN_LIBRARY = `
try {
  process.dlopen({ exports: {} }, process.argv[1]);
} catch (error) {
  if (!error.message.includes('did not self-register')) {
    console.error(error.message);
    process.exit(1);
  }
}`;

/** Throws the dynamic linker's complaint, where Dawn would only report that it found no adapter. */
export async function assertLoadable(libraryFolder: string, library: string): Promise<void> {
  await runProgram(process.execPath, ['--eval', OPEN_LIBRARY, join(libraryFolder, library)], {
    env: { LD_LIBRARY_PATH: libraryPathWith(libraryFolder) },
  }).catch((error: Error) => {
    throw new Error(`${library} does not load on this system: ${error.message}`);
  });
}

export function libraryPathWith(folder: string): string {
  // An empty entry would make the linker search the working directory.
  return [folder, process.env.LD_LIBRARY_PATH].filter(Boolean).join(':');
}
