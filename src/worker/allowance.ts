import { TrialFault } from '../job/trial.js';
import { type Runner, RunnerDied } from './runner.js';

/** The time that one trial may still spend in a runner. Waiting for the device is not charged. */
export class Allowance {
  compileMs = 0;
  private spentMs = 0;

  constructor(private readonly seconds: number) {}

  renew(): void {
    this.spentMs = 0;
  }

  /** Waits for a call, and kills its runner if the time runs out. */
  async spend<T>(runner: Runner, doing: 'compiling' | 'running', call: Promise<T>): Promise<T> {
    const startMs = performance.now();
    let expiry: Error | undefined;
    const expire = (): void => {
      const message = `The trial passed timeoutSeconds (${this.seconds}) while ${doing}.`;
      // A kernel that hangs can hold up a compile beside it, so that one is only a suspect.
      const isInDoubt = doing === 'compiling' && runner.activity.some((method) => method !== 'compile');
      expiry = isInDoubt ? new RunnerDied(message, false) : new TrialFault('timeout', { message });
      runner.kill();
    };
    const timer = setTimeout(expire, Math.max(0, this.seconds * 1000 - this.spentMs));
    try {
      const result = await call;
      if (expiry) throw expiry;
      return result;
    } catch (error) {
      throw expiry ?? error;
    } finally {
      clearTimeout(timer);
      const ms = performance.now() - startMs;
      this.spentMs += ms;
      if (doing === 'compiling') this.compileMs += ms;
    }
  }
}
