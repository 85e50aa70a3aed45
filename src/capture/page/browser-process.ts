import { type ChildProcess, spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import type { BrowserContext } from 'playwright-core';
import { messageOf } from '../../util/errors.js';
import { standardArguments } from './browser-arguments.js';
import { DevToolsPipe } from './devtools-pipe.js';
import { findChromium } from './find-chromium.js';

const NOT_FOUND =
  'Capturing a page needs Chrome or Chromium, and neither was found. Install one, or set WGTUNE_CHROMIUM to the path of its program.';
const START_MS = 60_000;
const CLOSE_MS = 5000;
const KEPT_LOG_LENGTH = 2000;
const SHOWN_LOG_LINES = 3;

/** The user's browser, with one empty tab, on a profile that goes when it closes. */
export class BrowserProcess {
  readonly pipe: DevToolsPipe;
  private readonly program: string;
  private readonly profile: string;
  private readonly child: ChildProcess;
  private readonly exited: Promise<unknown>;
  private log = '';

  constructor(headless: boolean, furtherArguments: string[]) {
    const program = findChromium();
    if (!program) throw new Error(NOT_FOUND);
    this.program = program;
    this.profile = mkdtempSync(join(tmpdir(), 'wgtune-browser-'));
    const own = [`--user-data-dir=${this.profile}`, '--remote-debugging-pipe', 'about:blank'];
    this.child = spawn(program, [...standardArguments(headless), ...furtherArguments, ...own], {
      env: environmentFor(furtherArguments),
      stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
      // It must outlive Ctrl-C, to hand over what it has seen. It ends by itself once its pipe closes.
      detached: true,
    });
    const note = (text: string): void => {
      this.log = (this.log + text).slice(-KEPT_LOG_LENGTH);
    };
    this.child.stderr?.setEncoding('utf8').on('data', note);
    this.child.on('error', (error) => note(error.message));
    this.exited = new Promise((resolve) => this.child.once('exit', resolve).once('error', resolve));
    this.pipe = new DevToolsPipe(this.child.stdio[3] as Writable, this.child.stdio[4] as Readable);
    process.on('exit', this.discard);
  }

  async connect(): Promise<BrowserContext> {
    const { chromium } = await import('playwright-core');
    const ended = this.exited.then(() => Promise.reject(new Error('it ended at once.')));
    try {
      const connecting = chromium.connectOverCDP(this.pipe, { noDefaults: true, timeout: START_MS });
      return (await Promise.race([connecting, ended])).contexts()[0] as BrowserContext;
    } catch (error) {
      await this.close();
      const lastWords = this.log
        .trim()
        .split(/\s*\n\s*/)
        .slice(-SHOWN_LOG_LINES)
        .join(' ');
      const reason = lastWords || messageOf(error).replace(/\n.*/s, '');
      throw new Error(`The browser ${this.program} did not start: ${reason}`, { cause: error });
    }
  }

  async close(): Promise<void> {
    const impatience = setTimeout(() => this.kill(), CLOSE_MS);
    this.pipe.call(undefined, 'Browser.close');
    await this.exited;
    clearTimeout(impatience);
    this.discard();
  }

  private readonly discard = (): void => {
    process.off('exit', this.discard);
    this.kill();
    try {
      rmSync(this.profile, { recursive: true, force: true, maxRetries: 5 });
    } catch {
      // A profile that something still holds open is no reason to lose the capture.
    }
  };

  /** With its helpers, which share its process group. */
  private kill(): void {
    try {
      process.kill(-Number(this.child.pid), 'SIGKILL');
    } catch {
      this.child.kill('SIGKILL');
    }
  }
}

/** A list of Vulkan drivers would hide the browser's own SwiftShader from it. */
function environmentFor(browserArguments: string[]): NodeJS.ProcessEnv {
  if (!browserArguments.includes('--use-vulkan=swiftshader')) return process.env;
  return { ...process.env, VK_DRIVER_FILES: undefined, VK_ICD_FILENAMES: undefined };
}
