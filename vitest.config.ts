import { defineConfig } from 'vitest/config';

/** The tests of the store and of the API run against both stores. */
const ON_BOTH_STORES = [
  'test/store/*.test.ts',
  'test/service/{access,across-devices,bad-input,cases,events,job-features,jobs,lookups,mutations}.test.ts',
  'test/service/{operations,recovery,retention,reuse,routes,webhooks}.test.ts',
  'test/service/{exports,winners}.test.ts',
];
const FLEET_ONLY = 'test/fleet/*.test.ts';

export default defineConfig({
  test: {
    // A software adapter uses every core, so files that ran side by side would time each other out.
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 300_000,
    projects: [
      { extends: true, test: { name: 'sqlite', include: ['test/**/*.test.ts'], exclude: [FLEET_ONLY] } },
      {
        extends: true,
        test: {
          name: 'postgres',
          include: [...ON_BOTH_STORES, FLEET_ONLY],
          globalSetup: 'test/support/postgres-setup.ts',
        },
      },
    ],
  },
});
