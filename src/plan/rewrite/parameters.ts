import { parameterValues } from '../../space/parameter-values.js';
import { needsStatedDefault } from '../../space/pin.js';
import { below, InvalidJob, invalid } from '../../spec/invalid.js';
import { type EngineSpec, isRewriteParameter, type RewriteMode } from '../../spec/job/engine-spec.js';
import type { Spec, TaskSpec } from '../../spec/job/job-spec.js';
import type { Config, Value } from '../../spec/schema.js';
import { at, own } from '../../util/collections.js';
import { quote, suggest } from '../../util/suggest.js';
import type { Offer } from '../../wgsl/rewrite/index.js';
import type { BlobFiles } from '../buffers/fills.js';
import { CasePlan } from '../job/case-plan.js';
import { checkTask } from '../job/check-spec.js';
import { partsOf } from '../job/parts.js';
import { unlessFaulty } from '../kernel/engine.js';
import { offersIn, type TargetOffers } from './offers.js';
import { Rewriters } from './targets.js';

/** So many trials without a gain end a search of rewritten kernels, which has thousands of configs. */
const PATIENCE = 120;
const COUNTING_EFFORT = 1000;
/** Cases, and values of each of the job's own parameters, that are looked at. */
const SAMPLES = { cases: 8, values: 2 };
/** One of these that a kernel is not offered does no harm, so that a job can serve several kernels. */
const OF_A_TRANSFORM = /_(?:specialise|hoist|registers|unroll|strided|edges|(?:size|merge|groups)_[xyz])$/;

export function hasRewrite(job: Spec): boolean {
  return [job, ...(job.parts ?? [])].some(({ engines }) => engines?.some(({ rewrite }) => rewrite));
}

/** The job with the parameters, restrictions and default that `rewrite` adds to its engines. */
export function withRewriteParameters(job: Spec, blobs: BlobFiles): Spec {
  const expanded = new Map<EngineSpec, EngineSpec>();
  for (const { name, spec: task, relocate } of partsOf({ ...job, defaultOnly: false })) {
    try {
      checkTask(task, true);
      for (const [index, engine] of task.engines.entries())
        if (engine.rewrite)
          expanded.set(engine, expand(engine, sampleOffers(task, index, name, blobs), below('/engines', index)));
    } catch (error) {
      throw relocate(error);
    }
  }
  const expandAll = (engines: EngineSpec[]): EngineSpec[] => engines.map((engine) => expanded.get(engine) ?? engine);
  return {
    ...job,
    ...(job.engines && { engines: expandAll(job.engines) }),
    ...(job.parts && { parts: job.parts.map((part) => ({ ...part, engines: expandAll(part.engines) })) }),
    search: job.search.strategy === 'auto' ? { patience: PATIENCE, ...job.search } : job.search,
  };
}

/** What the transforms offer for some of an engine's own configs. Empty where it has a fault, which validation reports. */
function sampleOffers(task: TaskSpec, index: number, part: string | undefined, blobs: BlobFiles): TargetOffers[][] {
  const { rewrite, default: given, restrictions = [], ...engine } = at(task.engines, index);
  const isOwn = (text: unknown): boolean => !/\brw_/.test(String(text));
  const ownOf = <T>(record: Record<string, T> = {}): Record<string, T> =>
    Object.fromEntries(Object.entries(record).filter(([name]) => isOwn(name)));
  const plain = {
    ...engine,
    parameters: ownOf(engine.parameters),
    restrictions: restrictions.filter(isOwn),
    default: given && ownOf(given),
  };
  return (task.cases ?? [{}]).slice(0, SAMPLES.cases).flatMap((override, caseIndex) => {
    try {
      const spec = { ...task, problem: { ...task.problem, ...override }, engines: [plain], only: undefined };
      const { engines, plainDataset } = new CasePlan(spec, { part, blobs, limits: undefined, effort: COUNTING_EFFORT });
      const { kernel, space, examplePoint } = at(engines, 0);
      if (!examplePoint) return [];
      const neighbours = space.parameters.flatMap(({ values }, axis) =>
        [0, values.length - 1]
          .slice(0, caseIndex === 0 ? SAMPLES.values : 0)
          .map((value) => examplePoint.with(axis, value)),
      );
      const points = new Map([examplePoint, ...neighbours].map((point) => [String(point), point]));
      const drafts = [...points.values()].flatMap((point) => unlessFaulty(() => kernel.draft(point)) ?? []);
      const rewriters = new Rewriters(rewrite as RewriteMode, plainDataset);
      return drafts.map((draft) => offersIn(draft, rewriters));
    } catch (error) {
      if (error instanceof InvalidJob) return [];
      throw error;
    }
  });
}

function expand(engine: EngineSpec, samples: TargetOffers[][], pointer: string): EngineSpec {
  const offered = new Map<string, { values: Value[]; unchanged: Value }>();
  const templates: [string, string][] = [];
  const all = samples.flat();
  for (const { prefix, offers } of all) {
    for (const offer of offers) {
      if (!('choices' in offer) || (offer.name === 'shape' && !hasOneShape(all, prefix))) continue;
      const { parameters, unchanged, restrictions = [] } = offer.choices;
      if (Object.keys(parameters).every((name) => offered.has(prefix + name))) continue;
      for (const [name, values] of Object.entries(parameters))
        offered.set(prefix + name, { values, unchanged: unchanged[name] as Value });
      for (const text of restrictions) templates.push([prefix, text]);
    }
  }
  const named = templates.map(([prefix, text]) =>
    text.replace(/\{(\w+)(?:=(\w+))?\}/g, (_, name, otherwise) =>
      offered.has(prefix + name) ? prefix + name : otherwise,
    ),
  );
  const parameters = { ...engine.parameters };
  for (const name of Object.keys(parameters).filter(isRewriteParameter)) {
    if (offered.has(name) || OF_A_TRANSFORM.test(name)) continue;
    const message = `The rewriter has no parameter ${quote(name)}. ${suggest(name, [...offered.keys()])}`;
    throw invalid(below(pointer, 'parameters', name), message);
  }
  const unchanged: Config = {};
  for (const [name, choice] of offered) {
    const [place, given] = [below(pointer, 'parameters', name), own(engine.parameters, name)];
    const wanted = given ? parameterValues(given, place) : choice.values;
    const unknown = wanted.find((value) => !choice.values.includes(value));
    if (unknown !== undefined)
      throw invalid(place, `${JSON.stringify(unknown)} is not among its values, ${JSON.stringify(choice.values)}.`);
    unchanged[name] = own(engine.default, name) ?? choice.unchanged;
    parameters[name] = choice.values.filter((value) => wanted.includes(value) || value === unchanged[name]);
  }
  const restrictions = [...new Set([...(engine.restrictions ?? []), ...named])];
  const hasDefault = engine.default || !needsStatedDefault(engine, (name) => !offered.has(name));
  return {
    ...engine,
    parameters,
    ...(restrictions.length > 0 && { restrictions }),
    ...(hasDefault && { default: { ...engine.default, ...unchanged } }),
  };
}

/** False where the job's own parameters or cases choose the workgroup's shape, which is then left to them. */
function hasOneShape(all: TargetOffers[], prefix: string): boolean {
  const shapeOf = (offer: Offer): string[] =>
    offer.name === 'shape' && 'choices' in offer
      ? [JSON.stringify(Object.entries(offer.choices.unchanged).filter(([, side]) => side !== 1))]
      : [];
  return (
    new Set(all.filter((each) => each.prefix === prefix).flatMap(({ offers }) => offers.flatMap(shapeOf))).size === 1
  );
}
