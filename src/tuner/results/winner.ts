import { isDeepStrictEqual } from 'node:util';
import { bufferTypesOf } from '../../plan/shipping/identity.js';
import { rulesOf } from '../../plan/shipping/rules.js';
import type { DeviceSummary } from '../../spec/results/device.js';
import { hazardOf } from '../../util/hazards.js';
import type { Choice, History, Winner } from '../history.js';
import { ReuseKeys } from '../trials/reuse.js';
import { type CaseResults, candidateOf } from './case-results.js';
import { fallbacksIn } from './fallbacks.js';
import { identityOf } from './identity.js';
import { keyOf, type TimedCandidate } from './ranking.js';

/** What later look-ups and searches learn from a case that has an ok trial. */
export async function winnerOf(
  { plan, ranking, index }: CaseResults,
  device: DeviceSummary,
  history: History,
): Promise<Omit<Winner, 'jobId'>> {
  const choiceOf = (candidate: TimedCandidate): Choice => {
    const { engine, config, timeMs, requires } = candidate.trial;
    return { engine, config, timeMs, requires, identity: identityOf(plan, candidate) };
  };
  const best = choiceOf(ranking.winner as TimedCandidate);
  const fallbacks = fallbacksIn({ ranking }).map(choiceOf);
  const { spec, part, verification } = plan;
  const { name, problem } = spec;
  const { searchKey, budget, conditionsKey } = new ReuseKeys(plan, device);
  const [earlier] = await history.nearestWinners({ name, part, problem }, device.name, 1);
  const isRival =
    earlier?.conditionsKey === conditionsKey && isDeepStrictEqual(earlier.problem, problem) && !earlier.hazard;
  const faster = isRival && earlier.timeMs < best.timeMs && candidateOf(plan, earlier);
  const hazard = hazardOf(ranking.winner);
  const isOutdone = (isRival && !!hazard) || (!!faster && !ranking.get(keyOf(faster)));
  const rules = Object.fromEntries(spec.engines.map((each) => [each.name, rulesOf(each)]));
  const where = { part, case: index, deviceId: device.id, deviceName: device.name, problem };
  const types = bufferTypesOf(spec);
  const keys = { searchKey, budget, conditionsKey };
  return { ...where, ...best, fallbacks, verification, hazard, types, rules, ...keys, isOutdone };
}
