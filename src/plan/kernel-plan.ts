import type { Contents } from '../data/contents.js';
import type { BufferSpec } from '../job/buffer-spec.js';
import type { DeviceLimits } from '../job/device.js';
import { type KernelSpec, sourceText } from '../job/engine-spec.js';
import { below, InvalidJob, invalid, mapAll } from '../job/invalid.js';
import { LIMITS } from '../job/limits.js';
import type { Value } from '../job/schema.js';
import type { Spec } from '../job/spec.js';
import { overLimit, TrialFault } from '../job/trial.js';
import type { Expression } from '../space/expression.js';
import type { Slots } from '../space/operators.js';
import type { Scope } from '../space/scope.js';
import type { Point } from '../space/space.js';
import { Variables } from '../space/variables.js';
import { at, own } from '../util/collections.js';
import { suggest } from '../util/suggest.js';
import type { EditedText } from '../wgsl/edited-text.js';
import { outline, ReflectionError } from '../wgsl/outline.js';
import { type Specialised, Template } from '../wgsl/template.js';
import { assertBufferFits, assertDispatchFits } from './device-limits.js';
import type { BlobFiles } from './fills.js';
import { Locals } from './locals.js';
import type { Dataset, Dispatch, Program } from './program.js';
import { typeMismatches } from './type-mismatches.js';
import { isRepeatable, type Wiring, wire } from './wiring.js';

/** What all of a job's kernels share. */
export interface Setting {
  spec: Spec;
  scope: Scope;
  dataset: Dataset;
  blobs: BlobFiles;
}

/** One config of a kernel, worked out as far as it can be without a compiler. */
export interface ConfigPlan {
  program: Program;
  code: EditedText;
  /** Where to point when the compiler names no place. */
  entryPointOffset: number;
  isRepeatable: boolean;
  /** The parameters that have an effect on the program. */
  usedAxes: number[];
  scratchBytes: number;
  typeMismatches(): string[];
  /** Set where the source could not be reflected. The program then has no dispatches, and serves only to be compiled. */
  unreadable?: ReflectionError;
}

/** A source with its names and dispatches: turns a config into a program. */
export class KernelPlan {
  readonly variables: Variables;
  private readonly template: Template;
  private readonly workgroups: Expression[][];
  /** The parameters with a fraction among their values. */
  private readonly floats: Set<string>;

  constructor(
    private readonly kernel: KernelSpec,
    private readonly setting: Setting,
    readonly pointer: string,
  ) {
    this.variables = new Variables(kernel, setting.scope, pointer);
    const { scope } = this.variables;
    const isFraction = (value: Value): boolean => typeof value === 'number' && !Number.isInteger(value);
    this.floats = new Set(
      this.variables.parameters.flatMap(({ name, values }) => (values.some(isFraction) ? name : [])),
    );
    this.template = new Template(sourceText(kernel));
    this.workgroups = mapAll(kernel.dispatches, ({ workgroups }, index) =>
      mapAll(workgroups, (spec, axis) => scope.compile(spec, below(pointer, 'dispatches', index, 'workgroups', axis))),
    );
    const unknown = this.template.placeholders.find(({ text }) => !scope.names.has(text));
    if (unknown) {
      const { line } = this.template.original.placeOf(unknown.start);
      const advice = suggest(unknown.text, this.valuesOf(scope.slots).keys());
      throw invalid(below(pointer, 'source'), `Line ${line}: nothing gives {{${unknown.text}}} a value. ${advice}`);
    }
  }

  /** Throws `InvalidJob` where the job and the source do not fit together. */
  draft(point: Point): ConfigPlan {
    const { scope } = this.variables;
    const slots = this.variables.slotsAt(point);
    const { code, reached } = this.specialise(slots);
    const module = outline(code.text);
    const locals = new Locals({ scope, slots, blobs: this.setting.blobs }, module);
    const { buffers } = this.setting.spec;
    const context = { module, code: code.text, buffers, reflected: new Map() };
    let wirings: Wiring[] = [];
    let dispatches: Dispatch[] = [];
    let unreadable: ReflectionError | undefined;
    try {
      wirings = mapAll(this.kernel.dispatches, (dispatch, index) =>
        wire(dispatch, context, below(this.pointer, 'dispatches', index)),
      );
      dispatches = wirings.map(({ entryPoint, resources }, index) => ({
        entryPoint: entryPoint.name.text,
        workgroups: at(this.workgroups, index).map((expression) => expression.number(slots)),
        bindings: resources.map(({ variable, group, binding, type, buffer, declaration }) => {
          return {
            variable,
            group,
            binding,
            type,
            buffer: locals.bind(buffer, buffers[buffer] as BufferSpec, declaration),
          };
        }),
      }));
    } catch (error) {
      if (!(error instanceof ReflectionError)) throw error;
      unreadable = error;
    }
    const usedSlots = [
      ...[...reached].map((name) => scope.names.get(name) as number),
      ...this.workgroups.flat().flatMap(({ reads }) => [...reads]),
      ...locals.reads,
    ];
    return {
      program: { code: code.text, dispatches, locals: Object.fromEntries(locals.contents) },
      code,
      entryPointOffset: wirings[0]?.entryPoint.name.start ?? 0,
      isRepeatable: isRepeatable(wirings),
      usedAxes: this.variables.axesOf(usedSlots),
      scratchBytes: locals.scratchBytes,
      typeMismatches: () => typeMismatches(wirings, module, buffers),
      unreadable,
    };
  }

  /** Like `draft`, but a misfit is this config's fault alone. */
  draftTrial(point: Point): ConfigPlan {
    try {
      return this.draft(point);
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
    for (const [index, dispatch] of plan.program.dispatches.entries()) {
      for (const [axis, count] of dispatch.workgroups.entries())
        assertCount(count, at(at(this.workgroups, index), axis));
      assertDispatchFits(dispatch, contentsOf, limits);
    }
    for (const [name, { contents, check }] of Object.entries(dataset))
      if (check) assertBufferFits(name, contents, limits);
    if (spec.maxScratchBytes !== undefined && plan.scratchBytes > spec.maxScratchBytes && 'name' in this.kernel) {
      throw overLimit('Scratch memory in bytes', 'maxScratchBytes', spec.maxScratchBytes, plan.scratchBytes);
    }
  }

  private specialise(slots: Slots): Specialised {
    const values = this.valuesOf(slots);
    if (this.template.filledCharacters(values) <= LIMITS.sourceCharacters)
      return this.template.specialise(values, this.floats);
    const message = `With its values filled in, the source is over ${LIMITS.sourceCharacters} characters. Shorten them.`;
    throw invalid(below(this.pointer, 'source'), message);
  }

  /** The values that may reach the shader: all but the device's limits. */
  private valuesOf(slots: Slots): Map<string, Value> {
    const names = [...this.variables.scope.names].filter(([name]) => !name.includes('.'));
    return new Map(names.map(([name, slot]) => [name, at(slots, slot)]));
  }
}

function assertCount(count: number, expression: Expression): void {
  if (Number.isInteger(count) && count > 0) return;
  const cause = count === 0 ? 'the dispatch is empty, so it would do nothing.' : `${count} is no workgroup count.`;
  const { message } = expression.fault(`${cause} It must be a whole number above 0; ceil() can help.`);
  throw new TrialFault('runtime-error', { message });
}
