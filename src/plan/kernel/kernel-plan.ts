import type { Slots } from '../../formula/operators.js';
import type { Scope } from '../../space/scope.js';
import type { Point } from '../../space/space.js';
import { Variables } from '../../space/variables.js';
import { overLimit, TrialFault } from '../../spec/faults.js';
import { below, InvalidJob, mapAll } from '../../spec/invalid.js';
import type { EngineSpec, KernelSpec } from '../../spec/job/engine-spec.js';
import type { TaskSpec } from '../../spec/job/job-spec.js';
import { LIMITS, variableOf } from '../../spec/limits.js';
import type { DeviceLimits } from '../../spec/results/device.js';
import type { Value } from '../../spec/schema.js';
import { at, cached, onceEach } from '../../util/collections.js';
import { SourceFault } from '../../wgsl/preprocess/fault.js';
import { Files } from '../../wgsl/preprocess/files.js';
import { type Specialised, Template } from '../../wgsl/transform/template.js';
import { withFloats } from '../../wgsl/transform/written-floats.js';
import { datasetBytes } from '../buffers/buffers.js';
import type { BlobFiles } from '../buffers/fills.js';
import { contentsIn, type Dataset } from '../program.js';
import { rewriteConfig } from '../rewrite/rewritten-config.js';
import { Rewriters } from '../rewrite/targets.js';
import type { Target } from '../target/target.js';
import { type ConfigPlan, draftConfig } from './config-plan.js';
import { ConfigShaders } from './config-shaders.js';
import { assertDispatchFits, assertOutputFits, assertTransferFits } from './device-limits.js';
import { DispatchPlan } from './dispatch-plan.js';
import { faultAsWritten, withDirectivesFirst } from './prelude.js';
import { type KernelSource, type ShaderSource, sourcesOf } from './sources.js';
import { unroll } from './unroll.js';
import { WorkgroupSizes } from './workgroup-sizes.js';

/** What all of a job's kernels share. */
export interface KernelContext {
  spec: TaskSpec;
  scope: Scope;
  dataset: Dataset;
  blobs: BlobFiles;
  target: Target | undefined;
}

export type { ConfigPlan };

const hasFraction = onceEach((values: readonly Value[]) =>
  values.some((value) => typeof value === 'number' && !Number.isInteger(value)),
);

const floatNamesOf = onceEach(({ floats }: TaskSpec) => new Set(floats));

/** Each case of a job asks again. */
const knownSources = new WeakMap<KernelSpec | EngineSpec, KernelSource[]>();

/** A source with its names and dispatches: turns a config into a program. */
export class KernelPlan {
  readonly variables: Variables;
  /** One, or one for each variant. */
  private readonly sources: KernelSource[];
  // These wait until they are needed. All cases have the same names, so a fault in them shows in the first.
  private readonly templates = new Map<ShaderSource, Template>();
  private readonly plannedDispatches = new Map<KernelSource['dispatches'], DispatchPlan[]>();
  readonly rewriters: Rewriters | undefined;
  private workgroupSizes: WorkgroupSizes | undefined;

  constructor(
    private readonly kernel: KernelSpec | EngineSpec,
    private readonly context: KernelContext,
    readonly pointer: string,
  ) {
    this.variables = new Variables(kernel, context.scope, pointer);
    this.sources = cached(knownSources, kernel, () => sourcesOf(kernel, pointer));
    if ('rewrite' in kernel && kernel.rewrite) this.rewriters = new Rewriters(kernel.rewrite, context.dataset);
  }

  checkDispatches(): void {
    mapAll(this.sources, (source) => this.dispatchesOf(source));
  }

  /** Throws `InvalidJob` where the job and the source do not fit together. `mostRepeats` cuts long repeats short. */
  draft(point: Point, mostRepeats: number = LIMITS.launches): ConfigPlan {
    const { variables, context, isReference } = this;
    const slots = variables.slotsAt(point);
    const variant = variables.variantWith(slots) ?? 0;
    const source = at(this.sources, variant);
    // This comes first, since a source may turn down a config whose dispatches make no sense.
    const main = source.main && this.fill(source.main, slots);
    const fill = (each: ShaderSource): Specialised => (main && each === source.main ? main : this.fill(each, slots));
    const planned = this.dispatchesOf(source);
    const unrolled = unroll(planned, slots, mostRepeats, source.dispatchesPointer);
    const launched = [...new Set(unrolled.map(({ dispatch }) => dispatch))].filter(({ transfer }) => !transfer);
    const shaders = new ConfigShaders(source, launched, (sources) => this.resize(sources.map(fill), slots));
    const plan = draftConfig({ context, variables, slots, variant, planned, unrolled, launched, shaders, isReference });
    if (!this.rewriters) return plan;
    const config = Object.fromEntries(variables.parameters.map(({ name, slot }) => [name, slots[slot] as Value]));
    return rewriteConfig(plan, config, this.rewriters, context.dataset);
  }

