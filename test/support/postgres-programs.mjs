// Finds PostgreSQL's programs, or installs them in wgtune's cache folder without root.
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, realpath, rename, rm } from 'node:fs/promises';
import { delimiter, dirname, join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { isOnPath, runProgram } from '../../dist/software/programs.js';

/** Folders that hold a folder for each version, and how its name begins. */
const SYSTEM_INSTALLS = [
  ['/usr/lib/postgresql', ''],
  ['/opt/homebrew/opt', 'postgresql'],
  ['/usr/local/opt', 'postgresql'],
];

const INSTALLERS = [{ origin: 'conda-forge', needs: ['micromamba'], fetch: fetchFromCondaForge }];

/** Resolves to `{ bin }`, with the `root` of all its files where it is wgtune's own copy. */
export async function providePostgres() {
  const bin = await findOnSystem();
  if (bin) return { bin };
  const cache = resolve(process.env.WGTUNE_CACHE_DIR || envPaths('wgtune', { suffix: '' }).cache);
  const root = join(cache, `postgresql-${process.arch}`);
  if (!(await findUnder(root))) await install(root);
  return { bin: await findUnder(root), root };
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
      await rename(await fetch(scratch), root);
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

async function fetchFromCondaForge(scratch) {
  const prefix = join(scratch, 'env');
  const onlyCondaForge = ['--override-channels', '--channel', 'conda-forge'];
  await runProgram('micromamba', ['create', '--yes', '--prefix', prefix, ...onlyCondaForge, 'postgresql'], {
    env: { CONDA_PKGS_DIRS: join(scratch, 'packages') },
  });
  return prefix;
}
