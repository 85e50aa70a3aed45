import { pin } from '../../space/pin.js';
import { below, invalid } from '../../spec/invalid.js';
import type { TaskSpec } from '../../spec/job/job-spec.js';

/** The task with no configs but its engines' defaults, and no budget that could leave one of them out. */
export function defaultsOnly(task: TaskSpec): TaskSpec {
  const only = task.engines
    .filter((engine) => engine.default && (task.only?.includes(engine.name) ?? true))
    .map(({ name }) => name);
  if (only.length === 0) {
    throw invalid('/engines', 'No engine has a "default", so there is nothing to check. Add the config that you ship.');
  }
  const engines = task.engines.map((engine, index) =>
    Object.entries(engine.default ?? {}).reduce(
      (pinned, [name, value]) => pin(pinned, name, value, below('/engines', index, 'parameters', name)),
      engine,
    ),
  );
  return { ...task, engines, only, search: { strategy: 'exhaustive', seed: task.search.seed, warmStart: false } };
}
