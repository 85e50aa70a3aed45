// Finds Chromium, or installs it in wgtune's cache folder without root, and starts it.
import { chromium } from 'playwright-core';
import { NO_BACKGROUND_NETWORKING } from '../../dist/capture/page/browser-arguments.js';
import { findChromium } from '../../dist/capture/page/find-chromium.js';
import { provideDebianBrowser } from './debian-browser.mjs';

const WITH_WEBGPU = ['--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader'];
const DEBIAN = {
  name: 'Chromium',
  folder: 'chromium',
  packages: ['chromium', 'chromium-common'],
  program: 'usr/lib/chromium/chromium',
  advice: 'Install Chromium or Chrome, and put it on PATH or name it in WGTUNE_CHROMIUM.',
};

export async function launchChromium({ webgpu = false, args = [] } = {}) {
  const { executablePath, env } = await provideChromium();
  return chromium.launch({
    executablePath,
    args: [...NO_BACKGROUND_NETWORKING, ...(webgpu ? WITH_WEBGPU : ['--disable-gpu']), ...args],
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
  return executablePath ? { executablePath } : provideDebianBrowser(DEBIAN);
}
