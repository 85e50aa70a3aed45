// Finds Firefox, or installs it in wgtune's cache folder without root, and starts it with WebGPU.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { findAdapters } from '../../dist/hosts/node/adapters.js';
import { provideDebianBrowser } from './debian-browser.mjs';

const DEBIAN = {
  name: 'Firefox',
  folder: 'firefox',
  packages: ['firefox-esr'],
  program: 'usr/lib/firefox-esr/firefox-esr',
  advice: 'Install Firefox, and put it on PATH or name it in WGTUNE_FIREFOX.',
};
const PREFERENCES = {
  'dom.webgpu.enabled': true,
  'gfx.webgpu.ignore-blocklist': true,
  // Firefox calls its maker's services as it starts. Without name look-ups or a proxy, it reaches only loopback.
  'network.dns.disabled': true,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.proxy.type': 0,
};

/** Gives puppeteer's browser. It uses the adapter that Dawn does. */
export async function launchFirefox() {
  const [{ executablePath, env }, adapters] = await Promise.all([provideFirefox(), findAdapters(() => {})]);
  const libraries = [env?.LD_LIBRARY_PATH, adapters.env.LD_LIBRARY_PATH ?? process.env.LD_LIBRARY_PATH];
  return puppeteer.launch({
    browser: 'firefox',
    executablePath,
    timeout: 120_000,
    extraPrefsFirefox: PREFERENCES,
    env: { ...process.env, ...env, ...adapters.env, LD_LIBRARY_PATH: libraries.filter(Boolean).join(delimiter) },
  });
}

async function provideFirefox() {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  const onPath = folders.flatMap((folder) => ['firefox-esr', 'firefox'].map((name) => join(folder, name)));
  const executablePath = process.env.WGTUNE_FIREFOX || onPath.find(existsSync);
  return executablePath ? { executablePath } : provideDebianBrowser(DEBIAN);
}
