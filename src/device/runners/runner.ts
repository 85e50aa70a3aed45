import {
  type HostApi,
  type Method,
  ON_THE_DEVICE,
  type Reply,
  type Request,
  type RunnerApi,
} from '../../runtime/protocol.js';
import { TrialFault } from '../../spec/faults.js';
import { InvalidJob } from '../../spec/invalid.js';
import { RunnerDied } from '../device.js';
import { Countdown } from './countdown.js';

/** Ends a runner that is stuck in wgtune's own work. A user's code runs under the trial's timeout instead. */
const DEADLINES_MS: Partial<Record<Method, number>> = {
  listAdapters: 60_000,
  open: 120_000,
  surveyTimer: 60_000,
  load: 15_000,
  boost: 15_000,
  stage: 1_800_000,
  stageExpected: 120_000,
  upload: 120_000,
  findWeakChecks: 120_000,
  unload: 10_000,
  clear: 10_000,
};

/** The way to a runtime, wherever that runs. */
export interface Connection {
  /** Resolves with the cause, once the runtime is gone and so off the device. */
  readonly ended: Promise<string>;
  send(request: Request): void;
  kill(): void;
}

type Api = RunnerApi & HostApi;
type Result<M extends Method> = Awaited<ReturnType<Api[M]>>;

/** A runtime with a WebGPU device of its own. A shader can hang or crash a driver, so a runner can be killed. */
export class Runner {
  readonly ended: Promise<RunnerDied>;
  private readonly connection: Connection;
  private readonly pending = new Map<number, { method: Method; settle: (reply: Reply | RunnerDied) => void }>();
  private lastDeviceCall: Promise<unknown> = Promise.resolve();
  private death: RunnerDied | undefined;
  private wasKilled = false;
  private killReason: string | undefined;
  private calls = 0;

  constructor(connect: (onReply: (reply: Reply) => void) => Connection) {
    this.connection = connect((reply) => this.pending.get(reply.call)?.settle(reply));
    this.ended = this.connection.ended.then((cause) => {
      const message = this.killReason ? `wgtune ended the runner, because ${this.killReason}.` : cause;
      const death = new RunnerDied(message, this.wasKilled);
      this.death = death;
      for (const { settle } of [...this.pending.values()]) settle(death);
      return death;
    });
  }

  get isAlive(): boolean {
    return !this.death && !this.wasKilled;
  }

  /** The calls that it has not yet answered. */
  get activity(): Method[] {
    return [...this.pending.values()].map(({ method }) => method);
  }

  /** Resolves once the calls on the device that have been made so far have ended. A new one waits for those. */
  get deviceCalls(): Promise<unknown> {
    return this.lastDeviceCall;
  }

  call<M extends Method>(method: M, ...[argument]: Parameters<Api[M]>): Promise<Result<M>> {
    const reply = this.send(method, argument) as Promise<Result<M>>;
    const ended = reply.catch(() => {});
    const deadlineMs = DEADLINES_MS[method];
    const started = ON_THE_DEVICE.has(method) ? this.lastDeviceCall : Promise.resolve();
    // A refused batch is answered before the earlier ones that are still on the device.
    if (ON_THE_DEVICE.has(method)) this.lastDeviceCall = started.then(() => ended);
    if (deadlineMs)
      void started.then(() => this.killUnless(ended, deadlineMs, `"${method}" took over ${deadlineMs / 1000} s`));
    return reply;
  }

  /** Gives `work` so long to settle. */
  killUnless(work: Promise<unknown>, ms: number, reason?: string): void {
    const countdown = new Countdown(ms, () => this.kill(reason));
    const spare = (): number => countdown.stop();
    work.then(spare, spare);
  }

  /** Calls in flight fail once the runtime is really gone. Without a `reason`, the log cannot tell this from a crash. */
  kill(reason?: string): void {
    this.killReason ??= reason;
    this.wasKilled = true;
    this.connection.kill();
  }

  private send(method: Method, argument: unknown): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.death) return reject(new RunnerDied(this.death.message, true));
      const call = this.calls++;
      const settle = (reply: Reply | RunnerDied): void => {
        this.pending.delete(call);
        if (reply instanceof RunnerDied) reject(reply);
        else if ('fault' in reply) reject(new TrialFault(reply.fault.status, reply.fault.detail));
        else if ('invalid' in reply) reject(new InvalidJob(reply.invalid));
        else if ('fullDisk' in reply) reject(Object.assign(new Error(reply.fullDisk), { code: 'ENOSPC' }));
        else resolve(reply.result);
      };
      this.pending.set(call, { method, settle });
      this.connection.send({ call, method, argument });
    });
  }
}
