import type { Notice } from '../../spec/results/job.js';
import { quote } from '../../util/suggest.js';
import type { CaseResults } from './case-results.js';
import { keyOf } from './ranking.js';

/** One warning for each engine whose default is not ok, at the first case that shows it. */
export function failedDefaults(cases: readonly CaseResults[]): Notice[] {
  const byEngine = new Map<string, Notice>();
  for (const { plan, ranking, index } of cases) {
    for (const engine of plan.engines) {
      const trial = engine.defaultPoint && ranking.get(keyOf({ engine, point: engine.defaultPoint }))?.trial;
      if (!trial || trial.status === 'ok' || byEngine.has(engine.name)) continue;
      const where = index === undefined ? '' : ` in case ${index}`;
      const [cause] = (trial.error?.message ?? '').split('\n');
      const message = `The default of engine ${quote(engine.name)}, which is what you run today, ended in ${trial.status}${where}. ${cause}`;
      byEngine.set(engine.name, { code: 'default-failed', message });
    }
  }
  return [...byEngine.values()];
}
