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
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const ASSET_EXTENSIONS = ['.wgsl', '.json', '.txt'];
const BUILD_SETTINGS = ['tsconfig.json', 'package-lock.json', 'scripts/build.mjs'];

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
  for (const name of [...BUILD_SETTINGS, ...listFiles(src).map((file) => join('src', file))]) {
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

/** Returns the compiler's exit status. */
export function build() {
  const tsc = join(root, 'node_modules', 'typescript', 'bin', 'tsc');
  if (!existsSync(tsc)) {
    console.error('wgtune: TypeScript is not installed. Run `npm run setup`.');
    return 1;
  }

  // Hashed first, so that a file edited during the build leaves it stale.
  const inputs = hashInputs();
  rmSync(dist, { recursive: true, force: true });
  // Diagnostics go to stderr: stdout belongs to the command that the build precedes.
  const { status } = spawnSync(process.execPath, [tsc], { cwd: root, stdio: ['ignore', 2, 2] });

  for (const name of listFiles(src)) {
    if (ASSET_EXTENSIONS.includes(extname(name))) cpSync(join(src, name), join(dist, name), { dereference: true });
  }
  const executable = join(dist, 'cli', 'main.js');
  if (existsSync(executable)) chmodSync(executable, 0o755);

  if (status === 0) writeFileSync(stampFile, JSON.stringify({ inputs, outputs: listFiles(dist) }));
  return status ?? 1;
}

const isEntryPoint = process.argv[1] && realpathSync(process.argv[1]) === fileURLToPath(import.meta.url);
if (isEntryPoint) process.exitCode = build();
