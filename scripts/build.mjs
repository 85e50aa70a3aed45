// Compiles src/ into a clean dist/. Imports only Node built-ins, because setup.mjs loads it before `npm ci`.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const ASSET_EXTENSIONS = ['.wgsl', '.json', '.txt'];
const BUNDLES = ['runner', 'recorder', 'patch', 'guest'].map((name) => `scripts/${name}-bundle.config.mjs`);
const LIBRARY_BUNDLES = 'scripts/bundle-libraries.mjs';
const INPUTS_BEYOND_SRC = [
  LIBRARY_BUNDLES,
  ...BUNDLES,
  'tsconfig.json',
  'package-lock.json',
  'scripts/build.mjs',
  'examples/transpose.json',
];
// No asset is inlined, since the page's Content-Security-Policy allows only files.
const VITE_ARGUMENTS =
  'build src/web --outDir ../../dist/web --emptyOutDir --base ./ --assetsInlineLimit 0 --logLevel warn';

const root = fileURLToPath(new URL('..', import.meta.url));
const src = join(root, 'src');
const dist = join(root, 'dist');
const stampFile = join(dist, '.build-stamp');

function listFiles(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true })
    .filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
    .sort();
}

// Names and contents rather than times: a deleted file has no time, and a checkout resets the others.
function hashInputs() {
  const hash = createHash('sha256');
  for (const name of [...INPUTS_BEYOND_SRC, ...listFiles(src).map((file) => join('src', file))]) {
    const content = readFileSync(join(root, name));
    hash.update(`${name}\0${content.length}\0`).update(content);
  }
  return hash.digest('hex');
}

/** Whether dist/ holds a whole, successful build of the present sources. */
export function isBuildCurrent() {
  try {
    const { inputs, outputs } = JSON.parse(readFileSync(stampFile, 'utf8'));
    return inputs === hashInputs() && outputs.every((name) => existsSync(join(dist, name)));
  } catch {
    return false;
  }
}

/** Returns the exit status of the compiler, or else of the bundler. */
export function build() {
  const tsc = join(root, 'node_modules', 'typescript', 'bin', 'tsc');
  const vite = join(root, 'node_modules', 'vite', 'bin', 'vite.js');
  if (![tsc, vite].every(existsSync)) {
    console.error('wgtune: TypeScript or Vite is not installed. Run `npm run setup`.');
    return 1;
  }

  // Hashed first, so that a file edited during the build leaves it stale.
  const inputs = hashInputs();
  rmSync(dist, { recursive: true, force: true });
  // Diagnostics go to stderr: stdout belongs to the command that the build precedes.
  const run = (...args) => spawnSync(process.execPath, args, { cwd: root, stdio: ['ignore', 2, 2] }).status ?? 1;
  const statuses = [
    run(tsc),
    ...BUNDLES.map((file) => run(vite, 'build', '--config', file, '--configLoader', 'native')),
    run(LIBRARY_BUNDLES),
    run(vite, ...VITE_ARGUMENTS.split(' ')),
  ];
  const status = statuses.find((code) => code !== 0) ?? 0;

  for (const name of listFiles(src)) {
    if (['web', 'guest'].some((page) => name.startsWith(page + sep))) continue;
    if (ASSET_EXTENSIONS.includes(extname(name))) cpSync(join(src, name), join(dist, name), { dereference: true });
  }
  const executable = join(dist, 'cli', 'main.js');
  if (existsSync(executable)) chmodSync(executable, 0o755);

  if (status === 0) writeFileSync(stampFile, JSON.stringify({ inputs, outputs: listFiles(dist) }));
  return status;
}

const isEntryPoint = process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url);
if (isEntryPoint) process.exitCode = build();
