import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { NEUTRAL } from './test/support/neutral-settings.js';

const inFolders = (...folders: string[]): string[] => folders.map((folder) => `test/${folder}/**/*.test.ts`);

/** A test's folder says where it runs: test/README.md has the table. */
const QUICK = inFolders('unit', 'store', 'routes', 'service', 'results');
const ON_BOTH_STORES = inFolders('store', 'routes', 'results', 'recovery', 'chaos');
const FLEET = inFolders('fleet');

export default defineConfig({
  test: {
    // The extra one works while another waits. Each may start a service, so many more would time each other out.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    // Files share their imports, which take longer to load than most of them take to run.
    isolate: false,
    // Lavapipe would take every core, and a kernel that hangs would then starve the files beside it.
    env: { ...NEUTRAL, LP_NUM_THREADS: '1' },
    testTimeout: 120_000,
    hookTimeout: 300_000,
    projects: [
      { extends: true, test: { name: 'quick', include: QUICK } },
      { extends: true, test: { name: 'slow', include: ['test/**/*.test.ts'], exclude: [...QUICK, ...FLEET] } },
      {
        extends: true,
        test: {
          name: 'postgres',
          include: [...ON_BOTH_STORES, ...FLEET],
          globalSetup: 'test/support/postgres-setup.ts',
        },
      },
    ],
  },
});