  /** Like `draft`, but a misfit is this config's fault alone. */
  draftTrial(point: Point): ConfigPlan {
    try {
      const plan = this.draft(point);
      if (plan.rewriteFault) throw new TrialFault('unsupported', { message: plan.rewriteFault });
      this.assertWithinBufferLimit(plan);
      // Not in `assertRunnable`, whose verdicts jobs with other targets reuse.
      if (!this.isReference) this.context.target?.assertMeets(plan.needs());
      return plan;
    } catch (error) {
      if (error instanceof SourceFault)
        throw new TrialFault('compile-error', { message: error.reason, ...error.place });
      throw error instanceof InvalidJob ? new TrialFault('runtime-error', { message: error.message }) : error;
    }
  }

  plan(point: Point, limits: DeviceLimits): ConfigPlan {
    const plan = this.draftTrial(point);
    this.assertRunnable(plan, limits);
    return plan;
  }

  /** Throws `TrialFault` where this config cannot run on this device. */
  assertRunnable(plan: ConfigPlan, limits: DeviceLimits): void {
    const { dataset, spec } = this.context;
    const contentsOf = contentsIn(plan.program, dataset);
    if (plan.launchFault) throw new TrialFault('runtime-error', { message: plan.launchFault });
    for (const dispatch of plan.program.dispatches) assertDispatchFits(dispatch, contentsOf, limits);
    for (const transfer of plan.program.transfers ?? []) assertTransferFits(transfer, contentsOf, limits);
    for (const [name, { contents, check }] of Object.entries(dataset))
      if (check) assertOutputFits(name, contents, limits);
    if (spec.maxScratchBytes !== undefined && plan.scratchBytes > spec.maxScratchBytes && !this.isReference) {
      throw overLimit('Scratch memory in bytes', 'maxScratchBytes', spec.maxScratchBytes, plan.scratchBytes);
    }
  }

  private get isReference(): boolean {
    return !('name' in this.kernel);
  }

  /** Not in `assertRunnable`, whose verdicts are reused: the operator may raise this limit. */
  private assertWithinBufferLimit({ scratchBytes }: ConfigPlan): void {
    const bytes = datasetBytes(this.context.dataset) + scratchBytes;
    if (bytes <= LIMITS.bufferBytes) return;
    throw overLimit('The size of all buffers in bytes', variableOf('bufferBytes'), LIMITS.bufferBytes, bytes);
  }

  private resize(filled: Specialised[], slots: Slots): Specialised[] {
    const spec = 'workgroupSize' in this.kernel && this.kernel.workgroupSize;
    if (!spec) return filled;
    this.workgroupSizes ??= new WorkgroupSizes(spec, this.variables.scope, below(this.pointer, 'workgroupSize'));
    return this.workgroupSizes.apply(filled, slots);
  }

  private fill(source: ShaderSource, slots: Slots): Specialised {
    const { parameters, scope } = this.variables;
    const floats = parameters.flatMap(({ slot, values }) => (hasFraction(values) ? slot : []));
    const fill = (more: number[]): Specialised =>
      this.templateOf(source).specialise(slots, new Set([...floats, ...more]));
    const wished = [...scope.names].flatMap(([name, slot]) => (floatNamesOf(this.context.spec).has(name) ? slot : []));
    try {
      const specialised = wished.length > 0 ? withFloats(wished, fill) : fill([]);
      return source.prelude ? withDirectivesFirst(specialised) : specialised;
    } catch (error) {
      throw faultAsWritten(source, error);
    }
  }

  private templateOf(source: ShaderSource): Template {
    const { scope, parameters } = this.variables;
    const surroundings = { sourceName: source.name, files: Files.of(this.context.spec.files), parameters };
    return cached(this.templates, source, () => new Template(source.text, scope, source.pointer, surroundings));
  }

  private dispatchesOf({ dispatches, dispatchesPointer }: KernelSource): DispatchPlan[] {
    const surroundings = { buffers: this.context.spec.buffers, scope: this.variables.scope };
    return cached(this.plannedDispatches, dispatches, () =>
      mapAll(dispatches, (spec, index) => new DispatchPlan(spec, surroundings, below(dispatchesPointer, index))),
    );
  }
}
