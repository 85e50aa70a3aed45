import { isDeepStrictEqual } from 'node:util';
import { rulesOf } from '../../plan/shipping/rules.js';
import type { DeviceSummary } from '../../spec/results/device.js';
import type { History, Winner } from '../history.js';
import { ReuseKeys } from '../trials/reuse.js';
import { type CaseResults, candidateOf } from './case-results.js';
import { keyOf, type TimedCandidate } from './ranking.js';

/** What later look-ups and searches learn from a case that has an ok trial. */
export async function winnerOf(
  { plan, ranking, index }: CaseResults,
  device: DeviceSummary,
  history: History,
): Promise<Omit<Winner, 'jobId'>> {
  const { engine, config, timeMs } = (ranking.winner as TimedCandidate).trial;
  const { spec, part } = plan;
  const { name, problem } = spec;
  const { searchKey, budget, conditionsKey } = new ReuseKeys(plan, device);
  const [earlier] = await history.nearestWinners({ name, part, problem }, device.name, 1);
  const isRival = earlier?.conditionsKey === conditionsKey && isDeepStrictEqual(earlier.problem, problem);
  const rival = isRival && earlier.timeMs < timeMs && candidateOf(plan, earlier);
  const isOutdone = !!rival && !ranking.get(keyOf(rival));
  const rules = Object.fromEntries(spec.engines.map((each) => [each.name, rulesOf(each)]));
  const where = { part, case: index, deviceId: device.id, deviceName: device.name, problem };
  return { ...where, engine, config, timeMs, rules, searchKey, budget, conditionsKey, isOutdone };
}
