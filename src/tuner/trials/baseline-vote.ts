import { RunnerDied } from '../../device/device.js';
import { unstatedOutputs } from '../../plan/program.js';
import { isMismatch, type TrialError } from '../../spec/results/trial.js';
import { cached } from '../../util/collections.js';
import { type Candidate, isDefault, type TriedCandidate } from '../results/ranking.js';
import type { CaseTrials } from './case-trials.js';
import { inTurn, sweep } from './sweep.js';
import { identify } from './trial-records.js';

/** Where the first config is right and the others are wrong in many ways, these bound the runs that show it. */
const MAX_CHALLENGERS = 3;
const MAX_SECONDERS = 3;
const NEVER = new AbortController().signal;

/**
 * Lets configs that agree with each other outvote a first config that none agrees with, unless that is a default.
 * The rejected configs are then tried again. Call it after a case's search, also in an attempt that follows another.
 */
export async function voteOnBaseline(trials: CaseTrials): Promise<void> {
  const { plan, results } = trials;
  if (plan.verification !== 'baseline') return;
  if (!results.wasOutvoted && !(await holdVote(trials))) return;
  const rejected = rejectedIn(trials).filter((tried) => !trials.wasComparedWithBaseline(tried));
  await sweep(trials, inTurn(rejected.map(asCandidate)));
}

/** The configs that differed from a baseline. */
function rejectedIn({ plan, results }: CaseTrials): TriedCandidate[] {
  const unstated = unstatedOutputs(plan.dataset);
  return results.ranking.inOrder.filter(({ trial }) => {
    const { error } = trial;
    return isMismatch(trial) && !error?.outvotedBy && unstated.includes(error?.buffer ?? '');
  });
}

/** Gives whether the baseline has been replaced. */
async function holdVote(trials: CaseTrials): Promise<boolean> {
  const { verifier, results } = trials;
  const [first, supporter] = results.ranking.ranked;
  const rejected = rejectedIn(trials);
  const { baseline } = verifier;
  if (!first || supporter || !baseline || isDefault(first) || rejected.length < 2) return false;
  // Configs that agree differ from the baseline alike, so the largest such group goes first.
  const groups = new Map<string, TriedCandidate[]>();
  for (const tried of rejected) cached(groups, signatureOf(tried.trial.error), () => []).push(tried);
  const bySize = [...groups.values()].sort((left, right) => right.length - left.length);
  for (const [challenger, ...alike] of bySize.slice(0, MAX_CHALLENGERS) as [TriedCandidate, ...TriedCandidate[]][]) {
    const isNear = ({ trial }: TriedCandidate): boolean => trial.error?.index === challenger.trial.error?.index;
    const others = new Set([...alike, ...rejected.filter(isNear), ...rejected]);
    others.delete(challenger);
    if (await outvotes(trials, challenger, [...others].slice(0, MAX_SECONDERS), first)) return true;
  }
  verifier.dismiss();
  verifier.appoint(baseline, { hasRun: false });
  return false;
}

/** Records nothing unless the challenger wins. */
async function outvotes(
  trials: CaseTrials,
  challenger: Candidate,
  seconders: Candidate[],
  first: Candidate,
): Promise<boolean> {
  const { verifier, results, plan } = trials;
  verifier.dismiss();
  const elected = await run(trials, challenger);
  if (elected?.trial.status !== 'ok') return false;
  // Configs that do nothing agree too.
  const untouched = elected.weakChecks?.filter(({ code }) => code === 'vacuous-check') ?? [];
  if (untouched.length >= Object.values(plan.dataset).filter(({ check }) => check).length) return false;
  let isSeconded = false;
  for (const seconder of seconders) isSeconded ||= (await run(trials, seconder))?.trial.status === 'ok';
  const outvoted = isSeconded ? await run(trials, first) : undefined;
  const error = outvoted?.trial.error;
  if (!outvoted || error?.cause !== 'mismatch') return false;
  const trial = { ...outvoted.trial, error: { ...error, outvotedBy: identify(challenger) } };
  results.forgetWeakChecks();
  // These share one write, so a restart finds either the old baseline or the new.
  await Promise.all([results.record(elected), results.record({ ...outvoted, trial })]);
  return true;
}

/** A runner that dies costs a config its vote. */
async function run(trials: CaseTrials, candidate: Candidate): Promise<TriedCandidate | undefined> {
  try {
    return await trials.run(asCandidate(candidate), NEVER);
  } catch (error) {
    if (error instanceof RunnerDied) return undefined;
    throw error;
  }
}

function asCandidate({ engine, point }: Candidate): Candidate {
  return { engine, point };
}

function signatureOf(error: TrialError | undefined): string {
  return JSON.stringify([error?.buffer, error?.index, error?.mismatches, Number(error?.maxError).toPrecision(2)]);
}
