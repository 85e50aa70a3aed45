// Installs one of Debian's browsers in wgtune's cache folder, without root.
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { unpackDebianPackage } from '../../dist/hosts/node/software/apt.js';
import { cacheFolder } from '../../dist/hosts/node/software/cache.js';
import { isOnPath, runProgram } from '../../dist/hosts/node/software/programs.js';
import { libraryFoldersUnder } from './debian-libraries.mjs';

const NEEDS = ['apt-get', 'dpkg-deb'];

/** Gives its path and variables. The first of `packages` holds the `program`, and the others go beside it. */
export async function provideDebianBrowser(browser) {
  const root = join(cacheFolder(), `${browser.folder}-${process.arch}`);
  const executablePath = join(root, browser.program);
  if (!existsSync(executablePath)) {
    await install(root, browser).catch((error) => {
      // Of two installs at once, the first wins.
      if (existsSync(executablePath)) return;
      throw new Error(`${browser.name} could not be found or installed: ${error.message}\n${browser.advice}`);
    });
  }
  const libraries = (await libraryFoldersUnder(root)).flatMap((folder) => [folder, join(folder, 'pulseaudio')]);
  return {
    executablePath,
    env: { LD_LIBRARY_PATH: libraries.join(delimiter), FONTCONFIG_FILE: join(root, 'fonts.conf') },
  };
}

async function install(root, browser) {
  if (!NEEDS.every(isOnPath)) throw new Error(`installing needs ${NEEDS.join(' and ')} on PATH`);
  console.error(`Installing ${browser.name} from Debian in ${root} (needed only once)`);
  await mkdir(dirname(root), { recursive: true });
  const scratch = await mkdtemp(`${root}-partial-`);
  try {
    const unpacked = await unpackDebianPackage(browser.packages[0], scratch);
    if (!existsSync(join(unpacked, browser.program))) throw new Error("this system's package holds no browser");
    await unpackMissingDependencies(scratch, unpacked, browser.packages);
    const fonts =
      '<dir prefix="relative">usr/share/fonts</dir><dir>/usr/share/fonts</dir><cachedir prefix="xdg">fontconfig</cachedir>';
    await writeFile(join(unpacked, 'fonts.conf'), `<fontconfig>${fonts}</fontconfig>\n`);
    // One rename, so an interrupted install is never seen.
    await rename(unpacked, root);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** A simulated install, on the lists that the first download left in `scratch`, names what the system lacks. */
async function unpackMissingDependencies(scratch, unpacked, packages) {
  const options = ['-o', `Dir::State::Lists=${join(scratch, 'lists')}`, '-o', `Dir::Cache=${scratch}`];
  const plan = await runProgram('apt-get', [
    ...options,
    '--simulate',
    '--no-install-recommends',
    'install',
    ...packages,
    'fonts-liberation',
  ]);
  const missing = [...plan.matchAll(/^Inst (lib\S+|fonts-\S+) \(/gm)].map(([, name]) => name);
  const archives = join(scratch, 'dependencies');
  await mkdir(archives);
  const wanted = [...packages.slice(1), ...missing];
  if (wanted.length > 0) await runProgram('apt-get', [...options, '-qq', 'download', ...wanted], { cwd: archives });
  for (const name of await readdir(archives))
    await runProgram('dpkg-deb', ['--extract', join(archives, name), unpacked]);
}
