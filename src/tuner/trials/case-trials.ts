import type { Captured, CaseSession, RetimeRequest } from '../../device/device.js';
import type { CasePlan } from '../../plan/job/case-plan.js';
import type { ConfigPlan } from '../../plan/kernel/kernel-plan.js';
import { requirementsOf } from '../../plan/target/requirements.js';
import { assertDeviceMeets } from '../../plan/target/target.js';
import { orFault, TrialFault } from '../../spec/faults.js';
import type { DeviceInfo } from '../../spec/results/device.js';
import type { Trial } from '../../spec/results/trial.js';
import { at } from '../../util/collections.js';
import { unstable } from '../audit/findings.js';
import type { History } from '../history.js';
import type { CaseResults } from '../results/case-results.js';
import type { Candidate, TimedCandidate, TriedCandidate } from '../results/ranking.js';
import { isOutdated, type ReuseKeys } from './reuse.js';
import { failedTrial, identify, measuredTrial, placeFault } from './trial-records.js';
import { Verifier } from './verifier.js';

export interface CaseTrialsOptions {
  device: DeviceInfo;
  reuseKeys: ReuseKeys;
  history: History;
  onTrial?(trial: Trial): void;
}

/** Turns one case's candidates into trials: from the history where it has them, and otherwise on the device. */
export class CaseTrials {
  readonly plan: CasePlan;
  readonly device: DeviceInfo;
  readonly reuseKeys: ReuseKeys;
  readonly verifier: Verifier;

  constructor(
    readonly results: CaseResults,
    readonly session: CaseSession,
    private readonly options: CaseTrialsOptions,
  ) {
    this.plan = results.plan;
    this.device = options.device;
    this.reuseKeys = options.reuseKeys;
    this.verifier = new Verifier(this.plan, session, this.device.limits, results.baseline);
  }

  /** Gives nothing where the device did not run it. Throws `RunnerDied` where that says nothing certain of the config. */
  async run(candidate: Candidate, unwanted: AbortSignal): Promise<TriedCandidate | undefined> {
    const { verifier } = this;
    const config = orFault(() => candidate.engine.kernel.draftTrial(candidate.point));
    if (config instanceof TrialFault) return { ...candidate, trial: failedTrial(candidate, config, 0) };
    const isBaseline = verifier.needsBaseline;
    const reuseKey = this.reuseKeys.ofTrial(candidate.engine, config, isBaseline ? config : verifier.baseline);
    const tried = (await this.reused(candidate, reuseKey)) ?? (await this.measured(candidate, config, unwanted));
    if (isBaseline && tried?.trial.status === 'ok') verifier.appoint(config, { hasRun: !tried.trial.reusedFrom });
    const requires = tried?.trial.status === 'ok' ? requirementsOf(config.needs()) : undefined;
    return tried && { ...tried, trial: { ...tried.trial, requires }, reuseKey };
  }

  /** Resolves once a config's first trial is saved. */
  record(tried: TriedCandidate): Promise<void> {
    if (!tried.trial.reusedFrom) this.options.onTrial?.(tried.trial);
    return this.results.record(tried);
  }

  /** False for a trial that was compared with an earlier baseline. */
  wasComparedWithBaseline({ engine, point, reuseKey }: TriedCandidate): boolean {
    const config = orFault(() => engine.kernel.draftTrial(point));
    return config instanceof TrialFault || reuseKey === this.reuseKeys.ofTrial(engine, config, this.verifier.baseline);
  }

  /** Whether the history has a trial of this config as its own baseline. */
  async canReuseAsBaseline(candidate: Candidate): Promise<boolean> {
    const config = orFault(() => this.configOf(candidate));
    if (config instanceof TrialFault) return false;
    return (await this.reused(candidate, this.reuseKeys.ofTrial(candidate.engine, config, config))) !== undefined;
  }

