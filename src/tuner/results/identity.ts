import type { CasePlan } from '../../plan/job/case-plan.js';
import { configKeyOf, type Identity, templatedKeyOf } from '../../plan/shipping/identity.js';
import { at } from '../../util/collections.js';
import { digest } from '../../util/digest.js';
import type { TriedCandidate } from './ranking.js';

/** Of a config that has run. */
export function identityOf({ spec }: CasePlan, { engine, point, trial }: TriedCandidate): Identity {
  const { variables } = engine.kernel;
  const values = Object.fromEntries(variables.scope.valuesOf(variables.slotsAt(point)));
  const { program, shaderAt } = engine.kernel.draft(point);
  const { dispatches, transfers = [] } = program;
  const grids = dispatches.map(({ entryPoint, workgroups }) => [
    entryPoint,
    ...[0, 1, 2].map((axis) => workgroups[axis] ?? 1),
  ]);
  const engineSpec = at(spec.engines, engine.index);
  const templated = (spec.tables ?? spec.floats) && templatedKeyOf(spec, engineSpec);
  // These keys are stored, so a config without any of these adds nothing to its key.
  const details = [
    ...(templated ? [templated] : []),
    ...transfers,
    ...dispatches.flatMap(({ shader, bindings }) => [
      ...(shader === undefined ? [] : [shaderAt(shader).overridden?.values ?? shader]),
      ...bindings.filter(({ size, mipLevelCount }) => size ?? mipLevelCount),
    ]),
  ];
  return {
    key: configKeyOf(spec, trial) as string,
    launch: digest([values, grids, engineSpec.workgroupSize, ...details]),
  };
}
