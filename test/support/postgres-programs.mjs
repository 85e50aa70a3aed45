// Finds PostgreSQL's programs, or installs them in wgtune's cache folder without root.
import { existsSync, statSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, realpath, rename, rm } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { listInstalledFiles, unpackDebianPackage } from '../../dist/hosts/node/software/apt.js';
import { cacheFolder } from '../../dist/hosts/node/software/cache.js';
import { unpackCondaPackages } from '../../dist/hosts/node/software/conda.js';
import { isOnPath, runProgram } from '../../dist/hosts/node/software/programs.js';
import { libraryFoldersUnder } from './debian-libraries.mjs';

/** Folders that hold a folder for each version, and how its name begins. */
const SYSTEM_INSTALLS = [
  ['/usr/lib/postgresql', ''],
  ['/opt/homebrew/opt', 'postgresql'],
  ['/usr/local/opt', 'postgresql'],
];

const INSTALLERS = [
  { origin: 'conda-forge', needs: ['micromamba'], fetch: fetchFromCondaForge },
  { origin: 'Debian', needs: ['apt-get', 'dpkg-deb'], fetch: fetchFromDebian },
];

/** Of the packages that the server depends on, those that it cannot run without. LLVM serves only its JIT compiler. */
const NEEDED_PACKAGE = /^(postgresql-\d+$|lib(?!llvm))/;

/** Resolves to the folder of the programs, and to the libraries that they need beyond the system's. */
export async function providePostgres() {
  const bin = await findOnSystem();
  if (bin) return { bin };
  const root = join(readableCacheFolder(), `postgresql-${process.arch}`);
  if (!(await findUnder(root))) await install(root);
  return { bin: await findUnder(root), libraryPath: (await libraryFoldersUnder(root)).join(delimiter) };
}

/** Under root the server runs as another user, to whom root's own cache folder is usually closed. */
function readableCacheFolder() {
  const own = cacheFolder();
  return process.getuid?.() === 0 && !isOpenToAll(own) ? '/var/cache/wgtune' : own;
}

function isOpenToAll(folder) {
  const isClosed = existsSync(folder) && (statSync(folder).mode & 0o001) === 0;
  return !isClosed && (folder === dirname(folder) || isOpenToAll(dirname(folder)));
}

const hasPrograms = (bin) => ['initdb', 'postgres'].every((program) => existsSync(join(bin, program)));

async function versionedBins(parent, prefix) {
  const names = (await readdir(parent).catch(() => [])).filter((name) => name.startsWith(prefix));
  const newestFirst = names.sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
  return newestFirst.map((name) => join(parent, name, 'bin'));
}

async function findOnSystem() {
  const onPath = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const installed = await Promise.all(SYSTEM_INSTALLS.map(([parent, prefix]) => versionedBins(parent, prefix)));
  const bin = [...onPath, ...installed.flat()].find(hasPrograms);
  return bin && dirname(await realpath(join(bin, 'postgres')));
}

async function findUnder(root) {
  return [join(root, 'bin'), ...(await versionedBins(join(root, 'usr/lib/postgresql'), ''))].find(hasPrograms);
}

async function install(root) {
  await mkdir(dirname(root), { recursive: true });
  const failures = [];
  for (const { origin, needs, fetch } of INSTALLERS) {
    const scratch = await mkdtemp(`${root}-partial-`);
    try {
      if (!needs.every(isOnPath)) throw new Error(`needs ${needs.join(' and ')} on PATH`);
      console.error(`Installing PostgreSQL from ${origin} in ${root} (needed only once)`);
      // One rename, so an interrupted install is never seen, and of two at once the first wins.
      await rename(await fetch(scratch, root), root);
    } catch (error) {
      failures.push(`  - ${origin}: ${error.message}`);
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
    if (await findUnder(root)) return;
  }
  const advice = 'Install PostgreSQL and put initdb and postgres on PATH.';
  throw new Error(['PostgreSQL could not be found or installed.', ...failures, advice].join('\n'));
}

function fetchFromCondaForge(scratch, root) {
  // The programs have their own path built in, so it must be the one that they will be moved to.
  return unpackCondaPackages(['postgresql'], scratch, ['--relocate-prefix', root]);
}

async function fetchFromDebian(scratch) {
  let root;
  const packages = new Set(['postgresql']);
  for (const name of packages) {
    if (name.startsWith('lib') && (await listInstalledFiles(name)).length > 0) continue;
    root = await unpackDebianPackage(name, scratch);
    const archive = join(
      scratch,
      (await readdir(scratch)).find((file) => file.endsWith('.deb')),
    );
    for (const dependency of (await runProgram('dpkg-deb', ['--field', archive, 'Depends'])).split(',')) {
      const [firstChoice] = dependency.trim().split(/[\s:]/);
      if (NEEDED_PACKAGE.test(firstChoice)) packages.add(firstChoice);
    }
    await rm(archive);
  }
  // The server does without a JIT compiler that is absent, but fails a query over one that does not load.
  await rm(join(await findUnder(root), '../lib/llvmjit.so'), { force: true });
  return root;
}
