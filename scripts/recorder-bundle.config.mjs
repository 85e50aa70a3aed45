// Joins the recorder into one script, which a capture runs in each of a page's frames and workers.
const FOLDER = 'dist/capture/page/realm';

export default {
  logLevel: 'warn',
  build: {
    lib: { entry: `${FOLDER}/record-realm.js`, formats: ['iife'], name: 'wgtune', fileName: () => 'bundle.js' },
    outDir: FOLDER,
    emptyOutDir: false,
    target: 'es2023',
  },
};
