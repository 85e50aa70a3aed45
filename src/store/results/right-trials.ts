import { partsOf } from '../../plan/job/parts.js';
import { configKeyOf, type Identity } from '../../plan/shipping/identity.js';
import type { Trial } from '../../spec/results/trial.js';
import type { Config } from '../../spec/schema.js';
import type { Winner } from '../../tuner/history.js';
import { readSpec } from '../jobs/jobs.js';
import type { Database } from '../tables.js';
import { KEPT_LEADERS } from './old-trials.js';
import { type TrialFilter, TrialStore } from './trials.js';
import { choicesOf, readWrongConfigs, type WrongConfigs } from './wrong-configs.js';

export interface RightTrial {
  trial: Trial;
  identity: Identity | undefined;
}

/** The filter for the trials of the search that a winner came from. */
export function trialsOf(winner: Winner): TrialFilter {
  return { jobId: winner.jobId, part: winner.part ?? '', case: winner.case };
}

/** The fastest ok trials of a winner's search, without those that a job proved wrong at its problem or at `asked`. */
export async function rightTrials(
  db: Database,
  winner: Winner,
  limit: number,
  asked: Config = {},
): Promise<RightTrial[]> {
  const { items } = await new TrialStore(db).list({ ...trialsOf(winner), status: 'ok' }, 'time', { limit });
  const spec = await readSpec(db, winner.jobId);
  const task = spec && partsOf(spec).find(({ name }) => name === winner.part)?.spec;
  const identified = items.map((trial) => {
    const key = task && configKeyOf(task, trial);
    const stored = choicesOf(winner).find(({ identity }) => identity?.key === key)?.identity;
    return { trial, identity: stored ?? (key ? { key } : undefined) };
  });
  const wrong = await readWrongConfigs(db, identified);
  const problems = [winner.problem, { ...winner.problem, ...asked }];
  return identified.filter((each) => !problems.some((problem) => wrong.has(each, problem)));
}

/**
 * A winner without its wrong configs, or undefined where none is left. Only its fallbacks were checked as it was, so
 * the first of those takes its place. In a job that checked nothing, the next fastest config is as good as any.
 */
export async function withoutWrong(db: Database, winner: Winner, wrong: WrongConfigs): Promise<Winner | undefined> {
  const isRight = (choice: Pick<Winner, 'identity'>): boolean => !wrong.has(choice, winner.problem);
  const right = choicesOf(winner).filter(isRight);
  const [next] = winner.verification === 'none' && !isRight(winner) ? await rightTrials(db, winner, KEPT_LEADERS) : [];
  if (next && next.identity?.key !== right[0]?.identity?.key) {
    const { engine, config, timeMs = 0, requires } = next.trial;
    right.unshift({ engine, config, timeMs, requires, identity: next.identity });
  }
  const [first, ...fallbacks] = right;
  return first && { ...winner, ...first, fallbacks: winner.fallbacks && fallbacks };
}
