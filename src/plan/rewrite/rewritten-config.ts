import type { Config } from '../../spec/schema.js';
import { at, cached, own } from '../../util/collections.js';
import { EditedText } from '../../wgsl/edited-text.js';
import { dispatchFor, type Rewriter, type Rewritten, Unwritable } from '../../wgsl/rewrite/index.js';
import type { ValueDeclaration } from '../../wgsl/syntax/tree.js';
import type { ConfigPlan } from '../kernel/config-plan.js';
import { Shader } from '../kernel/shader.js';
import { codeOf, type Dataset, type Dispatch, type Program } from '../program.js';
import { programNeeds } from '../target/program-needs.js';
import { MOST_TARGETS, type Rewriters, type Target, targetsIn } from './targets.js';

const REWRITTEN_FILE = 'the rewritten source';

/** The config with its `rw_` parameters carried out. It is `original` itself where they change nothing. */
export function rewriteConfig(
  original: ConfigPlan,
  config: Config,
  rewriters: Rewriters,
  dataset: Dataset,
): ConfigPlan {
  if (original.unreadable || original.launchFault) return original;
  const codes = new Map<number | undefined, string>();
  const done = new Map<string, { target: Target; rewritten: Rewritten }>();
  for (const target of targetsIn(original.program).slice(0, MOST_TARGETS)) {
    const code = codes.get(target.shader) ?? codeOf(original.program, target.shader);
    try {
      const rewritten = rewrite(rewriters.of(code, target, original.program), target, config);
      if (!rewritten) continue;
      codes.set(target.shader, rewritten.code);
      done.set(keyOf(target), { target, rewritten });
    } catch (error) {
      if (error instanceof Unwritable) return { ...original, rewriteFault: error.message };
      throw error;
    }
  }
  if (done.size === 0) return original;

  const convert = (program: Program): { program: Program; shaderAt: ConfigPlan['shaderAt'] } => {
    const shaders = new RewrittenShaders(original, codes);
    const dispatches = program.dispatches.map((dispatch): Dispatch => {
      const { target, rewritten } = done.get(keyOf(dispatch)) ?? {};
      const launch = (workgroups: number[]) => rewritten?.grid && dispatchFor(rewritten.grid, workgroups);
      const { workgroups = dispatch.workgroups, overrides = {} } = launch(dispatch.workgroups) ?? {};
      // The first dispatch's counts are the overrides' own values.
      const stated = launch(target?.dispatches[0]?.workgroups ?? [])?.overrides;
      const differing = Object.entries(overrides).filter(([name, count]) => stated?.[name] !== count);
      const { shader: _replaced, ...rest } = dispatch;
      const shader = shaders.positionOf(dispatch.shader, differing);
      return { ...rest, workgroups, ...(shader !== undefined && { shader }) };
    });
    const { main, further } = shaders;
    const { shaders: _replaced, ...rest } = program;
    return {
      program: {
        ...rest,
        code: main.code.text,
        ...(further.length > 0 && { shaders: further.map(({ code }) => code.text) }),
        dispatches,
      },
      shaderAt: (position) => (position === undefined ? main : at(further, position)),
    };
  };
  const { program, shaderAt } = convert(original.program);
  return {
    ...original,
    program,
    shaderAt,
    placeOf: ({ shader, offset = 0 }) => shaderAt(shader).placeOf(offset),
    needs: () => programNeeds(program, (shader) => shaderAt(shader).module, dataset),
    rewriting: {
      original,
      changes: (dispatch) => done.has(keyOf(dispatch)),
      applyTo: (other) => convert(other).program,
    },
  };
}

function keyOf({ shader, entryPoint }: Pick<Dispatch, 'shader' | 'entryPoint'>): string {
  return `${shader} ${entryPoint}`;
}

/** The parameters were chosen for one case and config. A value that this one is not offered changes nothing. */
function rewrite(rewriter: Rewriter, { prefix }: Target, config: Config): Rewritten | undefined {
  const chosen: Config = {};
  for (const offer of rewriter.offers) {
    for (const [name, values] of Object.entries('choices' in offer ? offer.choices.parameters : {})) {
      const value = own(config, prefix + name);
      if (value !== undefined && values.includes(value)) chosen[name] = value;
    }
  }
  return rewriter.rewrite(chosen);
}

class RewrittenShaders {
  readonly main: Shader;
  readonly further: Shader[] = [];
  private readonly bases = new Map<number | undefined, Shader>();
  private readonly positions = new Map<string, number>();

  constructor(
    private readonly original: ConfigPlan,
    private readonly codes: ReadonlyMap<number | undefined, string>,
  ) {
    // Where every dispatch gives overrides, the engine's source is that of the first.
    const { dispatches } = original.program;
    const ofMain = dispatches.filter(
      ({ shader }) => original.shaderAt(shader).source === original.shaderAt(undefined).source,
    );
    const position = ofMain.some(({ shader }) => shader === undefined) ? undefined : ofMain[0]?.shader;
    this.main = codes.has(position) ? this.baseAt(position) : original.shaderAt(undefined);
  }

  positionOf(before: number | undefined, counts: [string, number][]): number | undefined {
    const base = this.baseAt(before);
    const values = this.codes.has(before) ? this.original.shaderAt(before).overridden?.values : undefined;
    if (base === this.main && counts.length === 0 && !values) return undefined;
    return cached(this.positions, `${before} ${counts}`, () => {
      if (!this.codes.has(before)) return this.further.push(base) - 1;
      const declarationOf = (name: string): ValueDeclaration => base.findOverride(name) as ValueDeclaration;
      const overrides = counts.map(([name, value]) => ({ declaration: declarationOf(name), value, pointer: '' }));
      const { code } = base.with(overrides);
      const overridden = { base, overrides, values: { ...values, ...Object.fromEntries(counts) } };
      return this.further.push(new Shader(base.source, code, undefined, overridden)) - 1;
    });
  }

  private baseAt(position: number | undefined): Shader {
    return cached(this.bases, position, () => {
      const [shader, code] = [this.original.shaderAt(position), this.codes.get(position)];
      return code === undefined
        ? shader
        : new Shader({ ...shader.source, prelude: undefined }, EditedText.of(code, REWRITTEN_FILE));
    });
  }
}
