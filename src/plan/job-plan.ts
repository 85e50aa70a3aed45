import type { DeviceLimits } from '../job/device.js';
import { InvalidJob, mapAll } from '../job/invalid.js';
import type { JobResult, Notice, Progress, Verification } from '../job/job.js';
import type { Spec } from '../job/spec.js';
import { Scope } from '../space/scope.js';
import { sum } from '../util/collections.js';
import { planDataset } from './buffers.js';
import { checkSpec } from './check-spec.js';
import { Engine } from './engine.js';
import type { BlobFiles } from './fills.js';
import { KernelPlan } from './kernel-plan.js';
import type { Dataset } from './program.js';

/** Values tried in counting a job's spaces: some tens of milliseconds. Larger spaces are estimated. */
const COUNTING_EFFORT = 400_000;

/**
 * A job, understood: its data, engines and spaces. Building one is also how a job is validated, so the API and the
 * worker cannot disagree. The API has no device, so it gives no `limits` and skips what depends on them.
 */
export class JobPlan {
  readonly dataset: Dataset;
  /** The engines that run: those that `only` names. */
  readonly engines: Engine[];
  readonly reference: KernelPlan | undefined;
  readonly verification: Verification;

  constructor(
    readonly spec: Spec,
    blobs: BlobFiles,
    limits?: DeviceLimits,
  ) {
    checkSpec(spec);
    const scope = Scope.ofProblem(spec.problem, limits);
    this.dataset = planDataset(spec, scope, blobs);
    const setting = { spec, scope, dataset: this.dataset, blobs };
    const effort = COUNTING_EFFORT / spec.engines.length;
    const engines = mapAll(spec.engines, (engine, index) => new Engine(engine, index, setting, effort));
    this.engines = engines.filter(({ name }) => spec.only?.includes(name) ?? true);
    if (this.engines.every(({ space }) => space.size === 0)) {
      throw new InvalidJob(this.engines.flatMap((engine) => engine.emptiness().errors));
    }
    this.reference = spec.verify?.reference && new KernelPlan(spec.verify.reference, setting, '/verify/reference');
    this.reference?.draft([]);
    this.verification = this.chooseVerification();
  }

  /** Runs may share a timed span only where every engine's can, or the engines would be timed unequally. */
  get allowsSharedSpans(): boolean {
    return this.spec.timing.cache === 'hot' && this.engines.every(({ example }) => example?.isRepeatable ?? true);
  }

  /** What a job shows before its first trial. */
  initialResult(): JobResult {
    return {
      verification: this.verification,
      progress: this.initialProgress(),
      engines: this.spec.engines.map(({ name }) => ({ name, rank: null, failed: 0 })),
      warnings: [...this.engines.flatMap((engine) => engine.warnings()), ...this.verificationWarnings()],
    };
  }

  private initialProgress(): Progress {
    const space = Math.min(Number.MAX_VALUE, sum(this.engines.map((engine) => engine.space.size)));
    const estimated = this.engines.some((engine) => !engine.space.exact) ? { estimated: true } : {};
    const planned = Math.min(space, this.spec.search.maxTrials ?? space);
    return { space, ...estimated, planned, done: 0, failed: 0, reused: 0 };
  }

  private verificationWarnings(): Notice[] {
    const message = 'No buffer is an output, so nothing is checked. Mark the result with "output" or "expect".';
    if (this.verification === 'none') return [{ code: 'unverified', message }];
    const unused = { code: 'unused-reference', message: 'Every output has "expect", so verify.reference is not run.' };
    return this.reference && this.verification === 'expected' ? [unused] : [];
  }

  /** Names the weakest check that any output gets. */
  private chooseVerification(): Verification {
    const checks = Object.values(this.dataset).flatMap(({ check }) => check ?? []);
    if (checks.length === 0) return 'none';
    if (checks.every(({ expected }) => expected)) return 'expected';
    return this.reference ? 'reference' : 'baseline';
  }
}
