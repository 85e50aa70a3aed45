import { isMixed } from '../../data/contents.js';
import { callHost } from '../../data/host-functions.js';
import { Scope } from '../../space/scope.js';
import { InvalidJob, invalid, mapAll } from '../../spec/invalid.js';
import type { BufferSpec } from '../../spec/job/buffer-spec.js';
import type { TaskSpec } from '../../spec/job/job-spec.js';
import { stateLimit } from '../../spec/limits.js';
import type { DeviceLimits } from '../../spec/results/device.js';
import type { Notice, Verification } from '../../spec/results/job.js';
import { sum } from '../../util/collections.js';
import { UNROLLED_PER_POSTED } from '../../wgsl/transform/unrolling-limit.js';
import { HOST_FUNCTIONS } from '../../workloads/host-functions.js';
import { planDataset } from '../buffers/buffers.js';
import type { BlobFiles } from '../buffers/fills.js';
import { type PlacedLayout, withLayout } from '../buffers/variable-layouts.js';
import { type BoundVariable, layoutsOf } from '../kernel/bound-variables.js';
import { Engine, unlessFaulty } from '../kernel/engine.js';
import { type ConfigPlan, KernelPlan } from '../kernel/kernel-plan.js';
import { type Dataset, type SharedBuffer, unstatedOutputs } from '../program.js';
import { Target } from '../target/target.js';

export interface CaseOptions {
  part: string | undefined;
  blobs: BlobFiles;
  limits: DeviceLimits | undefined;
  /** For counting each engine's space. */
  effort: number;
}

/** Shared by a job's parts: short sources can each fill in to a long one. */
export interface Spent {
  sourceWork: number;
  readonly sourceLimit: number;
}

/** A job at one problem: its data, engines and spaces. */
export class CasePlan {
  readonly part: string | undefined;
  /** Each buffer as an array of its own type, which is enough to tell sizes and outputs. */
  readonly plainDataset: Dataset;
  /** What one run gets done. */
  readonly work: { bytes?: number; flops?: number };
  /** The engines that run: those that `only` names. */
  readonly engines: Engine[];
  readonly reference: KernelPlan | undefined;
  readonly verification: Verification;
  private readonly allEngines: Engine[];
  private laidOut: Dataset | undefined;

  /** `spec.problem` is this case's. */
  constructor(
    readonly spec: TaskSpec,
    { part, blobs, limits, effort }: CaseOptions,
  ) {
    this.part = part;
    const target = spec.target && new Target(spec.target);
    const scope = Scope.ofProblem(spec.problem, limits && (target?.within(limits) ?? limits), spec.tables);
    const work = Object.entries(spec.throughput ?? {}).map(([unit, amount]) => [
      unit,
      scope.compile(amount, `/throughput/${unit}`).number(scope.slots),
    ]);
    this.work = Object.fromEntries(work);
    const { dataset, misfits } = planDataset(spec, scope, blobs);
    this.plainDataset = dataset;
    const context = { spec, scope, dataset, blobs, target };
    this.allEngines = mapAll(spec.engines, (engine, index) => new Engine(engine, index, context, effort));
    this.engines = this.allEngines.filter(({ name }) => spec.only?.includes(name) ?? true);
    if (this.spaceSize === 0) throw new InvalidJob(this.engines.flatMap((engine) => engine.emptiness().errors));
    this.reference = spec.verify?.reference && new KernelPlan(spec.verify.reference, context, '/verify/reference');
    this.verification = this.chooseVerification();
    const faults = misfits.filter(({ name }) => !isMixed((this.dataset[name] as SharedBuffer).contents));
    if (faults.length > 0) throw new InvalidJob(faults.flatMap(({ fault }) => fault.errors));
  }

  /** With the layouts of the shaders' variables. It waits until it is needed, since it takes a draft of each kernel. */
  get dataset(): Dataset {
    this.laidOut ??= this.layOut();
    return this.laidOut;
  }

  get spaceSize(): number {
    return Math.min(Number.MAX_VALUE, sum(this.engines.map(({ space }) => space.size)));
  }

  get plannedTrials(): number {
    return Math.min(this.spaceSize, this.spec.search.maxTrials ?? Number.MAX_VALUE);
  }

  /** Runs may share a timed span only where every engine's can, or the engines would be timed unequally. */
  get allowsSharedSpans(): boolean {
    return this.spec.timing.cache === 'hot' && this.engines.every((engine) => engine.seemsRepeatable);
  }

  /** Throws where a source and the job do not fit together. */
  checkSources(spent: Spent): void {
    const most = UNROLLED_PER_POSTED * spent.sourceLimit;
    const charge = (draft: () => ConfigPlan | undefined): void => {
      if (spent.sourceWork <= most) spent.sourceWork += draft()?.sourceWork ?? 0;
      if (spent.sourceWork <= most) return;
      throw invalid(
        '/engines',
        `Filled in, the job's sources are over ${most} characters, ${UNROLLED_PER_POSTED} times the limit on them. Shorten their loops, or split the job. ${stateLimit('jobSourceCharacters', spent.sourceLimit)}`,
      );
    };
    mapAll(this.allEngines, (engine) => {
      // An engine without configs has no example, which would show these faults.
      engine.kernel.checkDispatches();
      charge(() => engine.example);
    });
    charge(() => this.reference?.draft([]));
  }

  /** Times the host at a check that asks for it, under the first engine's default. */
  hostBytesPerSecond(): number | undefined {
    const name = Object.keys(this.dataset).find((buffer) => this.spec.buffers[buffer]?.expect?.host?.timed);
    const source = name ? this.engines[0]?.example?.program.expected[name] : undefined;
    if (source?.kind !== 'host') return undefined;
    return callHost(source, HOST_FUNCTIONS.checks, (called) => called.bytesPerSecond?.(source.values));
  }

  warnings(): Notice[] {
    const message = 'No buffer is an output, so nothing is checked. Mark the result with "output" or "expect".';
    const unverified = this.verification === 'none' ? [{ code: 'unverified', message }] : [];
    const isUnused = this.reference && this.verification === 'expected';
    const unused = { code: 'unused-reference', message: 'Every output has "expect", so verify.reference is not run.' };
    return [...this.engines.flatMap((engine) => engine.warnings()), ...unverified, ...(isUnused ? [unused] : [])];
  }

  /** The reference has the first say in a buffer's type, and then an engine with a default. */
  private layOut(): Dataset {
    const engines = this.allEngines.toSorted((left, right) => Number(!left.defaultPoint) - Number(!right.defaultPoint));
    const drafts = [() => this.reference?.draft([]), ...engines.map((engine) => () => engine.exampleWithAllRanges)];
    let variables: BoundVariable[] | undefined;
    const layouts = (name: string): PlacedLayout[] => {
      variables ??= drafts.flatMap((draft) => unlessFaulty(draft)?.variables() ?? []);
      return layoutsOf(variables, name);
    };
    const entries = mapAll(Object.entries(this.plainDataset), ([name, buffer]) => [
      name,
      withLayout(name, this.spec.buffers[name] as BufferSpec, buffer, () => layouts(name)),
    ]);
    return Object.fromEntries(entries);
  }

  /** Names the weakest check that any output gets. */
  private chooseVerification(): Verification {
    const checks = Object.values(this.plainDataset).flatMap(({ check }) => check ?? []);
    if (checks.length === 0) return 'none';
    if (unstatedOutputs(this.plainDataset).length === 0) return 'expected';
    return this.reference ? 'reference' : 'baseline';
  }
}
