import type { CasePlan } from '../../plan/job/case-plan.js';
import { requirementsOf } from '../../plan/target/requirements.js';
import { pointOf } from '../../space/space.js';
import type { Audit } from '../../spec/results/audit.js';
import type { Best, CaseResult, Notice } from '../../spec/results/job.js';
import type { Trial } from '../../spec/results/trial.js';
import type { TrialRecord } from '../history.js';
import { isWorthRepeating } from '../trials/reuse.js';
import { identityOf } from './identity.js';
import { type Candidate, keyOf, Ranking, type TriedCandidate } from './ranking.js';

/** The config of a stored trial, where it is in this case's space. */
export function candidateOf({ engines }: CasePlan, trial: Pick<Trial, 'engine' | 'config'>): Candidate | undefined {
  const engine = engines.find(({ name }) => name === trial.engine);
  const point = engine && pointOf(engine.space, trial.config);
  return engine && point && { engine, point };
}

/** One case's trials and findings. */
export class CaseResults {
  readonly ranking: Ranking;
  private findings: Pick<CaseResult, 'error' | 'hostGbPerSecond'>;
  private foundWeakChecks: Notice[] | undefined;
  private outvotedBy: Pick<Trial, 'engine' | 'config'> | undefined;
  private cached: CaseResult | undefined;

  /** `index` is undefined in a job without cases. */
  constructor(
    readonly plan: CasePlan,
    readonly index: number | undefined,
    earlier: CaseResult | undefined,
    isSoftware: boolean,
    private readonly save: (record: TrialRecord) => Promise<void>,
  ) {
    this.ranking = new Ranking(plan.engines, isSoftware);
    this.findings = { hostGbPerSecond: earlier?.hostGbPerSecond, error: earlier?.error };
  }

  /** Why the case could not be tuned. */
  get error(): Notice | undefined {
    return this.findings.error;
  }

  /** Warnings of outputs that a wrong kernel could easily pass. Undefined until a trial has been ok. */
  get weakChecks(): Notice[] | undefined {
    return this.foundWeakChecks;
  }

  /** In a job that is verified by a baseline: the first config that was ok, or the one that outvoted that. */
  get baseline(): TriedCandidate | undefined {
    const elected = this.outvotedBy && candidateOf(this.plan, this.outvotedBy);
    const tried = elected && this.ranking.get(keyOf(elected));
    return tried?.trial.status === 'ok' ? tried : this.ranking.inOrder.find(({ trial }) => trial.status === 'ok');
  }

  /** Whether the first baseline has lost a vote. */
  get wasOutvoted(): boolean {
    return this.outvotedBy !== undefined;
  }

  /** For a new baseline, whose outputs have weaknesses of their own. */
  forgetWeakChecks(): void {
    this.foundWeakChecks = undefined;
  }

  /** Takes in a trial of an earlier attempt. */
  restore({ trial, reuseKey, weakChecks, audit }: TrialRecord): void {
    const candidate = candidateOf(this.plan, trial);
    if (candidate)
      this.ranking.set({ ...candidate, trial: this.withRequirements({ ...candidate, trial }), reuseKey, audit });
    this.foundWeakChecks ??= weakChecks;
    this.outvotedBy ??= trial.error?.outvotedBy;
  }

  /** Resolves once the trial is saved. */
  record({ weakChecks, ...tried }: TriedCandidate): Promise<void> {
    const trial = { ...this.withRequirements(tried), part: this.plan.part, case: this.index };
    this.ranking.set({ ...tried, trial });
    this.foundWeakChecks ??= weakChecks;
    this.outvotedBy ??= trial.error?.outvotedBy;
    this.cached = undefined;
    return this.save({
      key: this.keyOf(tried),
      trial,
      reuseKey: isWorthRepeating(trial) ? undefined : tried.reuseKey,
      weakChecks: this.weakChecks,
      wrong:
        trial.status === 'wrong-result'
          ? { ...identityOf(this.plan, tried), problem: this.plan.spec.problem }
          : undefined,
      audit: tried.audit,
    });
  }

  recordAudit(candidate: Candidate, audit: Audit): Promise<void> {
    const tried = { ...(this.ranking.get(keyOf(candidate)) as TriedCandidate), audit };
    this.ranking.set(tried);
    this.cached = undefined;
    return this.save({ key: this.keyOf(tried), trial: tried.trial, audit, isAuditOnly: true });
  }

  /** Times the host on the same work, where a host check asks for that. */
  measureHost(): void {
    const bytesPerSecond = this.plan.hostBytesPerSecond();
    this.findings.hostGbPerSecond = bytesPerSecond && bytesPerSecond / 1e9;
  }

  fail(error: Notice): void {
    this.findings.error = error;
  }

  failUnlessRanked(): void {
    if (this.ranking.ranked.length === 0) this.findings.error ??= noWinner(this.ranking);
  }

  summary(): CaseResult {
    this.cached ??= { problem: this.plan.spec.problem, best: this.best() };
    return { ...this.cached, ...this.findings };
  }

  /** A config that is timed again keeps them. Only a trial that an earlier release stored has its program made anew. */
  private withRequirements(tried: TriedCandidate): Trial {
    const { trial, engine, point } = tried;
    if (trial.status !== 'ok') return { ...trial, requires: undefined };
    const known = trial.requires ?? this.ranking.get(keyOf(tried))?.trial.requires;
    return { ...trial, requires: known ?? requirementsOf(engine.kernel.draft(point).needs()) };
  }

  private keyOf(candidate: Candidate): string {
    return `${this.plan.part ?? ''}/${this.index ?? 0}/${keyOf(candidate)}`;
  }

  private best(): Best | undefined {
    const best = this.ranking.best();
    const { bytes, flops } = this.plan.work;
    return (
      best && { ...best, gbPerSecond: bytes && bytes / best.timeMs / 1e6, tflops: flops && flops / best.timeMs / 1e9 }
    );
  }
}

function noWinner({ counts }: Ranking): Notice {
  const tally = [...counts].filter(([, count]) => count > 0).map(([status, count]) => `${count} ${status}`);
  if (tally.length === 0) return { code: 'empty-space', message: 'No config that keeps the restrictions was found.' };
  return { code: 'no-ok-trial', message: `No trial was ok: ${tally.join(', ')}. The job's failures give each cause.` };
}
