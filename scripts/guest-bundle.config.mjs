// The page that makes a browser a device. Nothing is inlined, since its Content-Security-Policy allows only files.
import { readFileSync } from 'node:fs';

const LICENCE = 'MTGP-LICENSE.txt';

/** The workloads' functions hold data that may not be copied without it. */
const withLicence = {
  name: 'with-licence',
  generateBundle() {
    const source = readFileSync(`src/workloads/rng/generators/${LICENCE}`);
    this.emitFile({ type: 'asset', fileName: `assets/${LICENCE}`, source });
  },
};

export default {
  root: 'src/guest',
  base: './',
  logLevel: 'warn',
  plugins: [withLicence],
  worker: { format: 'es' },
  build: { outDir: '../../dist/guest', emptyOutDir: true, assetsInlineLimit: 0, modulePreload: false },
};
