import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter } from 'node:path';
import { findChromium } from '../../capture/page/find-chromium.js';
import { hasDisplay } from '../../util/display.js';

export interface OpenedLink {
  /** Rejects where the browser is known not to come. It never resolves. */
  failure: Promise<never>;
  close(): Promise<void>;
}

const NEVER = new Promise<never>(() => {});
const OPENERS: Partial<Record<NodeJS.Platform, string[]>> = {
  darwin: ['open'],
  // Unlike `start`, it needs no shell, which would read the link's ampersand.
  win32: ['rundll32', 'url.dll,FileProtocolHandler'],
};

/** In the browser that BROWSER or WGTUNE_CHROMIUM names, or else the default one. */
export async function openLink(url: string): Promise<OpenedLink> {
  const { BROWSER, WGTUNE_CHROMIUM } = process.env;
  const headless = !hasDisplay();
  if (BROWSER?.trim()) return { failure: BROWSER === 'none' ? NEVER : runFirst(BROWSER, url), close: async () => {} };
  if (WGTUNE_CHROMIUM || (headless && findChromium())) return openInChromium(url, headless);
  return { failure: run([...(OPENERS[process.platform] ?? ['xdg-open']), url]), close: async () => {} };
}

/** By convention BROWSER lists commands to try, as PATH lists folders, and `%s` stands for the link. */
export function commandsIn(variable: string, url: string): string[][] {
  const entries = variable.match(new RegExp(`(?:"[^"]*"|'[^']*'|://|[^${delimiter}])+`, 'g')) ?? [];
  return entries.map((entry) => {
    const given = existsSync(entry) ? [entry] : (entry.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []);
    const words = given.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
    return entry.includes('%s') ? words.map((word) => word.replaceAll('%s', () => url)) : [...words, url];
  });
}

function runFirst(variable: string, url: string): Promise<never> {
  const none: Promise<never> = Promise.reject(new Error('BROWSER names no program.'));
  return commandsIn(variable, url).reduce((earlier, command) => earlier.catch(() => run(command)), none);
}

/** It is left running, since it may be the user's own browser. A launcher ends at once, with 0. */
function run([program = '', ...words]: string[]): Promise<never> {
  return new Promise((_, reject) => {
    const fail = (cause: string): void =>
      reject(new Error(`Cannot open a browser with ${program}: ${cause}. Name one in BROWSER, or set that to "none".`));
    spawn(program, words, { stdio: 'ignore', detached: true })
      .on('error', ({ code, message }: NodeJS.ErrnoException) => fail(code === 'ENOENT' ? 'it was not found' : message))
      .on('exit', (code) => code && fail(`it ended with code ${code}`))
      .unref();
  });
}

/** On a profile of its own, which goes at the end. */
async function openInChromium(url: string, headless: boolean): Promise<OpenedLink> {
  const [{ BrowserProcess }, { adapterArguments }, { checkWebGpu }] = await Promise.all([
    import('../../capture/page/browser-process.js'),
    import('../../capture/page/adapter-arguments.js'),
    import('../../capture/page/visit.js'),
  ]);
  const browser = new BrowserProcess(headless, await adapterArguments(headless));
  const context = await browser.connect();
  const visit = async (): Promise<never> => {
    const tab = context.pages()[0] ?? (await context.waitForEvent('page'));
    await tab.goto(url);
    await checkWebGpu(tab);
    return NEVER;
  };
  return { failure: visit(), close: () => browser.close() };
}
