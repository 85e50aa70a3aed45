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
  const command = 'npm ci --include=dev --include=optional --no-audit --no-fund --loglevel=error';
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

if (!isInstallCurrent()) runStep('installing dependencies (npm ci)', install);
if (!isBuildCurrent()) runStep('building dist/', build);
