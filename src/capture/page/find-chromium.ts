import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

const ON_PATH = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
const ON_LINUX = ['/opt/google/chrome/chrome', '/usr/bin/chromium', '/snap/bin/chromium'];
const ON_MACOS = ['Google Chrome', 'Chromium'].map((name) => `Applications/${name}.app/Contents/MacOS/${name}`);
const ON_WINDOWS = ['Google/Chrome', 'Chromium'].map((folder) => `${folder}/Application/chrome.exe`);

/** The program that WGTUNE_CHROMIUM names, or else a Chrome or Chromium on PATH or where installers put one. */
export function findChromium(env = process.env, platform = process.platform): string | undefined {
  const folders = (env.PATH ?? '').split(delimiter);
  const chosen = env.WGTUNE_CHROMIUM;
  if (!chosen) return [...within(folders, ON_PATH), ...usualPlaces(env, platform)].find(existsSync);
  const found = [chosen, ...within(folders, [chosen])].find(existsSync);
  if (!found) throw new Error(`WGTUNE_CHROMIUM is ${chosen}, which does not exist.`);
  return found;
}

function usualPlaces(env: NodeJS.ProcessEnv, platform: NodeJS.Platform): string[] {
  if (platform === 'darwin') return within(['/', homedir()], ON_MACOS);
  if (platform === 'win32') return within([env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA], ON_WINDOWS);
  return ON_LINUX;
}

function within(folders: (string | undefined)[], names: string[]): string[] {
  return names.flatMap((name) => folders.flatMap((folder) => (folder ? [join(folder, name)] : [])));
}
