import { bufferBytes, dataBytes } from '../../data/contents.js';
import { type Point, pointOf } from '../../space/space.js';
import type { BindSpec } from '../../spec/job/dispatch-spec.js';
import type { Spec, TaskSpec } from '../../spec/job/job-spec.js';
import type { Best } from '../../spec/results/job.js';
import type { Binding, Kernel } from '../../spec/results/kernel.js';
import { own } from '../../util/collections.js';
import { constantKeyOf } from '../../wgsl/reflect/attributes.js';
import { type CaseOptions, CasePlan } from '../job/case-plan.js';
import { partsOf } from '../job/parts.js';
import type { Engine } from '../kernel/engine.js';
import type { Shader } from '../kernel/shader.js';
import { type BufferRange, contentsIn, type Dispatch, inOrder, type Transfer } from '../program.js';
import { requirementsOf } from '../target/requirements.js';
import { shippedSources } from './shipped-sources.js';

type Step = Kernel['dispatches'][number];

/** A config as its user takes it away. Its source and dispatches can be posted again as an engine. */
export function shippedKernel(
  job: Spec,
  where: Omit<CaseOptions, 'effort'> & { index: number },
  { engine, config, audit }: Best,
): Kernel {
  const task = partsOf(job).find(({ name }) => name === where.part)?.spec as TaskSpec;
  const problem = { ...task.problem, ...task.cases?.[where.index] };
  const { engines, plainDataset: dataset, spec } = new CasePlan({ ...task, problem }, { ...where, effort: 0 });
  const { kernel, space } = engines.find(({ name }) => name === engine) as Engine;
  const plan = kernel.draft(pointOf(space, config) as Point);
  const { program, needs } = plan;
  const steps = inOrder<Partial<Dispatch & Transfer>>(
    program,
    (dispatch) => dispatch,
    (transfer) => transfer,
  );
  const bindings = steps.map((step) => step.bindings ?? []);
  const immediates = steps.flatMap(({ immediate }, dispatch) => (immediate ? { dispatch, ...immediate } : []));
  const bytesOf = (name: string): number => bufferBytes(contentsIn(program, dataset)(name));
  const sources = shippedSources(plan);
  const main = program.dispatches.length > 0 ? plan.shaderAt(undefined).source : undefined;
  const shaderFields = ({ source, overridden }: Shader): Step => ({
    ...(source !== main && { source: sources.get(source), sourceName: source.name }),
    ...(overridden && { overrides: constantsOf(overridden) }),
  });
  const describe = (name: string): Kernel['buffers'][string] => {
    const local = own(program.locals, name);
    const contents = local ?? own(dataset, name)?.contents;
    if (!contents) return { bytes: 0, sampler: spec.buffers[name]?.sampler };
    if (contents.texture) return { bytes: dataBytes(contents), texture: contents.texture };
    const bytes = bufferBytes(contents);
    return local?.source.kind === 'base64' ? { bytes, base64: local.source.base64 } : { bytes };
  };
  const others = steps.flatMap(({ indirect, from, to }) => [indirect ?? [], from ?? [], to ?? []].flat());
  const used = [...bindings.flat(), ...immediates, ...others];
  const buffers = Object.fromEntries(used.map(({ buffer }) => [buffer, describe(buffer)]));
  return {
    engine,
    config,
    problem: spec.problem,
    requires: requirementsOf(needs()),
    source: (main && sources.get(main)) ?? program.code,
    warnings: audit?.warnings,
    dispatches: inOrder(
      program,
      (dispatch) => ({ ...dispatchSpec(dispatch), ...shaderFields(plan.shaderAt(dispatch.shader)) }),
      (transfer) => transferSpec(transfer, bytesOf),
    ),
    bindings,
    ...(immediates.length > 0 && { immediates }),
    buffers,
  };
}

function constantsOf({ base, values }: NonNullable<Shader['overridden']>): Step['overrides'] {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [constantKeyOf(base.module, name), value]));
}

function dispatchSpec({ bindings, workgroups, shader: _shader, immediate, ...rest }: Dispatch): Step {
  const bound = bindings.map((binding): [string, BindSpec] => [binding.variable, bindSpec(binding)]);
  if (immediate) bound.push([immediate.variable, immediate.buffer]);
  const named = bound.filter(([variable, spec]) => variable !== spec);
  return {
    ...rest,
    ...(!rest.indirect && { workgroups }),
    ...(named.length > 0 && { bind: Object.fromEntries(named) }),
  };
}

function bindSpec(binding: Binding): BindSpec {
  const { buffer, offset, size, baseMipLevel, mipLevelCount, baseArrayLayer, arrayLayerCount } = binding;
  if (size !== undefined) return { buffer, offset, size };
  if (mipLevelCount === undefined) return buffer;
  return { texture: buffer, baseMipLevel, mipLevelCount, baseArrayLayer, arrayLayerCount };
}

function transferSpec({ from, to, setup }: Transfer, bytesOf: (buffer: string) => number): Step {
  const side = (range: BufferRange): string | BufferRange =>
    range.size === bytesOf(range.buffer) ? range.buffer : range;
  return { ...(from ? { copy: { from: side(from), to: side(to) } } : { clear: side(to) }), ...(setup && { setup }) };
}
