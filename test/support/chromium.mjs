// Finds Chromium, or installs it in wgtune's cache folder without root, and starts it.
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { chromium } from 'playwright-core';
import { NO_BACKGROUND_NETWORKING } from '../../dist/capture/page/browser-arguments.js';
import { findChromium } from '../../dist/capture/page/find-chromium.js';
import { unpackDebianPackage } from '../../dist/hosts/node/software/apt.js';
import { cacheFolder } from '../../dist/hosts/node/software/cache.js';
import { isOnPath, runProgram } from '../../dist/hosts/node/software/programs.js';
import { libraryFoldersUnder } from './debian-libraries.mjs';

const WITH_WEBGPU = ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'];
const DEBIAN = {
  packages: ['chromium', 'fonts-liberation'],
  program: 'usr/lib/chromium/chromium',
  needs: ['apt-get', 'dpkg-deb'],
};

export async function launchChromium({ webgpu = false } = {}) {
  const { executablePath, env } = await provideChromium();
  return chromium.launch({
    executablePath,
    args: [...NO_BACKGROUND_NETWORKING, ...(webgpu ? WITH_WEBGPU : ['--disable-gpu'])],
    env: { ...process.env, ...env },
  });
}

/** The variables under which a capture finds a browser, also where the only one is in the cache. */
export async function chromiumVariables() {
  const { executablePath, env } = await provideChromium();
  return { ...env, WGTUNE_CHROMIUM: executablePath };
}

async function provideChromium() {
  const executablePath = findChromium();
  return executablePath ? { executablePath } : provideInCache();
}

async function provideInCache() {
  const root = join(cacheFolder(), `chromium-${process.arch}`);
  const executablePath = join(root, DEBIAN.program);
  if (!existsSync(executablePath)) {
    await install(root).catch((error) => {
      // Of two installs at once, the first wins.
      if (existsSync(executablePath)) return;
      throw new Error(
        `Chromium could not be found or installed: ${error.message}\nInstall Chromium or Chrome, and put it on PATH or name it in WGTUNE_CHROMIUM.`,
      );
    });
  }
  const libraries = (await libraryFoldersUnder(root)).flatMap((folder) => [folder, join(folder, 'pulseaudio')]);
  return {
    executablePath,
    env: { LD_LIBRARY_PATH: libraries.join(delimiter), FONTCONFIG_FILE: join(root, 'fonts.conf') },
  };
}

async function install(root) {
  if (!DEBIAN.needs.every(isOnPath)) throw new Error(`installing needs ${DEBIAN.needs.join(' and ')} on PATH`);
  console.error(`Installing Chromium from Debian in ${root} (needed only once)`);
  await mkdir(dirname(root), { recursive: true });
  const scratch = await mkdtemp(`${root}-partial-`);
  try {
    const unpacked = await unpackDebianPackage(DEBIAN.packages[0], scratch);
    if (!existsSync(join(unpacked, DEBIAN.program))) throw new Error("this system's package holds no browser");
    await unpackMissingDependencies(scratch, unpacked);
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
async function unpackMissingDependencies(scratch, unpacked) {
  const options = ['-o', `Dir::State::Lists=${join(scratch, 'lists')}`, '-o', `Dir::Cache=${scratch}`];
  const plan = await runProgram('apt-get', [
    ...options,
    '--simulate',
    '--no-install-recommends',
    'install',
    ...DEBIAN.packages,
  ]);
  const missing = [...plan.matchAll(/^Inst (lib\S+|fonts-\S+) \(/gm)].map(([, name]) => name);
  const archives = join(scratch, 'dependencies');
  await mkdir(archives);
  await runProgram('apt-get', [...options, '-qq', 'download', 'chromium-common', ...missing], { cwd: archives });
  for (const name of await readdir(archives))
    await runProgram('dpkg-deb', ['--extract', join(archives, name), unpacked]);
}
