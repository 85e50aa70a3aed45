import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import type { Logger } from 'pino';
import type { Signals } from '../queue/signals.js';
import { packagePath } from '../util/package.js';
import { pause } from '../util/promises.js';
import type { AdapterRoster } from './adapter-roster.js';

const RESTART_DELAY_MS = { first: 100, longest: 30_000 };
/** A worker that lived this long did start properly, so the next restart need not back off. */
const HEALTHY_AFTER_MS = 3000;
const STOP_GRACE_MS = 5000;

/** Keeps one worker process running for each adapter. */
export class Supervisor {
  private readonly stopper = new AbortController();
  private readonly children = new Set<ChildProcess>();
  private readonly loops: Promise<void>[];

  constructor(
    private readonly roster: Pick<AdapterRoster, 'names' | 'noteFailure'>,
    workerEnv: Record<string, string>,
    private readonly signals: Signals,
    private readonly log: Logger,
  ) {
    const env = { ...process.env, ...workerEnv };
    this.loops = roster.names.map((name) => this.keepRunning(name, env));
  }

  /** Asks the workers to hand their jobs back, and kills those that do not. */
  async stop(): Promise<void> {
    this.stopper.abort();
    for (const child of this.children) if (child.connected) child.disconnect();
    const timer = setTimeout(() => {
      for (const child of this.children) child.kill('SIGKILL');
    }, STOP_GRACE_MS);
    await Promise.all(this.loops);
    clearTimeout(timer);
  }

  private async keepRunning(adapter: string, env: NodeJS.ProcessEnv): Promise<void> {
    const { signal } = this.stopper;
    for (let delayMs = RESTART_DELAY_MS.first; !signal.aborted; ) {
      const startMs = performance.now();
      const child = fork(packagePath('dist/service/worker-main.js'), [adapter], { env, execArgv: [] });
      this.children.add(child);
      this.signals.link(child);
      const [code, killedBy] = await once(child, 'exit').catch((error) => [error.message]);
      this.children.delete(child);
      const wasHealthy = killedBy === 'SIGKILL' || performance.now() - startMs > HEALTHY_AFTER_MS;
      delayMs = wasHealthy ? RESTART_DELAY_MS.first : Math.min(2 * delayMs, RESTART_DELAY_MS.longest);
      // Ctrl-C reaches the workers too, and one that is still starting has no handler to end it with 0.
      const wasAskedToStop = code === 0 || killedBy === 'SIGINT' || killedBy === 'SIGTERM';
      if (!signal.aborted && !wasAskedToStop) {
        this.log.error({ adapter, code, killedBy }, 'A worker ended; starting another');
        if (killedBy !== 'SIGKILL') void this.roster.noteFailure(adapter);
      }
      await pause(delayMs, signal);
    }
  }
}
