import { spawn } from 'node:child_process';
import { EventEmitter, once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const RESTART_DELAY_MS = 200;
const STOP_GRACE_MS = 12_000;

const families = new Set();
process.once('exit', () => {
  for (const pid of families) signal(-pid, 'SIGKILL');
});

/** Linux only. */
export function childrenOf(pid) {
  try {
    return readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);
  } catch {
    return [];
  }
}

/** False where the process has already gone. */
export function signal(pid, name) {
  try {
    return process.kill(pid, name);
  } catch {
    return false;
  }
}

/**
 * A Node program and all that it starts, kept running as a service manager would. It emits each `line` of its standard
 * error, and `crash` where it ended unasked.
 */
export class Member extends EventEmitter {
  /** How long it stays down after its next end. With Infinity, until `start` is called. */
  downMs = RESTART_DELAY_MS;
  #child;
  #restart;
  #wasKilled = false;

  constructor(name, args, env) {
    super();
    Object.assign(this, { name, args, env });
  }

  get pid() {
    return this.#child?.pid;
  }

  start() {
    // In a process group of its own, so that one signal reaches the whole family.
    const child = spawn(process.execPath, this.args, {
      env: this.env,
      detached: true,
      stdio: ['ignore', 'ignore', 'pipe'],
    });
    [this.#child, this.#wasKilled] = [child, false];
    createInterface(child.stderr).on('line', (line) => this.emit('line', line));
    families.add(child.pid);
    child.once('exit', (code, killedBy) => {
      signal(-child.pid, 'SIGKILL');
      families.delete(child.pid);
      this.#child = undefined;
      if (!this.#wasKilled) this.emit('crash', killedBy ?? `exit code ${code}`);
      if (Number.isFinite(this.downMs)) this.#restart = setTimeout(() => this.start(), this.downMs);
      this.downMs = RESTART_DELAY_MS;
    });
    return this;
  }

  signalFamily(name) {
    if (name === 'SIGKILL') this.#wasKilled = true;
    return this.pid !== undefined && signal(-this.pid, name);
  }

  async stop() {
    [this.downMs, this.#wasKilled] = [Number.POSITIVE_INFINITY, true];
    clearTimeout(this.#restart);
    if (!this.#child) return;
    const exited = once(this.#child, 'exit');
    const timer = setTimeout(() => this.signalFamily('SIGKILL'), STOP_GRACE_MS);
    this.signalFamily('SIGCONT');
    this.#child.kill();
    await exited;
    clearTimeout(timer);
  }
}
