import { JobFault, type Notice } from '../job/job.js';
import { TrialFault } from '../job/trial.js';
import type { JobPlan } from '../plan/job-plan.js';
import type { ConfigPlan } from '../plan/kernel-plan.js';
import type { Bench } from './bench.js';
import type { LoadedProgram } from './loaded-program.js';
import { filesIn, runOnce } from './run-once.js';
import type { Station } from './station.js';

/** Obtains the right outputs where the job does not state them: from its reference, or from its first config. */
export class Verifier {
  private readonly unstated: string[];
  private hasLooked = false;

  constructor(
    private readonly plan: JobPlan,
    private readonly bench: Bench,
    private readonly folder: string,
  ) {
    this.unstated = Object.entries(plan.dataset).flatMap(([name, { check }]) => (check && !check.expected ? name : []));
  }

  /** While this holds, trials run one at a time, so that the baseline is the first config that runs. */
  get needsBaseline(): boolean {
    return this.plan.verification === 'baseline' && !this.bench.expected;
  }

  /** Runs the reference. After a restart, `baseline` is the config that served as the baseline before. */
  async prepare(baseline: ConfigPlan | undefined): Promise<void> {
    const { verification, reference, spec } = this.plan;
    try {
      const source = verification === 'reference' ? reference?.plan([], this.bench.device.limits) : baseline;
      if (!source || this.unstated.length === 0) return;
      await runOnce(this.bench, source, spec.timing.timeoutSeconds, (program) => this.adopt(program));
    } catch (error) {
      if (!(error instanceof TrialFault)) throw error;
      const place = error.detail.line ? ` at line ${error.detail.line}, column ${error.detail.column}` : '';
      throw new JobFault('reference-failed', `The ${verification} ended in ${error.status}${place}: ${error.message}`);
    }
  }

  /** Takes a program's outputs for the right ones, if it can pass them itself. Call it while holding the device. */
  async adopt(program: LoadedProgram): Promise<void> {
    const files = filesIn(this.folder, this.unstated);
    await program.capture(files);
    await program.station.stageExpected(files);
    await program.station.upload();
    await program.checkOnly(this.unstated);
    this.bench.expected = files;
  }

  /** For a baseline that failed after all. */
  discard(): void {
    this.bench.expected = undefined;
  }

  /** Call it while holding the device, once the right outputs are certain. */
  async findWeakChecks({ runner }: Station): Promise<Notice[]> {
    if (this.hasLooked || this.plan.verification === 'none') return [];
    const warnings = await runner.call('findWeakChecks');
    this.hasLooked = true;
    return warnings;
  }
}
