import type { CaseSession } from '../../device/device.js';
import type { CasePlan } from '../../plan/job/case-plan.js';
import type { ConfigPlan } from '../../plan/kernel/kernel-plan.js';
import { unstatedOutputs } from '../../plan/program.js';
import { JobFault, TrialFault } from '../../spec/faults.js';
import type { DeviceLimits } from '../../spec/results/device.js';
import type { Candidate } from '../results/ranking.js';
import { placeFault } from './trial-records.js';

/** Sees that the device has the right outputs where the job does not state them: a reference's, or a baseline's. */
export class Verifier {
  private appointed: ConfigPlan | undefined;
  private preparing: Promise<void> | undefined;

  /** `earlier` is the baseline of an earlier attempt or visit, in a job that has one. */
  constructor(
    private readonly plan: CasePlan,
    private readonly session: CaseSession,
    private readonly limits: DeviceLimits,
    earlier: Candidate | undefined,
  ) {
    if (plan.verification === 'baseline') this.appointed = earlier?.engine.kernel.draft(earlier.point);
    if (unstatedOutputs(plan.dataset).length === 0) this.preparing = Promise.resolve();
  }

  /** In a job that is verified by a baseline, the config that is it. */
  get baseline(): ConfigPlan | undefined {
    return this.appointed;
  }

  /** While this holds, trials run one at a time, so that the baseline is the first config that runs. */
  get needsBaseline(): boolean {
    return this.plan.verification === 'baseline' && !this.appointed;
  }

  /** Where it `hasRun` as the baseline, the device has its outputs already. */
  appoint(config: ConfigPlan, { hasRun }: { hasRun: boolean }): void {
    this.appointed = config;
    if (hasRun) this.preparing = Promise.resolve();
  }

  /** The next config that is ok becomes the baseline. */
  dismiss(): void {
    [this.appointed, this.preparing] = [undefined, undefined];
  }

  /** Resolves once the right outputs are known. The work starts at the first call: a job that reuses all needs none. */
  ready(): Promise<void> {
    if (this.needsBaseline) return Promise.resolve();
    if (!this.preparing) {
      this.preparing = this.prepare();
      // The trial that started it may fail to compile, and never wait. `settled` then reports the fault.
      this.preparing.catch(() => {});
    }
    return this.preparing;
  }

  async settled(): Promise<void> {
    await this.preparing;
  }

  /** Not async: a reference that cannot be planned must fail before any trial starts. */
  private prepare(): Promise<void> {
    let source: ConfigPlan;
    try {
      source = this.appointed ?? (this.plan.reference?.plan([], this.limits) as ConfigPlan);
    } catch (error) {
      throw this.asJobFault(error);
    }
    return this.session.expectOutputsOf(source).catch((error) => {
      throw this.asJobFault(error instanceof TrialFault ? placeFault(error, source) : error);
    });
  }

  private asJobFault(error: unknown): unknown {
    if (!(error instanceof TrialFault)) return error;
    const { status, detail, message } = error;
    const place = detail.line ? ` at line ${detail.line}, column ${detail.column}` : '';
    return new JobFault('reference-failed', `The ${this.plan.verification} ended in ${status}${place}: ${message}`);
  }
}
