// Installs and builds whatever is missing or stale. Runs in a fresh clone, so it may use only Node built-ins.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, isBuildCurrent } from './build.mjs';

const root = fileURLToPath(new URL('..', import.meta.url));

function say(message) {
  console.error(`wgtune: ${message}`);
}

function readPackages(lockFile) {
  return JSON.parse(readFileSync(join(root, lockFile), 'utf8')).packages;
}

function isInstallCurrent() {
  const wanted = readPackages('package-lock.json');
  let installed;
  try {
    // npm writes this record last, so an interrupted install has none.
    installed = readPackages('node_modules/.package-lock.json');
  } catch {
    return false;
  }

  const isSatisfied = ([path, { version, optional }]) => {
    if (path === '') return true;
    // Optional packages are mostly binaries for other platforms.
    if (!installed[path]) return optional === true;
    return installed[path].version === version && existsSync(join(root, path));
  };
  return Object.entries(wanted).every(isSatisfied) && Object.keys(installed).every((path) => path in wanted);
}

function install() {
  // The log level undoes an inherited `npm run -s`, which would hide why an install failed.
  const command = 'npm ci --global=false --include=dev --include=optional --no-audit --no-fund --loglevel=error';
  // Through a shell, because on Windows npm is a batch file.
  return spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] }).status ?? 1;
}

function runStep(description, step) {
  say(description);
  const status = step();
  if (status !== 0) {
    say(`${description} failed`);
    process.exit(status);
  }
}

function writeJobSchema() {
  return spawnSync(process.execPath, ['scripts/job-schema.mjs'], { cwd: root, stdio: ['ignore', 2, 2] }).status ?? 1;
}

// npm runs this with --prepare at the end of each install here, and before it packs a checkout or a git URL.
const isPrepare = process.argv.includes('--prepare');
const hasCompiler = existsSync(join(root, 'node_modules', 'typescript'));
const { npm_command: npmCommand, npm_config_omit: omitted = '', NODE_ENV } = process.env;
const isForProduction = omitted.includes('dev') || NODE_ENV === 'production';
// An install without the build's tools was asked for as that, and is left so.
if (isPrepare && !hasCompiler && isForProduction && ['ci', 'install'].includes(npmCommand)) process.exit(0);

if (isPrepare ? !hasCompiler : !isInstallCurrent()) runStep('installing dependencies (npm ci)', install);
const isStale = !isBuildCurrent();
if (isStale) runStep('building dist/', build);
if (isStale || isPrepare || !existsSync(join(root, 'job.schema.json')))
  runStep('writing job.schema.json', writeJobSchema);
