import type { Slots } from '../../formula/operators.js';
import { invalid } from '../../spec/invalid.js';
import { LIMITS } from '../../spec/limits.js';
import { at, cached, own, sum } from '../../util/collections.js';
import { quote, suggest } from '../../util/suggest.js';
import type { ValueDeclaration } from '../../wgsl/syntax/tree.js';
import type { Specialised } from '../../wgsl/transform/template.js';
import type { DispatchPlan } from './dispatch-plan.js';
import { type OverrideValue, Shader } from './shader.js';
import type { KernelSource, ShaderSource } from './sources.js';

/** The shaders of one config, each made once. */
export class ConfigShaders {
  /** The engine's source and those of the dispatches that are launched, without overrides. */
  readonly filled: (Specialised & { shader: Shader })[];
  /** The engine's, or else the first dispatch's. Undefined where there are only copies and clears. */
  readonly main: Shader | undefined;
  /** The others that are launched, as in `Program.shaders`. */
  readonly further: Shader[] = [];
  private readonly bySource: Map<ShaderSource, Shader>;
  private readonly positions = new Map<Shader, Map<string, number>>();
  private launchedCharacters = 0;

  constructor(
    private readonly kernel: KernelSource,
    launched: DispatchPlan[],
    specialise: (sources: ShaderSource[]) => Specialised[],
  ) {
    const wanted = [kernel.main, ...launched.map((dispatch) => this.sourceOf(dispatch))];
    const sources = [...new Set(wanted.flatMap((source) => source ?? []))];
    this.checkCount(sources.length);
    this.filled = specialise(sources).map((each, index) => ({
      ...each,
      shader: new Shader(at(sources, index), each.code, each.module),
    }));
    this.bySource = new Map(this.filled.map(({ shader }) => [shader.source, shader]));
    this.main = this.filled[0]?.shader;
  }

  /** What they cost to make, in characters. */
  get work(): number {
    const overridden = this.further.map(({ overridden, code }) => (overridden ? code.text.length : 0));
    return sum(this.filled.map(({ work }) => work)) + sum(overridden);
  }

  /** Without its overrides, which change no binding. */
  of(dispatch: DispatchPlan): Shader {
    return this.bySource.get(this.sourceOf(dispatch) as ShaderSource) as Shader;
  }

  /** `Dispatch.shader`, for one launch. */
  positionOf(dispatch: DispatchPlan, slots: Slots): number | undefined {
    const base = this.of(dispatch);
    if (dispatch.sourceOwner !== undefined) this.chargeLaunch(base);
    const overrides = this.overridesOf(dispatch, base, slots);
    if (base === this.main && overrides.length === 0) return undefined;
    const key = overrides.map(({ declaration, value }) => `${declaration.name.text}=${value}`).join();
    return cached(
      cached(this.positions, base, () => new Map<string, number>()),
      key,
      () => {
        this.checkCount(this.further.length + 1);
        return this.further.push(overrides.length > 0 ? base.with(overrides) : base) - 1;
      },
    );
  }

  private sourceOf({ sourceOwner }: DispatchPlan): ShaderSource | undefined {
    return sourceOwner === undefined ? this.kernel.main : this.kernel.own.get(sourceOwner);
  }

  private overridesOf({ overrides, scope, spec }: DispatchPlan, shader: Shader, slots: Slots): OverrideValue[] {
    const found = new Map<ValueDeclaration, OverrideValue>();
    for (const [key, expression] of overrides) {
      const { pointer } = expression;
      const declaration = shader.findOverride(key);
      if (!declaration) {
        // A group's overrides may be meant for only some of its sources. Broken syntax is the compiler's to report.
        const isInherited = own(spec.overrides, key) === undefined;
        const isForAnother = isInherited && this.filled.some((each) => each.shader.findOverride(key));
        if (isForAnother || shader.module.items.some(({ kind }) => kind === 'unparsed')) continue;
        const names = shader.overrides.map(({ name }) => name.text);
        throw invalid(pointer, `The source declares no override ${quote(key)}. ${suggest(key, names)}`);
      }
      if (!scope.canEvaluate(expression)) continue;
      const number = expression.number(slots);
      if (!Number.isFinite(number)) throw expression.fault(`it gives ${number}. An override takes a finite number.`);
      const isFlag = typeof expression.value(slots) === 'boolean';
      found.set(declaration, { declaration, value: isFlag ? number !== 0 : number, pointer });
    }
    return [...found.values()];
  }

  private checkCount(count: number): void {
    if (count <= LIMITS.shaders) return;
    const message = `These take over ${LIMITS.shaders} shaders, one for each source and set of overrides. Pass what varies in "values".`;
    throw invalid(this.kernel.dispatchesPointer, message);
  }

  private chargeLaunch({ code, source }: Shader): void {
    this.launchedCharacters += code.text.length;
    if (this.launchedCharacters <= LIMITS.launchedSourceCharacters) return;
    const message = `Counted for each launch, the dispatches' own sources have over ${LIMITS.launchedSourceCharacters} characters. Make the most repeated one the engine's source.`;
    throw invalid(source.pointer, message);
  }
}
