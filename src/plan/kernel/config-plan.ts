import { bufferBytes } from '../../data/contents.js';
import type { Slots } from '../../formula/operators.js';
import type { Variables } from '../../space/variables.js';
import { mapAll } from '../../spec/invalid.js';
import { at, own } from '../../util/collections.js';
import type { Place } from '../../wgsl/edited-text.js';
import { ReflectionError } from '../../wgsl/reflect/error.js';
import type { Dispatch, Program } from '../program.js';
import type { Need } from '../target/needs.js';
import { programNeeds } from '../target/program-needs.js';
import {
  type BoundVariable,
  boundVariables,
  choiceSlots,
  copiedVariables,
  layoutsOf,
  typeMismatches,
} from './bound-variables.js';
import type { ConfigShaders } from './config-shaders.js';
import { bindDispatch, type DispatchBindings } from './dispatch-bindings.js';
import type { DispatchPlan } from './dispatch-plan.js';
import { hiddenValues } from './hidden-values.js';
import type { KernelContext } from './kernel-plan.js';
import { Launches } from './launches.js';
import { Locals } from './locals.js';
import type { Shader } from './shader.js';
import type { UnrolledLaunch } from './unroll.js';

/** One config of a kernel, worked out as far as it can be without a compiler. */
export interface ConfigPlan {
  program: Program;
  /** Takes a `Dispatch.shader`. */
  shaderAt(position: number | undefined): Shader;
  /** Where the user wrote what a compiler complains of. Without an offset, that is the first entry point. */
  placeOf(diagnostic: { shader?: number; offset?: number }): Place;
  /** Which of the engine's sources it has: 0 where there is one. */
  variant: number;
  /** What its shaders cost to make, in characters. */
  sourceWork: number;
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
  /** Set where its code is not the engine's own, but wgtune's rewriting of it. */
  rewriting?: Rewriting;
  /** Why it cannot be rewritten as it asks. */
  rewriteFault?: string;
  /** Why some dispatch cannot be launched. */
  launchFault?: string;
  /** Set where a source could not be reflected. The program then has only that code, and serves only to be compiled. */
  unreadable?: ReflectionError;
}

export interface Rewriting {
  original: ConfigPlan;
  /** Whether it has rewritten a dispatch of the original's. */
  changes(dispatch: Dispatch): boolean;
  /** The same rewriting of the original's program, where that has been given other grids or data. */
  applyTo(program: Program): Program;
}

interface Draft {
  context: KernelContext;
  variables: Variables;
  slots: Slots;
  variant: number;
  isReference: boolean;
  /** The entries of the kernel's `dispatches`. */
  planned: DispatchPlan[];
  unrolled: UnrolledLaunch[];
  /** Those among `unrolled` that run a shader, each once. */
  launched: DispatchPlan[];
  shaders: ConfigShaders;
}

export function draftConfig(draft: Draft): ConfigPlan {
  const {
    context: { spec, blobs, dataset },
    variables,
    slots,
    unrolled,
    shaders,
  } = draft;
  const locals = new Locals(spec.buffers, { scope: variables.scope, slots, blobs });
  const launches = new Launches(slots, locals, dataset, shaders);
  const unreadable = launchAll(draft, launches);
  const { dispatches = [], origins = [], transfers = [] } = unreadable ? {} : launches;
  const [main, further] = unreadable ? [unreadable.shader, []] : [shaders.main, shaders.further];
  const shaderAt = (position: number | undefined): Shader =>
    position === undefined ? (main as Shader) : at(further, position);
  const bytesOf = (buffer: string): number => {
    const contents = locals.contents.get(buffer) ?? own(dataset, buffer)?.contents;
    return contents ? bufferBytes(contents) : 0;
  };
  let known: BoundVariable[] | undefined;
  const bound = (): BoundVariable[] => {
    if (known) return known;
    const direct = boundVariables(dispatches, origins);
    known = [...direct, ...copiedVariables(direct, transfers, bytesOf)];
    return known;
  };
  const expected = draft.isReference ? {} : locals.expectations(dataset);
  const program: Program = {
    code: main?.code.text ?? '',
    ...(further.length > 0 && { shaders: further.map(({ code }) => code.text) }),
    dispatches,
    ...(transfers.length > 0 && { transfers }),
    locals: locals.laidOut((key) => layoutsOf(bound(), key)),
    expected,
  };
  const delivered = [...shaders.filled.flatMap(({ reached }) => [...reached]), ...locals.reads];
  const isIdle = unrolled.every(({ dispatch }) => dispatch.isSetup);
  return {
    program,
    shaderAt,
    placeOf: ({ shader, offset }) => {
      const first = origins[dispatches.findIndex((dispatch) => dispatch.shader === shader)];
      // An entry point's offset is in the text without a dispatch's overrides.
      const base = shaderAt(shader).overridden?.base ?? shaderAt(shader);
      return offset === undefined ? base.placeOf(first?.entryPoint.name.start ?? 0) : shaderAt(shader).placeOf(offset);
    },
    needs: () => programNeeds(program, (shader) => (main ? shaderAt(shader).module : undefined), dataset),
    variant: draft.variant,
    sourceWork: shaders.work,
    isRepeatable: launches.repeatability.holds,
    usedAxes: variables.axesOf([
      ...delivered,
      ...variables.variantAxes.map((axis) => at(variables.parameters, axis).slot),
      ...draft.planned.flatMap(({ reads }) => reads),
    ]),
    scratchBytes: locals.scratchBytes,
    choiceAxes: () => variables.axesOf(choiceSlots([...new Set(origins)])),
    variables: bound,
    typeMismatches: () => typeMismatches(bound(), spec.buffers),
    hiddenValues: () =>
      shaders.filled.flatMap(({ shader, filledIn }) => hiddenValues({ variables, slots, shader, filledIn, delivered })),
    launchFault: isIdle ? 'Every timed dispatch is repeated 0 times, so nothing would run.' : launches.fault,
    unreadable: unreadable?.error,
  };
}

/** Gives the shader that could not be reflected, if there is one. */
function launchAll(
  { launched, unrolled, shaders }: Draft,
  launches: Launches,
): { shader: Shader; error: ReflectionError } | undefined {
  const all = shaders.filled.map(({ shader }) => shader);
  let current: DispatchPlan | undefined;
  try {
    const entries = mapAll(launched, (dispatch): [DispatchPlan, DispatchBindings] => {
      current = dispatch;
      return [dispatch, bindDispatch(dispatch, shaders.of(dispatch), all)];
    });
    const bindingsOf = new Map(entries);
    for (const launch of unrolled) {
      current = launch.dispatch;
      launches.add(launch, bindingsOf.get(current));
    }
    return undefined;
  } catch (error) {
    if (!(error instanceof ReflectionError && current)) throw error;
    return { shader: shaders.of(current), error };
  }
}
