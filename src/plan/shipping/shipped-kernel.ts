import { bufferBytes, dataBytes } from '../../data/contents.js';
import { type Point, pointOf } from '../../space/space.js';
import type { Spec, TaskSpec } from '../../spec/job/job-spec.js';
import type { Best } from '../../spec/results/job.js';
import type { Kernel } from '../../spec/results/kernel.js';
import { own } from '../../util/collections.js';
import { type CaseOptions, CasePlan } from '../job/case-plan.js';
import { partsOf } from '../job/parts.js';
import type { Engine } from '../kernel/engine.js';
import type { Dispatch } from '../program.js';
import { requirementsOf } from '../target/requirements.js';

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
  const { program, needs } = kernel.draft(pointOf(space, config) as Point);
  const bindings = program.dispatches.map((dispatch) => dispatch.bindings);
  const describe = (name: string): Kernel['buffers'][string] => {
    const local = own(program.locals, name);
    const contents = local ?? own(dataset, name)?.contents;
    if (!contents) return { bytes: 0, sampler: spec.buffers[name]?.sampler };
    if (contents.texture) return { bytes: dataBytes(contents), texture: contents.texture };
    const bytes = bufferBytes(contents);
    return local?.source.kind === 'base64' ? { bytes, base64: local.source.base64 } : { bytes };
  };
  const used = [...bindings.flat(), ...program.dispatches.flatMap(({ indirect }) => indirect ?? [])];
  const buffers = Object.fromEntries(used.map(({ buffer }) => [buffer, describe(buffer)]));
  return {
    engine,
    config,
    problem: spec.problem,
    requires: requirementsOf(needs()),
    source: program.code,
    warnings: audit?.warnings,
    dispatches: program.dispatches.map(asSpec),
    bindings,
    buffers,
  };
}

function asSpec({ bindings, workgroups, ...rest }: Dispatch): Kernel['dispatches'][number] {
  const launch = rest.indirect ? rest : { ...rest, workgroups };
  const renamed = bindings.filter(({ variable, buffer }) => variable !== buffer);
  const bind = Object.fromEntries(renamed.map(({ variable, buffer }) => [variable, buffer]));
  return renamed.length > 0 ? { ...launch, bind } : launch;
}
