import type { RunnerOptions } from '../runtime/protocol.js';
import type { DeviceInfo } from '../spec/results/device.js';
import { messageOf } from '../util/errors.js';
import { Runner } from './runner.js';

const START_ATTEMPTS = 3;

/** No runner can be started, so the fault lies with the device and not with a job. */
export class DeviceUnavailable extends Error {}

export interface WarmRunner {
  runner: Runner;
  info: Omit<DeviceInfo, 'id'>;
}

/** Keeps a runner warm in each numbered slot, and replaces those that die. */
export class RunnerPool {
  onReplace = (_slot: number, _cause: string): void => {};
  private readonly slots = new Map<number, Promise<WarmRunner>>();
  private readonly processes = new Set<Runner>();
  private isClosed = false;

  constructor(private readonly options: RunnerOptions) {}

  async get(slot: number): Promise<WarmRunner> {
    for (;;) {
      const starting = this.slots.get(slot) ?? this.start(slot);
      this.slots.set(slot, starting);
      const warm = await starting;
      if (warm.runner.isAlive) return warm;
      if (this.slots.get(slot) === starting) this.slots.delete(slot);
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const runner of this.processes) runner.kill();
    await Promise.all([...this.processes].map(({ ended }) => ended));
  }

  private async start(slot: number): Promise<WarmRunner> {
    let cause = 'the worker is stopping';
    for (let attempt = 0; attempt < START_ATTEMPTS && !this.isClosed; attempt++) {
      const runner = new Runner();
      this.processes.add(runner);
      void runner.ended.then(() => this.processes.delete(runner));
      try {
        const info = await runner.call('open', this.options);
        void runner.ended.then(({ message }) => this.replace(slot, message));
        return { runner, info };
      } catch (error) {
        runner.kill();
        cause = messageOf(error);
      }
    }
    throw new DeviceUnavailable(`The device "${this.options.adapter}" cannot be opened: ${cause}`);
  }

  private replace(slot: number, cause: string): void {
    if (this.isClosed) return;
    this.onReplace(slot, cause);
    // A failure stays in the slot, for the next job to meet.
    this.get(slot).catch(() => {});
  }
}
