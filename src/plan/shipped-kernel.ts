import { bufferBytes, type Contents } from '../data/contents.js';
import type { Timed } from '../job/job.js';
import type { Kernel } from '../job/kernel.js';
import { type Point, pointOf } from '../space/space.js';
import { own } from '../util/collections.js';
import type { CasePlan } from './case-plan.js';
import type { Engine } from './engine.js';
import type { Dispatch } from './program.js';

/** A config as its user takes it away. Its source and dispatches can be posted again as an engine. */
export function shippedKernel({ engines, dataset, spec }: CasePlan, { engine, config }: Timed): Kernel {
  const { kernel, space } = engines.find(({ name }) => name === engine) as Engine;
  const { program } = kernel.draft(pointOf(space, config) as Point);
  const bindings = program.dispatches.map((dispatch) => dispatch.bindings);
  const describe = (name: string): Kernel['buffers'][string] => {
    const local = own(program.locals, name);
    const bytes = bufferBytes(local ?? (dataset[name]?.contents as Contents));
    return local?.source.kind === 'base64' ? { bytes, base64: local.source.base64 } : { bytes };
  };
  const buffers = Object.fromEntries(bindings.flat().map(({ buffer }) => [buffer, describe(buffer)]));
  return {
    engine,
    config,
    problem: spec.problem,
    source: program.code,
    dispatches: program.dispatches.map(asSpec),
    bindings,
    buffers,
  };
}

function asSpec({ entryPoint, workgroups, bindings }: Dispatch): Kernel['dispatches'][number] {
  const renamed = bindings.filter(({ variable, buffer }) => variable !== buffer);
  const bind = Object.fromEntries(renamed.map(({ variable, buffer }) => [variable, buffer]));
  return renamed.length > 0 ? { entryPoint, workgroups, bind } : { entryPoint, workgroups };
}
