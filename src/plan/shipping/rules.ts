import { Scope } from '../../space/scope.js';
import { Variables } from '../../space/variables.js';
import { InvalidJob } from '../../spec/invalid.js';
import type { ExpressionSpec } from '../../spec/job/buffer-spec.js';
import type { DispatchSpec } from '../../spec/job/dispatch-spec.js';
import type { EngineSpec } from '../../spec/job/engine-spec.js';
import type { DeviceLimits } from '../../spec/results/device.js';
import type { Config } from '../../spec/schema.js';

/** What decides whether a config of an engine can serve a problem. It is stored with each winner. */
export interface Rules extends Pick<EngineSpec, 'derived' | 'restrictions'> {
  workgroups: ExpressionSpec[];
  /** The variants that have dispatches of their own. */
  ownGrids?: { config: Config; workgroups: ExpressionSpec[] }[];
}

export function rulesOf({ derived, restrictions, dispatches = [], variants }: EngineSpec): Rules {
  const ownGrids = variants?.flatMap(({ config, dispatches: own }) =>
    own ? { config, workgroups: gridsOf(own) } : [],
  );
  return { derived, restrictions, workgroups: gridsOf(dispatches), ownGrids };
}

function gridsOf(dispatches: DispatchSpec[]): ExpressionSpec[] {
  // Tables describe one problem's data, so a grid that reads one says nothing of another problem.
  const grids = dispatches.flatMap(({ workgroups = [], dispatches: members = [], repeat }) =>
    repeat === undefined ? [...workgroups, ...gridsOf(members)] : [],
  );
  return [...new Set(grids)].filter((count) => !String(count).includes('['));
}

export function gridsFor({ workgroups, ownGrids }: Rules, config: Config): ExpressionSpec[] {
  const variant = ownGrids?.find((own) => Object.entries(own.config).every(([name, value]) => config[name] === value));
  return variant?.workgroups ?? workgroups;
}

/** True where the config keeps the restrictions, and every grid is whole, not empty and within the device's limit. */
export function allows(rules: Rules, config: Config, problem: Config, limits: DeviceLimits): boolean {
  const parameters = Object.fromEntries(Object.entries(config).map(([name, value]) => [name, [value]]));
  const point = Object.keys(config).map(() => 0);
  try {
    const variables = new Variables({ ...rules, parameters }, Scope.ofProblem(problem, limits), '');
    const slots = variables.slotsAt(point);
    const counts = gridsFor(rules, config).map((spec) => variables.scope.compile(spec, '').number(slots));
    const most = limits.maxComputeWorkgroupsPerDimension ?? 0;
    return variables.allows(point) && counts.every((count) => Number.isInteger(count) && count > 0 && count <= most);
  } catch (error) {
    if (error instanceof InvalidJob) return false;
    throw error;
  }
}
