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
import type { EditedText } from '../../wgsl/edited-text.js';
import { SourceFault } from '../../wgsl/preprocess/fault.js';
import { Files } from '../../wgsl/preprocess/files.js';
import { ReflectionError } from '../../wgsl/reflect/error.js';
import { parseLeniently } from '../../wgsl/syntax/parse.js';
import { type Specialised, Template } from '../../wgsl/transform/template.js';
import { withFloats } from '../../wgsl/transform/written-floats.js';
import { datasetBytes } from '../buffers/buffers.js';
import type { BlobFiles } from '../buffers/fills.js';
import { contentsIn, type Dataset, type Dispatch, type Program } from '../program.js';
import type { Need } from '../target/needs.js';
import { programNeeds } from '../target/program-needs.js';
import type { Target } from '../target/target.js';
import { type BoundVariable, boundVariables, choiceSlots, layoutsOf, typeMismatches } from './bound-variables.js';
import { assertDispatchFits, assertOutputFits } from './device-limits.js';
import { bindDispatch, type DispatchBindings } from './dispatch-bindings.js';
import { DispatchPlan } from './dispatch-plan.js';
import { hiddenValues } from './hidden-values.js';
import { Launches } from './launches.js';
import { Locals } from './locals.js';
import { type KernelSource, sourcesOf } from './sources.js';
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

/** One config of a kernel, worked out as far as it can be without a compiler. */
export interface ConfigPlan {
  program: Program;
  code: EditedText;
  /** Which of the engine's sources it has: 0 where there is one. */
  variant: number;
  /** What `code` cost to make, in characters. */
  sourceWork: number;
  /** Where to point when the compiler names no place. */
  entryPointOffset: number;
  isRepeatable: boolean;
  /** The parameters that have an effect on the program. */
  usedAxes: number[];
  scratchBytes: number;
  /** The parameters that decide which buffers are bound. */
  choiceAxes(): number[];
  variables(): BoundVariable[];
  typeMismatches(): string[];
  hiddenValues(): string[];
  /** All that it asks of the device that it is shipped on. */
  needs(): Iterable<Need>;
  /** Why some grid cannot be launched. */
  gridFault?: string;
  /** Set where the source could not be reflected. The program then has no dispatches, and serves only to be compiled. */
  unreadable?: ReflectionError;
}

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
  private readonly templates = new Map<KernelSource, Template>();
  private readonly plannedDispatches = new Map<KernelSource['dispatches'], DispatchPlan[]>();
  private workgroupSizes: WorkgroupSizes | undefined;

  constructor(
    private readonly kernel: KernelSpec | EngineSpec,
    private readonly context: KernelContext,
    readonly pointer: string,
  ) {
    this.variables = new Variables(kernel, context.scope, pointer);
    this.sources = cached(knownSources, kernel, () => sourcesOf(kernel, pointer));
  }

  checkDispatches(): void {
    mapAll(this.sources, (source) => this.dispatchesOf(source));
  }

  /** Throws `InvalidJob` where the job and the source do not fit together. `mostRepeats` cuts long repeats short. */
  draft(point: Point, mostRepeats: number = LIMITS.launches): ConfigPlan {
    const { spec, blobs, dataset } = this.context;
    const { buffers } = spec;
    const slots = this.variables.slotsAt(point);
    const variant = this.variables.variantWith(slots) ?? 0;
    const source = at(this.sources, variant);
    const { code, reached, filledIn, work, module = parseLeniently(code.text) } = this.specialise(source, slots);
    const locals = new Locals(buffers, { scope: this.variables.scope, slots, blobs }, module);
    const reflection = { module, code: code.text, reflected: new Map() };
    const unrolled = unroll(this.dispatchesOf(source), slots, mostRepeats, source.dispatchesPointer);
    const launched = [...new Set(unrolled.map(({ dispatch }) => dispatch))];
    const launches = new Launches(slots, locals, dataset);
    const idleFault = launched.some(({ isSetup }) => !isSetup)
      ? undefined
      : 'Every timed dispatch is repeated 0 times, so nothing would run.';
    let allBindings: DispatchBindings[] = [];
    let dispatches: Dispatch[] = [];
    let unreadable: ReflectionError | undefined;
    try {
      allBindings = mapAll(launched, (dispatch) => bindDispatch(dispatch, reflection));
      const bindingsOf = new Map(launched.map((dispatch, index) => [dispatch, at(allBindings, index)]));
      for (const launch of unrolled) launches.add(launch, bindingsOf.get(launch.dispatch) as DispatchBindings);
      dispatches = launches.dispatches;
    } catch (error) {
      if (!(error instanceof ReflectionError)) throw error;
      unreadable = error;
    }
    let bound: BoundVariable[] | undefined;
    const variables = (): BoundVariable[] => {
      bound ??= boundVariables(dispatches, allBindings, module);
      return bound;
    };
    const expected = this.isReference ? {} : locals.expectations(dataset);
    const program = {
      code: code.text,
      dispatches,
      locals: locals.laidOut((key) => layoutsOf(variables(), key)),
      expected,
    };
    return {
      program,
      needs: () => programNeeds(program, module, dataset),
      code,
      variant,
      sourceWork: work,
      entryPointOffset: allBindings[0]?.entryPoint.name.start ?? 0,
      isRepeatable: launches.isRepeatable,
      usedAxes: this.variables.axesOf([
        ...reached,
        ...this.variables.variantAxes.map((axis) => at(this.variables.parameters, axis).slot),
        ...this.dispatchesOf(source).flatMap(({ reads }) => reads),
        ...locals.reads,
      ]),
      scratchBytes: locals.scratchBytes,
      choiceAxes: () => this.variables.axesOf(choiceSlots(allBindings)),
      variables,
      typeMismatches: () => typeMismatches(variables(), buffers),
      hiddenValues: () =>
        hiddenValues({
          variables: this.variables,
          slots,
          code,
          module,
          filledIn,
          delivered: [...reached, ...locals.reads],
        }),
      gridFault: idleFault ?? launches.gridFault,
      unreadable,
    };
  }

  /** Like `draft`, but a misfit is this config's fault alone. */
  draftTrial(point: Point): ConfigPlan {
    try {
      const plan = this.draft(point);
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
    if (plan.gridFault) throw new TrialFault('runtime-error', { message: plan.gridFault });
    for (const dispatch of plan.program.dispatches) assertDispatchFits(dispatch, contentsOf, limits);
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

  private specialise(source: KernelSource, slots: Slots): Specialised {
    const { parameters, scope } = this.variables;
    const floats = parameters.flatMap(({ slot, values }) => (hasFraction(values) ? slot : []));
    const fill = (more: number[]): Specialised =>
      this.templateOf(source).specialise(slots, new Set([...floats, ...more]));
    const wished = [...scope.names].flatMap(([name, slot]) => (floatNamesOf(this.context.spec).has(name) ? slot : []));
    const specialised = wished.length > 0 ? withFloats(wished, fill) : fill([]);
    const spec = 'workgroupSize' in this.kernel && this.kernel.workgroupSize;
    if (!spec) return specialised;
    this.workgroupSizes ??= new WorkgroupSizes(spec, this.variables.scope, below(this.pointer, 'workgroupSize'));
    return this.workgroupSizes.apply(specialised, slots);
  }

  private templateOf(source: KernelSource): Template {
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
