import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { NEUTRAL } from './test/support/neutral-settings.js';

const inFolders = (...folders: string[]): string[] => folders.map((folder) => `test/${folder}/**/*.test.ts`);

/** A test's folder says where it runs: test/README.md has the table. */
const QUICK = inFolders('unit', 'store', 'routes', 'service', 'results');
const ON_BOTH_STORES = inFolders('store', 'routes', 'results', 'recovery');
const FLEET = inFolders('fleet');

export default defineConfig({
  test: {
    // Each file may start a service and a runner, so many at once would only time each other out.
    maxWorkers: Math.min(availableParallelism(), 4),
    // Files share their imports, which take longer to load than most of them take to run.
    isolate: false,
    env: NEUTRAL,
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
