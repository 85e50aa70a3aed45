import { type ChildProcess, fork } from 'node:child_process';
import { type Method, ON_THE_DEVICE, type Reply, type RunnerApi } from '../runtime/protocol.js';
import { TrialFault } from '../spec/faults.js';
import { InvalidJob } from '../spec/invalid.js';
import { packagePath } from '../util/package.js';
import { Countdown } from './countdown.js';
import { runnerEnvironment } from './runner-environment.js';

const KEPT_STDERR_CHARACTERS = 2000;
const KEPT_STDERR_LINES = 3;

/** Ends a runner that is stuck in wgtune's own work. A user's code runs under the trial's timeout instead. */
const DEADLINES_MS: Partial<Record<Method, number>> = {
  open: 120_000,
  load: 15_000,
  boost: 15_000,
  stage: 1_800_000,
  stageExpected: 120_000,
  upload: 120_000,
  findWeakChecks: 120_000,
  unload: 10_000,
  clear: 10_000,
};

/** The runner ended before it answered. `wasKilled` says that the worker ended it, for some other call's sake. */
export class RunnerDied extends Error {
  constructor(
    message: string,
    readonly wasKilled: boolean,
  ) {
    super(message);
  }
}

type Result<M extends Method> = Awaited<ReturnType<RunnerApi[M]>>;

/** A child process that holds a Dawn device. A shader can hang or crash a driver, and only a process can be killed. */
export class Runner {
  readonly ended: Promise<RunnerDied>;
  /** Resolves once the calls on the device that have been made so far have ended. A new one waits for those. */
  deviceCalls: Promise<unknown> = Promise.resolve();
  private readonly child: ChildProcess;
  private readonly pending = new Map<number, { method: Method; settle: (reply: Reply | RunnerDied) => void }>();
  private death: RunnerDied | undefined;
  private wasKilled = false;
  private stderr = '';
  private calls = 0;

  constructor() {
    this.child = fork(packagePath('dist/hosts/node/dawn/runner-main.js'), {
      execArgv: ['--expose-gc'],
      env: runnerEnvironment(process.env),
      stdio: ['pipe', 'ignore', 'pipe', 'ipc'],
    });
    this.child.stderr?.on('data', (chunk) => {
      this.stderr = (this.stderr + chunk).slice(-KEPT_STDERR_CHARACTERS);
    });
    this.child.on('message', (reply: Reply) => this.pending.get(reply.call)?.settle(reply));
    this.ended = new Promise((resolve) => {
      this.child.once('close', (code, signal) => resolve(this.bury(signal ?? `exit code ${code}`)));
      this.child.once('error', (error) => resolve(this.bury(error.message)));
    });
  }

  get isAlive(): boolean {
    return !this.death && !this.wasKilled;
  }

  /** The calls that it has not yet answered. */
  get activity(): Method[] {
    return [...this.pending.values()].map(({ method }) => method);
  }

  call<M extends Method>(method: M, ...[argument]: Parameters<RunnerApi[M]>): Promise<Result<M>> {
    const reply = this.send(method, argument) as Promise<Result<M>>;
    const ended = reply.catch(() => {});
    const deadlineMs = DEADLINES_MS[method];
    const started = ON_THE_DEVICE.has(method) ? this.deviceCalls : Promise.resolve();
    if (ON_THE_DEVICE.has(method)) this.deviceCalls = ended;
    if (deadlineMs) void started.then(() => this.killUnless(ended, deadlineMs));
    return reply;
  }

  /** Gives `work` so long to settle. */
  killUnless(work: Promise<unknown>, ms: number): void {
    const countdown = new Countdown(ms, () => this.kill());
    const spare = (): number => countdown.stop();
    work.then(spare, spare);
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
      // A send fails only where the process is ending, and that settles the call.
      this.child.send({ call, method, argument }, () => {});
    });
  }

  /** Calls in flight fail once the process is really gone, and so off the device. */
  kill(): void {
    this.wasKilled = true;
    this.child.kill('SIGKILL');
  }

  private bury(cause: string): RunnerDied {
    const lines = this.stderr.split('\n').filter((line) => line.trim() && !line.startsWith('Warning:'));
    const message = [`The process that held the device ended (${cause}).`, ...lines.slice(-KEPT_STDERR_LINES)].join(
      ' ',
    );
    const death = this.death ?? new RunnerDied(message, this.wasKilled);
    this.death = death;
    for (const { settle } of [...this.pending.values()]) settle(death);
    return death;
  }
}
