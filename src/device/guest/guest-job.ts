import { TrialFault } from '../../spec/faults.js';
import { TimerPool } from '../../timing/slot-timer.js';
import { cached } from '../../util/collections.js';
import { allowManyListeners } from '../../util/promises.js';
import { textHash } from '../../util/text-hash.js';
import type { CaseSession, CaseSetup, Device, JobSession, Meter, Runnable, TrialOutcome } from '../device.js';
import type { Call, Calls, Report } from '../wire/messages.js';
import type { CrashRecord } from './crash-record.js';
import { wireRetiming, wireTrial } from './wire-forms.js';

export type CaseCall = Exclude<Call, { method: 'prepare' | 'closeJob' | 'readOutput' }>;

interface OpenCase {
  session: CaseSession;
  /** Tells one case's work from another's in the crash record. */
  dataHash: number;
  unwanted: Map<number, AbortController>;
  calls: Set<Promise<unknown>>;
}

/** One job in a guest's page: makes the service's calls on the page's own device. */
export class GuestJob {
  private readonly stopper = new AbortController();
  private readonly session: JobSession;
  private open: OpenCase | undefined;
  private phasesMs: Report['phasesMs'] = {};
  private timers = new TimerPool();
  private compiles = 0;

  constructor(
    device: Device,
    private readonly crashes: CrashRecord,
  ) {
    const meter: Meter = {
      addPhase: (phase, ms) => {
        this.phasesMs[phase] = (this.phasesMs[phase] ?? 0) + ms;
      },
      addRuns: (timer, ms, runs) => this.timers.add(timer, ms, runs),
      addCompile: () => this.compiles++,
    };
    this.session = device.openJob(meter, this.stopper.signal);
  }

  /** What was spent is given once. */
  takeReport(): Report {
    const { phasesMs, timers, compiles, open } = this;
    const { drift, seesInterruptions, refusal } = this.session;
    [this.phasesMs, this.timers, this.compiles] = [{}, new TimerPool(), 0];
    const { parallelism, sharesSpans } = open?.session ?? {};
    const spent = { phasesMs, timers: timers.totals, compiles };
    return { ...spent, drift, seesInterruptions, refusesNewConfigs: !!refusal, parallelism, sharesSpans };
  }

  async openCase(setup: CaseSetup): Promise<void> {
    if (this.stopper.signal.aborted) return;
    const session = await this.session.openCase(setup);
    this.open = { session, dataHash: textHash(JSON.stringify(setup.dataset)), unwanted: new Map(), calls: new Set() };
  }

  call(call: CaseCall): Promise<unknown> {
    const { open } = this;
    if (!open) return Promise.reject(new Error('No case is open.'));
    const answer = this.answer(open, call);
    const forget = (): unknown => open.calls.delete(answer);
    open.calls.add(answer);
    answer.then(forget, forget);
    return answer;
  }

  precompile(configs: Runnable[], unwanted: number): void {
    if (!this.crashes.isInvestigating) this.open?.session.precompile(configs, this.controller(unwanted).signal);
  }

  unwant(unwanted: number): void {
    this.controller(unwanted).abort();
  }

  abortCase(): void {
    this.open?.session.abort(new Error('The service has stopped the case.'));
  }

  abort(): void {
    this.stopper.abort(new Error('The job was stopped.'));
  }

  /** The service does not wait for calls that it has given up, so that is done here. */
  async closeCase(): Promise<void> {
    const { open } = this;
    if (open?.calls.size) this.abortCase();
    await Promise.allSettled(open?.calls ?? []);
    this.open = undefined;
    await open?.session.close();
  }

  async close(): Promise<void> {
    await this.closeCase();
    await this.session.close();
  }

  private async answer({ session, dataHash }: OpenCase, { method, argument }: CaseCall): Promise<unknown> {
    const watch = <T>(configs: Runnable[], work: () => Promise<T>): Promise<T> => {
      const programs = JSON.stringify(configs.map(({ program }) => program));
      return this.crashes.watch(`${method} ${textHash(programs, dataHash)}`, work);
    };
    switch (method) {
      case 'runTrial': {
        const { request, unwanted }: Calls['runTrial'] = argument;
        const { signal } = this.controller(unwanted);
        return wireTrial(await watch([request.config], () => session.runTrial(request, signal)).catch(asOutcome));
      }
      case 'retime': {
        const configs = argument.configs.map(({ config }) => config);
        return wireRetiming(await watch(configs, () => session.retime(argument)));
      }
      case 'expectOutputsOf':
        return watch([argument], () => session.expectOutputsOf(argument));
      case 'audit':
        return watch([argument.config], () => session.audit(argument));
      case 'captureOutputs': {
        const { config, buffers } = argument;
        const { outputs, mismatch } = await watch([config], () => session.captureOutputs(config, buffers));
        return { ids: buffers.map((name) => outputs[name]), mismatch };
      }
    }
  }

  private controller(unwanted: number): AbortController {
    return cached(this.open?.unwanted ?? new Map(), unwanted, () => {
      const controller = new AbortController();
      allowManyListeners(controller.signal);
      return controller;
    });
  }
}

function asOutcome(error: unknown): TrialOutcome {
  if (error instanceof TrialFault) return { fault: error, compileMs: 0 };
  throw error;
}
