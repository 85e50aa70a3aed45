// Replaces the compiled entry point of a runner with one file that holds the runtime and its libraries.
import { resolve } from 'node:path';

const FOLDER = 'dist/hosts/node/dawn';

export default {
  logLevel: 'warn',
  ssr: { noExternal: true },
  build: {
    ssr: resolve(FOLDER, 'runner-main.js'),
    outDir: FOLDER,
    emptyOutDir: false,
    target: 'node20',
    sourcemap: true,
    rollupOptions: {
      // These find files beside themselves. Dawn loads before the bundle runs, and the workloads only on demand.
      external: ['./instance.js', '../../../workloads/host-functions.js'],
      makeAbsoluteExternalsRelative: false,
    },
  },
};
