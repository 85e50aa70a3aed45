import type { Contents } from '../data/contents.js';
import type { DeviceLimits } from '../job/device.js';
import { type KernelSpec, sourceText } from '../job/engine-spec.js';
import { below, InvalidJob, invalid, mapAll } from '../job/invalid.js';
import { LIMITS, variableOf } from '../job/limits.js';
import type { Value } from '../job/schema.js';
import type { TaskSpec } from '../job/spec.js';
import { overLimit, TrialFault } from '../job/trial.js';
import type { Slots } from '../space/operators.js';
import type { Scope } from '../space/scope.js';
import type { Point } from '../space/space.js';
import { Variables } from '../space/variables.js';
import { at, onceEach, own, sum } from '../util/collections.js';
import type { EditedText } from '../wgsl/edited-text.js';
import { outline, ReflectionError } from '../wgsl/outline.js';
import { Template } from '../wgsl/template.js';
import { datasetBytes } from './buffers.js';
import { assertBufferFits, assertDispatchFits } from './device-limits.js';
import { DispatchPlan } from './dispatch-plan.js';
import type { BlobFiles } from './fills.js';
import { Locals } from './locals.js';
import type { Dataset, Dispatch, Program } from './program.js';
import { typeMismatches } from './type-mismatches.js';
import { isRepeatable, type Wiring } from './wiring.js';

/** What all of a job's kernels share. */
export interface Setting {
  spec: TaskSpec;
  scope: Scope;
  dataset: Dataset;
  blobs: BlobFiles;
}

/** One config of a kernel, worked out as far as it can be without a compiler. */
export interface ConfigPlan {
  program: Program;
  code: EditedText;
  /** What `code` cost to make, in characters. */
  sourceWork: number;
  /** Where to point when the compiler names no place. */
  entryPointOffset: number;
  isRepeatable: boolean;
  /** The parameters that have an effect on the program. */
  usedAxes: number[];
  scratchBytes: number;
  typeMismatches(): string[];
  /** Why some grid cannot be launched. */
  gridFault?: string;
  /** Set where the source could not be reflected. The program then has no dispatches, and serves only to be compiled. */
  unreadable?: ReflectionError;
}

const hasFraction = onceEach((values: readonly Value[]) =>
  values.some((value) => typeof value === 'number' && !Number.isInteger(value)),
);

/** A source with its names and dispatches: turns a config into a program. */
export class KernelPlan {
  readonly variables: Variables;
  private readonly template: Template;
  private plannedDispatches: DispatchPlan[] | undefined;

  constructor(
    private readonly kernel: KernelSpec,
    private readonly setting: Setting,
    readonly pointer: string,
  ) {
    this.variables = new Variables(kernel, setting.scope, pointer);
    this.template = new Template(sourceText(kernel), this.variables.scope, below(pointer, 'source'));
  }

  /** Waits until it is needed. All cases have the same names, so a fault here shows in the first. */
  planDispatches(): DispatchPlan[] {
    this.plannedDispatches ??= mapAll(
      this.kernel.dispatches,
      (spec, index) => new DispatchPlan(spec, this.variables.scope, below(this.pointer, 'dispatches', index)),
    );
    return this.plannedDispatches;
  }

  /** Throws `InvalidJob` where the job and the source do not fit together. `mostRepeats` cuts long repeats short. */
  draft(point: Point, mostRepeats: number = LIMITS.launches): ConfigPlan {
    const { spec, blobs, dataset } = this.setting;
    const { buffers } = spec;
    const slots = this.variables.slotsAt(point);
    const floats = new Set(this.variables.parameters.flatMap(({ slot, values }) => (hasFraction(values) ? slot : [])));
    const { code, reached, work, module = outline(code.text) } = this.template.specialise(slots, floats);
    const locals = new Locals(buffers, { scope: this.variables.scope, slots, blobs }, module);
    const context = { module, code: code.text, buffers, reflected: new Map() };
    const launched = this.launchedUnder(slots);
    const gridFaults = launched.some(({ isSetup }) => !isSetup)
      ? []
      : ['Every timed dispatch is repeated 0 times, so nothing would run.'];
    let wirings: Wiring[] = [];
    let dispatches: Dispatch[] = [];
    let unreadable: ReflectionError | undefined;
    try {
      wirings = mapAll(launched, (dispatch) => dispatch.wire(context));
      dispatches = wirings.flatMap((wiring, index) =>
        at(launched, index).launches(wiring, slots, locals, gridFaults, mostRepeats),
      );
    } catch (error) {
      if (!(error instanceof ReflectionError)) throw error;
      unreadable = error;
    }
    const expected = this.isReference ? {} : locals.expectations(dataset);
    return {
      program: { code: code.text, dispatches, locals: Object.fromEntries(locals.contents), expected },
      code,
      sourceWork: work,
      entryPointOffset: wirings[0]?.entryPoint.name.start ?? 0,
      isRepeatable: isRepeatable(wirings.filter((_, index) => !at(launched, index).isSetup)),
      usedAxes: this.variables.axesOf([
        ...reached,
        ...this.planDispatches().flatMap(({ reads }) => reads),
        ...locals.reads,
      ]),
      scratchBytes: locals.scratchBytes,
      typeMismatches: () => typeMismatches(wirings, module, buffers),
      gridFault: gridFaults[0],
      unreadable,
    };
  }

  /** Like `draft`, but a misfit is this config's fault alone. */
  draftTrial(point: Point): ConfigPlan {
    try {
      const plan = this.draft(point);
      this.assertWithinBufferLimit(plan);
      return plan;
    } catch (error) {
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
    const { dataset, spec } = this.setting;
    const contentsOf = (name: string): Contents =>
      own(plan.program.locals, name) ?? (dataset[name]?.contents as Contents);
    if (plan.gridFault) throw new TrialFault('runtime-error', { message: plan.gridFault });
    for (const dispatch of plan.program.dispatches) assertDispatchFits(dispatch, contentsOf, limits);
    for (const [name, { contents, check }] of Object.entries(dataset))
      if (check) assertBufferFits(name, contents, limits);
    if (spec.maxScratchBytes !== undefined && plan.scratchBytes > spec.maxScratchBytes && !this.isReference) {
      throw overLimit('Scratch memory in bytes', 'maxScratchBytes', spec.maxScratchBytes, plan.scratchBytes);
    }
  }

  private get isReference(): boolean {
    return !('name' in this.kernel);
  }

  /** Not in `assertRunnable`, whose verdicts are reused: the operator may raise this limit. */
  private assertWithinBufferLimit({ scratchBytes }: ConfigPlan): void {
    const bytes = datasetBytes(this.setting.dataset) + scratchBytes;
    if (bytes <= LIMITS.bufferBytes) return;
    throw overLimit('The size of all buffers in bytes', variableOf('bufferBytes'), LIMITS.bufferBytes, bytes);
  }

  private launchedUnder(slots: Slots): DispatchPlan[] {
    const counts = this.planDispatches().map((dispatch) => dispatch.count(slots));
    if (sum(counts) <= LIMITS.launches) return this.planDispatches().filter((_, index) => at(counts, index) > 0);
    throw invalid(
      below(this.pointer, 'dispatches'),
      `With their repeats these are ${sum(counts)}; the limit is ${LIMITS.launches}.`,
    );
  }
}
