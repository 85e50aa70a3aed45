import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { DeviceUnavailable } from '../../device/device.js';
import type { Runner } from '../../device/runners/runner.js';
import { COMPILES_PER_RUNNER } from '../../device/runners/runner-pool.js';
import type { RunnerOptions } from '../../runtime/protocol.js';
import type { DeviceInfo } from '../../spec/results/device.js';
import { clamp, range } from '../../util/collections.js';
import { messageOf } from '../../util/errors.js';
import { adaptersFor, isSoftware, type RankedAdapter } from './adapter-choice.js';
import { idPrefixOf } from './device-id.js';
import { forkRunner } from './runner-process.js';

const START_ATTEMPTS = 3;
/** Past this, the device cannot time configs as fast as they are compiled. */
const MAX_RUNNERS = 12;
/** Enough for a small job on a GPU: two that compile, and the filler's. */
const EARLY_RUNNERS = 3;
/** A driver opens devices one at a time. With more at once, the first would be as late as the last. */
const OPENING_AT_ONCE = 2;

/** One adapter of this machine, and the way to runners on it. */
export interface OpenAdapter {
  info: Omit<DeviceInfo, 'id'>;
  /** How many runners the cores can keep busy. */
  runnerCount: number;
  /** Gives a runner whose device is open, or throws `DeviceUnavailable`. */
  launch(): Promise<Runner>;
}

export interface AdapterChoice {
  /** Absent where the job asks for a device that this machine lacks. */
  adapter?: OpenAdapter;
  ranked: RankedAdapter[];
}

/** Starts this process's runners, and ends them. It loads little, so that it can begin before all else. */
export class DawnRunners {
  private readonly alive = new Set<Runner>();
  private readonly abandoning = new AbortController();
  /** Processes that have started, and have no device yet. */
  private idle: Runner[] = [];
  private readonly opening = range(OPENING_AT_ONCE).map((): Promise<unknown> => Promise.resolve());
  private env: Record<string, string> = {};
  private isClosed = false;

  constructor() {
    setMaxListeners(0, this.abandoning.signal);
  }

  /** The best adapter that works, among those that a job's `device` allows. Listing begins before `request` is known. */
  async openBest(request: Promise<string | undefined>, say: (message: string) => void): Promise<AdapterChoice> {
    const ranked = await this.list(say);
    const wanted = await request;
    const named = adaptersFor(ranked, wanted);
    const allowed = named.length > 0 ? named : ranked.filter(({ name }) => wanted?.startsWith(idPrefixOf(name)));
    for (const [index, { name }] of allowed.entries()) {
      try {
        return { adapter: await this.open(name), ranked };
      } catch (error) {
        if (index === allowed.length - 1 || this.isClosed) throw error;
        say(messageOf(error));
      }
    }
    return { ranked };
  }

  async open(name: string): Promise<OpenAdapter> {
    const options = { adapter: name, forceWallClock: process.env.WGTUNE_TIMER === 'wall-clock' };
    // A software adapter compiles while it holds the device, so more runners would only wait.
    const byCores = clamp(Math.ceil(availableParallelism() / COMPILES_PER_RUNNER), 1, MAX_RUNNERS);
    const first = this.start(options);
    const others = range(isSoftware(name) ? 0 : Math.min(byCores, EARLY_RUNNERS - 1));
    // The first has the driver to itself, and the others follow it.
    const early = [first, ...others.map(() => first.then(() => this.start(options)))];
    for (const each of early) each.catch(() => {});
    const { info } = await first;
    if (info.software) for (const runner of this.idle.splice(0)) runner.kill();
    return {
      info,
      runnerCount: info.software ? 1 : byCores,
      launch: async () => (await (early.shift() ?? this.start(options))).runner,
    };
  }

  /** Resolves once all are gone. */
  async close(): Promise<void> {
    this.isClosed = true;
    for (const runner of this.alive) runner.kill();
    await Promise.all([...this.alive].map(({ ended }) => ended));
  }

  /** Like `close`, for a process that is about to end. NVIDIA's driver takes 45 ms over each runner's exit. */
  abandon(): void {
    this.isClosed = true;
    this.abandoning.abort();
  }

  /** Asks a process that then goes on to be the first runner. */
  private async list(say: (message: string) => void): Promise<RankedAdapter[]> {
    const lister = this.fork();
    const listing = lister.call('listAdapters');
    this.idle = [lister, ...range(availableParallelism() > 2 ? EARLY_RUNNERS - 1 : 0).map(() => this.fork())];
    const ranked = await listing;
    if ('error' in ranked) throw new Error(ranked.error);
    if (ranked.length > 0) return ranked;
    for (const runner of this.idle.splice(0)) runner.kill();
    const software = await (await import('./adapters.js')).findSoftwareAdapters(say);
    this.env = software.env;
    return software.ranked;
  }

  private fork(): Runner {
    if (this.isClosed) throw new DeviceUnavailable('The device is being closed.');
    const runner = forkRunner(this.env, this.abandoning.signal);
    this.alive.add(runner);
    void runner.ended.then(() => this.alive.delete(runner));
    return runner;
  }

  private async start(options: RunnerOptions): Promise<{ runner: Runner; info: OpenAdapter['info'] }> {
    for (let attempt = 1; ; attempt++) {
      const runner = this.idle.shift() ?? this.fork();
      const opened = (this.opening.shift() as Promise<unknown>).then(() => runner.call('open', options));
      this.opening.push(opened.catch(() => {}));
      try {
        return { runner, info: await opened };
      } catch (error) {
        runner.kill();
        if (attempt === START_ATTEMPTS)
          throw new DeviceUnavailable(`The device "${options.adapter}" cannot be opened: ${messageOf(error)}`);
      }
    }
  }
}