  /** Gives their new trials, or only that of one which failed. The caller records them. */
  async retime(method: RetimeRequest['method'], timed: readonly TimedCandidate[]): Promise<TriedCandidate[]> {
    const { timing, search } = this.plan.spec;
    await this.verifier.ready();
    const { usual } = this.results.ranking;
    const configs = timed.map((each) => {
      const { timeMs, runsPerSample } = each.trial;
      return { config: this.configOf(each), timeMs, runsPerSample, isDefault: each === usual };
    });
    const outcome = await this.session.retime({ method, configs, seed: search.seed });
    if ('fault' in outcome) {
      const failed = at(timed, outcome.failedIndex);
      const { status, detail } = outcome.fault;
      const fault = status === 'wrong-result' ? new TrialFault(status, unstable(detail)) : outcome.fault;
      return [{ ...failed, audit: undefined, trial: failedTrial(failed, fault, failed.trial.compileMs) }];
    }
    return timed.map((each, index) => {
      const { compileMs, reusedFrom } = each.trial;
      const trial = measuredTrial(each, at(outcome.samples, index), timing.statistic, compileMs);
      return { ...each, trial: { ...trial, reusedFrom } };
    });
  }

  /** A leader from before a restart may no longer fit the limits, and is left out. */
  precompile(candidates: readonly Candidate[], unwanted: AbortSignal): void {
    const configs = candidates.map((candidate) => orFault(() => this.configOf(candidate)));
    this.session.precompile(
      configs.filter((config): config is ConfigPlan => !(config instanceof TrialFault)),
      unwanted,
    );
  }

  async captureOutputs(candidate: Candidate): Promise<Captured> {
    const { dataset } = this.plan;
    await this.verifier.ready();
    const outputs = Object.keys(dataset).filter((name) => dataset[name]?.check);
    return this.session.captureOutputs(this.configOf(candidate), outputs);
  }

  configOf({ engine, point }: Candidate): ConfigPlan {
    return engine.kernel.plan(point, this.device.limits);
  }

  private async reused(candidate: Candidate, key: string): Promise<TriedCandidate | undefined> {
    const found = this.plan.spec.reuse && (await this.options.history.reusableTrial(key));
    if (!found || isOutdated(found.trial)) return undefined;
    // A vote was held only for want of a default.
    if (found.trial.error?.outvotedBy && this.plan.engines.some(({ defaultPoint }) => defaultPoint)) return undefined;
    const trial = { ...found.trial, ...identify(candidate), finalist: undefined, reusedFrom: found.jobId };
    // Any other verdict depended on the other configs of its job.
    const audit = found.audit?.verdict === 'passed' && this.plan.spec.verify?.audit !== false ? found.audit : undefined;
    return { ...candidate, trial, weakChecks: found.weakChecks, audit };
  }

  private async measured(
    candidate: Candidate,
    config: ConfigPlan,
    unwanted: AbortSignal,
  ): Promise<TriedCandidate | undefined> {
    const { verifier, results } = this;
    const unfit = orFault(() => {
      candidate.engine.kernel.assertRunnable(config, this.device.limits);
      // Each browser words a passed limit in its own way, and some do not refuse it at all.
      if (this.device.runtime === 'browser') assertDeviceMeets(this.device, config.needs());
    });
    if (unfit instanceof TrialFault) return { ...candidate, trial: failedTrial(candidate, unfit, 0) };
    const ready = verifier.ready();
    const isBaseline = verifier.needsBaseline;
    const bestMs = isBaseline ? undefined : results.ranking.ranked[0]?.trial.timeMs;
    const request = { config, bestMs, isBaseline, findsWeakChecks: isBaseline || !results.weakChecks };
    const outcome = await this.session.runTrial(request, unwanted);
    if (!outcome) return ready.then(() => undefined);
    const { compileMs } = outcome;
    if ('fault' in outcome)
      return { ...candidate, trial: failedTrial(candidate, placeFault(outcome.fault, config), compileMs) };
    const trial = measuredTrial(candidate, outcome.samples, this.plan.spec.timing.statistic, compileMs);
    return { ...candidate, trial, weakChecks: outcome.weakChecks };
  }
}
