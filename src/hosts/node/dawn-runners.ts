import { setMaxListeners } from 'node:events';
import { availableParallelism } from 'node:os';
import { Semaphore } from 'async-mutex';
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
/** Started before the job is known: one that compiles, the filler's, and the first that a large job adds. */
const EARLY_PROCESSES = 3;
/**
 * A driver does much of a runner's start under one lock, so runners that start together are all as late as the last.
 * They go through its two steps in turn instead, and each is of use as soon as it is through.
 */
const AT_ONCE = { loadingDriver: 1, openingDevice: 2 };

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
  private readonly loadingDriver = new Semaphore(AT_ONCE.loadingDriver);
  private readonly openingDevice = new Semaphore(AT_ONCE.openingDevice);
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
    // A GPU's filler has a runner of its own, which every job needs.
    const early = isSoftware(name) ? [first] : [first, this.start(options)];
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
    this.idle = [lister, ...range(availableParallelism() > 2 ? EARLY_PROCESSES - 1 : 0).map(() => this.fork())];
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
      try {
        await this.loadingDriver.runExclusive(() => runner.call('listAdapters'));
        return { runner, info: await this.openingDevice.runExclusive(() => runner.call('open', options)) };
      } catch (error) {
        runner.kill();
        if (attempt === START_ATTEMPTS)
          throw new DeviceUnavailable(`The device "${options.adapter}" cannot be opened: ${messageOf(error)}`);
      }
    }
  }
}
