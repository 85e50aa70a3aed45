// Joins `apply` into one script, with which `wgtune optimize` patches a page's devices.
export default {
  logLevel: 'warn',
  build: {
    lib: { entry: 'dist/optimize/patch-gpu.js', formats: ['iife'], name: 'wgtune', fileName: () => 'bundle.js' },
    outDir: 'dist/optimize',
    emptyOutDir: false,
    target: 'es2023',
  },
};
