import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { vi } from 'vitest';
import { packagePath } from '../../src/util/package.js';

export type Environment = Record<string, string>;

/** Repeats an assertion until it holds. */
export function eventually<T>(check: () => T | Promise<T>, timeout = 60_000): Promise<T> {
  return vi.waitFor(check, { timeout, interval: 25 });
}

/** The built `wgtune` command, in a process of its own. */
export class Command {
  stdout = '';
  stderr = '';
  /** The exit code or the signal. Comes once its children, which share its output, have ended too. */
  readonly ended: Promise<number | string>;
  private readonly child: ChildProcess;

  constructor(args: string[], env: Environment & { WGTUNE_DATA_DIR: string }) {
    this.child = spawn(process.execPath, [packagePath('dist/cli/main.js'), ...args], {
      env: { ...process.env, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    for (const stream of ['stdout', 'stderr'] as const) {
      this.child[stream]?.setEncoding('utf8').on('data', (text) => {
        this[stream] += text;
      });
    }
    this.ended = once(this.child, 'close').then(([code, signal]) => code ?? signal);
  }

  get pid(): number {
    return this.child.pid as number;
  }

  /** Waits for standard error to match, and fails if the command ends first. */
  async says(pattern: RegExp): Promise<RegExpExecArray> {
    for (let hasEnded = false; ; ) {
      const match = pattern.exec(this.stderr);
      if (match) return match;
      if (hasEnded) throw new Error(`wgtune ended without saying ${pattern}:\n${this.stderr}`);
      const more = once(this.child.stderr as NodeJS.ReadableStream, 'data');
      hasEnded = await Promise.race([more.then(() => false), this.ended.then(() => true)]);
    }
  }

  stop(signal: NodeJS.Signals = 'SIGTERM'): Promise<number | string> {
    this.child.kill(signal);
    return this.ended;
  }
}
