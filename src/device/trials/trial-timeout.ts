import type { Method } from '../../runtime/protocol.js';
import { TrialFault } from '../../spec/faults.js';
import { RunnerDied } from '../device.js';
import { Countdown } from '../runners/countdown.js';
import type { Runner } from '../runners/runner.js';

const RUNS_A_KERNEL: Method[] = ['check', 'time', 'capture', 'probe'];

/** The time that one trial may still spend in a runner. Waiting for the device is not charged. */
export class TrialTimeout {
  private compilingMs = 0;
  private spentMs = 0;

  /** It lasts `times` as long as `seconds`, the job's own setting. */
  constructor(
    private readonly seconds: number,
    private readonly times = 1,
  ) {}

  get compileMs(): number {
    return this.compilingMs;
  }

  get remainingMs(): number {
    return Math.max(0, this.seconds * this.times * 1000 - this.spentMs);
  }

  renew(): void {
    this.spentMs = 0;
  }

  /** Waits for a call, and kills its runner if the time runs out. */
  async spend<T>(runner: Runner, doing: 'compiling' | 'running', call: Promise<T>): Promise<T> {
    let expiry: Error | undefined;
    const expire = (): void => {
      const message = `The trial passed timeoutSeconds (${this.seconds}) while ${doing}.`;
      // A kernel that hangs can hold up a compile beside it, so that one is only a suspect.
      const isInDoubt = doing === 'compiling' && runner.activity.some((method) => RUNS_A_KERNEL.includes(method));
      expiry = isInDoubt ? new RunnerDied(message, false) : new TrialFault('timeout', { message });
      runner.kill(`a trial passed timeoutSeconds while ${doing}`);
    };
    const countdown = new Countdown(this.remainingMs, expire);
    try {
      const result = await call;
      if (expiry) throw expiry;
      return result;
    } catch (error) {
      throw expiry ?? error;
    } finally {
      const ms = countdown.stop();
      this.spentMs += ms;
      if (doing === 'compiling') this.compilingMs += ms;
    }
  }
}
