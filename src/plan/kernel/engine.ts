import { comparePoints, type Point, pointOf, type Space } from '../../space/space.js';
import { below, InvalidJob, invalid } from '../../spec/invalid.js';
import { type EngineSpec, isRewriteParameter } from '../../spec/job/engine-spec.js';
import type { Notice } from '../../spec/results/job.js';
import type { Config } from '../../spec/schema.js';
import { at, own } from '../../util/collections.js';
import { Random } from '../../util/random.js';
import { quote, suggest } from '../../util/suggest.js';
import { SourceFault } from '../../wgsl/preprocess/fault.js';
import { rewriteGuesses, rewriteWarnings } from '../rewrite/offers.js';
import { type ConfigPlan, type KernelContext, KernelPlan } from './kernel-plan.js';

/** Thousands of repetitions take seconds to work out, and show no more of a job's faults than a few. */
const EXAMPLE_REPEATS = 4;
/** How many configs are tried for one that no `#error` turns down. */
const EXAMPLE_TRIES = 16;
const NEIGHBOURS = 4;

/** For a draft whose faults are reported elsewhere. */
export function unlessFaulty(draft: () => ConfigPlan | undefined): ConfigPlan | undefined {
  try {
    return draft();
  } catch (error) {
    if (error instanceof InvalidJob) return undefined;
    throw error;
  }
}

/** One way to do the job's computation, with its space of configs. */
export class Engine {
  readonly name: string;
  readonly kernel: KernelPlan;
  readonly space: Space;
  /** Undefined where there is no default, or it is outside the space. */
  readonly defaultPoint: Point | undefined;
  private drafted: { example?: ConfigPlan; point?: Point } | undefined;

  constructor(
    private readonly spec: EngineSpec,
    readonly index: number,
    context: KernelContext,
    private readonly countingEffort: number,
  ) {
    this.name = spec.name;
    this.kernel = new KernelPlan(spec, context, below('/engines', index));
    this.space = this.kernel.variables.space(countingEffort);
    this.defaultPoint = spec.default && pointOf(this.space, this.completeDefault(spec.default));
  }

  /** A config that stands for all in checking the job. Undefined where none is allowed. */
  get example(): ConfigPlan | undefined {
    this.drafted ??= this.draftExample();
    return this.drafted.example;
  }

  get examplePoint(): Point | undefined {
    return this.example && this.drafted?.point;
  }

  /** Configs that are likely to be good, and so worth trying early. */
  get guesses(): Point[] {
    const point = this.kernel.rewriters && this.examplePoint;
    return point ? rewriteGuesses(this.space, point, this.unrewrittenExample as ConfigPlan) : [];
  }

  private get unrewrittenExample(): ConfigPlan | undefined {
    return this.example?.rewriting?.original ?? this.example;
  }

  /** The same as `example`, but with its repeats in full where each may reach another range of a buffer. */
  get exampleWithAllRanges(): ConfigPlan | undefined {
    const { example } = this;
    const point = this.drafted?.point;
    return point && example?.variables().some(({ range }) => range) ? this.kernel.draft(point) : example;
  }

  /** Judged by one config. An engine that cannot run has no say. */
  get seemsRepeatable(): boolean {
    try {
      return this.example?.isRepeatable ?? true;
    } catch (error) {
      if (error instanceof InvalidJob) return true;
      throw error;
    }
  }

  emptiness(): InvalidJob {
    const restriction = this.kernel.variables.emptiedBy(this.countingEffort);
    return restriction.fault(`this restriction leaves engine ${quote(this.name)} no config. Loosen it, or add values.`);
  }

  warnings(): Notice[] {
    if (this.space.size === 0) return [{ code: 'empty-space', message: this.emptiness().message }];
    const { unrewrittenExample: example, name: engine } = this;
    const { rewriters } = this.kernel;
    const isUnused = (axis: number): boolean => !!example && !example.unreadable && !example.usedAxes.includes(axis);
    const warnings = this.space.parameters
      .filter(({ name }, axis) => isUnused(axis) && !(rewriters && isRewriteParameter(name)))
      .map(({ name }) => ({
        code: 'unused-parameter',
        message: `Parameter ${name} of engine ${quote(engine)} reaches neither the shader, a dispatch nor a buffer.`,
      }));
    for (const hidden of example?.hiddenValues() ?? [])
      warnings.push({ code: 'hidden-value', message: `In engine ${quote(engine)}: ${hidden}` });
    for (const mismatch of this.typeMismatches()) {
      const message = `In engine ${quote(engine)}: ${mismatch} Its bits are taken as they are, so a wrong result may pass.`;
      warnings.push({ code: 'type-mismatch', message });
    }
    if (example && rewriters) warnings.push(...rewriteWarnings(engine, example, rewriters));
    if (this.spec.default && !this.defaultPoint) {
      const message = `The default of engine ${quote(engine)} is outside its space, so no speedup is stated.`;
      warnings.push({ code: 'default-outside-space', message });
    }
    return warnings;
  }

  private draftExample(): { example?: ConfigPlan; point?: Point } {
    const [first] = this.space.points();
    const random = new Random(0);
    let point = this.defaultPoint ?? first ?? this.space.sample(random);
    for (let tries = 0; point && tries < EXAMPLE_TRIES; tries++, point = this.space.sample(random)) {
      try {
        return { example: this.kernel.draft(point, EXAMPLE_REPEATS), point };
      } catch (error) {
        if (!(error instanceof SourceFault && error.isDeliberate)) throw error;
      }
    }
    return {};
  }

  /** Those of the example, and of its neighbours that bind other buffers. */
  private typeMismatches(): Set<string> {
    const { example, space } = this;
    const point = this.drafted?.point;
    if (!example || !point) return new Set();
    const neighbours = example
      .choiceAxes()
      .flatMap((axis) =>
        at(space.parameters, axis)
          .values.slice(0, NEIGHBOURS)
          .map((_, value) => point.with(axis, value)),
      )
      .filter((other) => comparePoints(other, point) !== 0 && space.allows(other));
    const others = neighbours
      .slice(0, NEIGHBOURS)
      .flatMap((other) => unlessFaulty(() => this.kernel.draft(other, EXAMPLE_REPEATS)) ?? []);
    return new Set([example, ...others].flatMap((config) => config.typeMismatches()));
  }

  private completeDefault(given: Config): Config {
    const pointer = below(this.kernel.pointer, 'default');
    const names = this.space.parameters.map(({ name }) => name);
    const unknown = Object.keys(given).find((name) => !names.includes(name));
    if (unknown !== undefined) {
      throw invalid(below(pointer, unknown), `There is no parameter ${quote(unknown)}. ${suggest(unknown, names)}`);
    }
    const entries = this.space.parameters.map(({ name, values }) => {
      const value = own(given, name) ?? (values.length === 1 ? at(values, 0) : undefined);
      if (value === undefined) throw invalid(below(pointer, name), `The default gives ${name} no value. Add one.`);
      return [name, value];
    });
    return Object.fromEntries(entries);
  }
}
