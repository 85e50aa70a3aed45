import type { Notice } from '../../spec/results/job.js';
import { isMismatch } from '../../spec/results/trial.js';
import type { Config } from '../../spec/schema.js';
import type { Choice, TrialRecord, Winner } from '../../tuner/history.js';
import { cached } from '../../util/collections.js';
import { digest } from '../../util/digest.js';
import { quote } from '../../util/suggest.js';
import { inStatements } from '../dialect.js';
import type { Database } from '../tables.js';

/** One row for each trial that ended in wrong-result. It outlives the trial, and goes with its job. */
export interface WrongConfigTable {
  job_seq: number;
  trial_key: string;
  part: string;
  case_index: number;
  config_key: string;
  launch: string | null;
  problem_key: string;
  problem: string;
  is_mismatch: number;
  /** Only on a proof of release 0.1.0, whose comparison rejected some right outputs: how its job was verified. */
  old_verification: string | null;
}

type Proof = Pick<WrongConfigTable, 'config_key' | 'launch' | 'problem_key' | 'problem'>;
type Identified = Pick<Choice, 'identity'>;

/** A proof does not hold against a config that was launched in another way, as after a grid was put right. */
function holdsAgainst({ launch }: Pick<Proof, 'launch'>, { identity }: Identified): boolean {
  return !launch || !identity?.launch || launch === identity.launch;
}

/** Where some configs were proved wrong. */
export class WrongConfigs {
  private readonly byKey = new Map<string, Proof[]>();

  constructor(proofs: readonly Proof[]) {
    for (const proof of proofs) cached(this.byKey, proof.config_key, () => []).push(proof);
  }

  has(config: Identified, problem: Config): boolean {
    const proofs = this.byKey.get(config.identity?.key ?? '');
    if (!proofs) return false;
    const problemKey = digest(problem);
    return proofs.some((proof) => proof.problem_key === problemKey && holdsAgainst(proof, config));
  }

  problemsOf({ identity }: Identified): Config[] {
    return (this.byKey.get(identity?.key ?? '') ?? []).map(({ problem }) => JSON.parse(problem));
  }
}

export function choicesOf(winner: Winner): Choice[] {
  return [winner, ...(winner.fallbacks ?? [])];
}

/** At any problem, or only at one. */
export async function readWrongConfigs(
  db: Database,
  configs: readonly Identified[],
  problem?: Config,
): Promise<WrongConfigs> {
  const proofs: Proof[][] = [];
  for (const keys of inStatements([...new Set(configs.flatMap(({ identity }) => identity?.key ?? []))])) {
    const query = db
      .selectFrom('wrong_configs')
      .select(['config_key', 'launch', 'problem_key', 'problem'])
      .distinct()
      .where('config_key', 'in', keys);
    proofs.push(await (problem ? query.where('problem_key', '=', digest(problem)) : query).execute());
  }
  return new WrongConfigs(proofs.flat());
}

/** Says so where look-ups will not give one of a job's winners, which would else puzzle whoever ships it. */
export async function withheldWarning(db: Database, winners: readonly Winner[]): Promise<Notice | undefined> {
  const wrong = await readWrongConfigs(db, winners);
  const winner = winners.find((each) => wrong.has(each, each.problem));
  if (!winner?.identity) return undefined;
  const proofs = await db
    .selectFrom('wrong_configs')
    .innerJoin('jobs', 'jobs.seq', 'job_seq')
    .select(['jobs.id', 'launch'])
    .where('config_key', '=', winner.identity.key)
    .where('problem_key', '=', digest(winner.problem))
    .orderBy('job_seq', 'desc')
    .execute();
  const proof = proofs.find((each) => holdsAgainst(each, winner));
  if (!proof) return undefined;
  const of = [winner.part && ` of part ${quote(winner.part)}`, winner.case !== undefined && ` in case ${winner.case}`];
  return {
    code: 'winner-withheld',
    message: `Look-ups will not give the winner${of.filter(Boolean).join('')}, because the job ${proof.id} found it wrong. If that job's check was at fault, remove it with DELETE /v1/jobs/${proof.id}.`,
  };
}

/** A config's later trial in its job replaces the earlier one here too. */
export async function writeWrongConfigs(db: Database, jobSeq: number, records: readonly TrialRecord[]): Promise<void> {
  const keys = records.map(({ key }) => key);
  await db.deleteFrom('wrong_configs').where('job_seq', '=', jobSeq).where('trial_key', 'in', keys).execute();
  const rows = records.flatMap(({ key, trial, wrong }) =>
    wrong
      ? {
          job_seq: jobSeq,
          trial_key: key,
          part: trial.part ?? '',
          case_index: trial.case ?? 0,
          config_key: wrong.key,
          launch: wrong.launch ?? null,
          problem_key: digest(wrong.problem),
          problem: JSON.stringify(wrong.problem),
          is_mismatch: Number(isMismatch(trial)),
        }
      : [],
  );
  if (rows.length > 0) await db.insertInto('wrong_configs').values(rows).execute();
}

/**
 * A check that every config failed, and one of them has since passed, was itself at fault: a mistyped `expect`, say.
 * Its mismatches prove nothing, and would keep the corrected job's winner from ever being given.
 */
export async function withdrawFaultyChecks(db: Database, jobSeq: number, winner: Winner): Promise<void> {
  const keys = choicesOf(winner).flatMap(({ identity }) => identity?.key ?? []);
  if (keys.length === 0 || !winner.verification || winner.verification === 'none') return;
  // An old proof falls to a pass of today's comparison, by a check that is as strong.
  const outweighed = winner.verification === 'baseline' ? ['baseline'] : ['baseline', 'reference', 'expected'];
  await db
    .deleteFrom('wrong_configs')
    .where('config_key', 'in', keys)
    .where('problem_key', '=', digest(winner.problem))
    .where('old_verification', 'in', outweighed)
    .execute();
  if (winner.verification === 'baseline') return;
  const faulty = await db
    .selectFrom('wrong_configs as wrong')
    .innerJoin('jobs', 'jobs.seq', 'wrong.job_seq')
    .select(['wrong.job_seq', 'wrong.part', 'wrong.case_index'])
    .distinct()
    .where('config_key', 'in', keys)
    .where('problem_key', '=', digest(winner.problem))
    .where('wrong.job_seq', '<', jobSeq)
    .where('finished_at', 'is not', null)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('trials')
            .select('trials.seq')
            .whereRef('trials.job_seq', '=', 'wrong.job_seq')
            .whereRef('trials.part', '=', 'wrong.part')
            .whereRef('trials.case_index', '=', 'wrong.case_index')
            .where('trials.status', '=', 'ok'),
        ),
      ),
    )
    .execute();
  for (const where of faulty) {
    await db
      .deleteFrom('wrong_configs')
      .where(({ and }) => and({ ...where, is_mismatch: 1 }))
      .execute();
  }
}
