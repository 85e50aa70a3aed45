import type { JobSession } from '../device/device.js';
import type { JobPlan } from '../plan/job/job-plan.js';
import { noticeFor, TrialFault } from '../spec/faults.js';
import type { DeviceSummary } from '../spec/results/device.js';
import { at } from '../util/collections.js';
import { auditShipped } from './audit/audit-shipped.js';
import { rightOutputs } from './audit/right-outputs.js';
import { ALL_CASES, type Batch, type Output, type Tuned, type TuneOptions } from './options.js';
import { type CaseResults, candidateOf } from './results/case-results.js';
import { JobResults } from './results/job-results.js';
import { possibleCases } from './results/over-cases.js';
import type { PartResults } from './results/part-results.js';
import type { Candidate } from './results/ranking.js';
import { Usage } from './results/usage.js';
import { winnerOf } from './results/winner.js';
import {
  fillGaps,
  gapsIn,
  hasCompleteConfig,
  leadingCommonConfigs,
  MAX_COMMON_CONFIGS,
} from './search/common-config.js';
import { searchCase } from './search/search-case.js';
import { CaseTrials } from './trials/case-trials.js';
import { ReuseKeys } from './trials/reuse.js';
import { inTurn, sweep } from './trials/sweep.js';

/** Takes one job through its parts and cases, on one device. */
export class JobTuner {
  private constructor(
    private readonly plan: JobPlan,
    private readonly options: TuneOptions,
    private readonly job: JobResults,
    private readonly session: JobSession,
    private readonly signal: AbortSignal,
  ) {}

  /** Has the device for `work`, with the trials of earlier attempts taken in. */
  static async use(
    plan: JobPlan,
    options: TuneOptions,
    signal: AbortSignal,
    work: (tuner: JobTuner) => Promise<void>,
  ): Promise<void> {
    const { device, history, save, onPhase } = options;
    const earlier = await history.earlierAttempt();
    const usage = new Usage(earlier?.result, onPhase);
    const session = device.openJob(usage, signal);
    try {
      const job = new JobResults(plan, { device: device.info, session, usage, earlier, save });
      await job.save();
      await work(new JobTuner(plan, options, job, session, signal));
    } finally {
      await session.close();
    }
  }

  async run(): Promise<Tuned> {
    const { job } = this;
    const { device, history } = this.options;
    for (const part of job.parts) await this.tunePart(part);
    const hasFailed = job.result().error !== undefined;
    const tuned = hasFailed ? [] : job.cases.filter(({ ranking }) => ranking.winner);
    const outputs = this.plan.spec.keepOutputs ? await this.keepAllOutputs(tuned) : [];
    // A default that met no rival must not displace a tuned winner.
    const contested = this.plan.spec.defaultOnly ? [] : tuned;
    const winners = await Promise.all(contested.map((each) => winnerOf(each, device.info, history)));
    return { result: job.result(), outputs, winners };
  }

  runBatch({ caseIndex, configs, home, isTimeUp }: Batch): Promise<void> {
    const results = at(this.job.cases, caseIndex);
    const candidates = configs.flatMap((config) => candidateOf(results.plan, config) ?? []);
    return this.withCase(results, (trials) => sweep(trials, { ...inTurn(candidates), isTimeUp }), home);
  }

  private async tunePart(part: PartResults): Promise<void> {
    const { job, options } = this;
    for (const each of part.cases) {
      if (job.cases.indexOf(each) >= job.casesDone) {
        await job.time.spendOnCase(job.casesDone, (budget) =>
          this.withCase(each, (trials) => searchCase(trials, job, options, budget)),
        );
        job.countCaseDone();
      }
      each.failUnlessRanked();
      if (part.cases.length > 1) await job.save();
    }
    if (part.cases.length > 1) await this.completeCommonConfigs(part.cases);
    await auditShipped(part.cases, job, (results, work) => this.withCase(results, work));
    part.end();
  }

  /** Tries the configs that may serve all cases in the cases that have not tried them. */
  private async completeCommonConfigs(cases: CaseResults[]): Promise<void> {
    const { time } = this.job;
    const possible = possibleCases(cases);
    const leading = leadingCommonConfigs(cases, cases, MAX_COMMON_CONFIGS);
    const refines = time.allowsFinalsIn(possible.length);
    // With little time, one config is taken through all cases before the next, so that some config is tried in all.
    for (const group of refines ? [leading] : leading.map((common) => [common])) {
      for (const each of possible) {
        if (time.secondsLeft <= 0 && hasCompleteConfig(possible)) return;
        const { untried, rough } = gapsIn(each, group);
        if (untried.length + (refines ? rough.length : 0) > 0)
          await this.withCase(each, (trials) => fillGaps(trials, this.job, group, refines));
      }
    }
  }

  /** Those of each case's winner, and of each part's config for all cases, at the first case that it serves. */
  private async keepAllOutputs(tuned: CaseResults[]): Promise<Output[]> {
    const outputs: Output[] = [];
    for (const each of tuned)
      outputs.push(...(await this.keepOutputs(each, each.ranking.winner as Candidate, each.index ?? 0)));
    for (const part of this.job.parts) {
      const { best, cases = [] } = part.summary();
      const first = part.cases[cases.findIndex(({ common }) => common)];
      const common = best && first && candidateOf(first.plan, best);
      if (common) outputs.push(...(await this.keepOutputs(first, common, ALL_CASES)));
    }
    return outputs;
  }

  private async keepOutputs(results: CaseResults, candidate: Candidate, caseIndex: number): Promise<Output[]> {
    const { keepBlob } = this.options;
    const outputs: Output[] = [];
    if (!keepBlob) return outputs;
    await this.withCase(results, async (trials) => {
      try {
        for (const [buffer, id] of Object.entries(await rightOutputs(trials, candidate, this.job)))
          outputs.push({ part: results.plan.part ?? '', case: caseIndex, buffer, blobId: await keepBlob(id) });
      } catch (error) {
        if (!(error instanceof TrialFault)) throw error;
        this.job.warn({ code: 'outputs-lost', message: `The winner's outputs could not be kept. ${error.message}` });
      }
    });
    return outputs;
  }

  /** Puts a case's data on the device for `work`. A fault of the case's own becomes its error, and the others go on. */
  private async withCase(
    results: CaseResults,
    work: (trials: CaseTrials) => Promise<void>,
    home: DeviceSummary = this.options.device.info,
  ): Promise<void> {
    const { device, history, onTrial } = this.options;
    const { plan } = results;
    const { dataset, allowsSharedSpans, plannedTrials, spec } = plan;
    const hasSiblings = this.job.cases.length > 1;
    const setup = { dataset, timing: spec.timing, allowsSharedSpans, plannedTrials, hasSiblings };
    const session = await this.session.openCase(setup);
    try {
      const reuseKeys = new ReuseKeys(plan, home);
      await work(new CaseTrials(results, session, { device: device.info, reuseKeys, history, onTrial }));
    } catch (error) {
      this.signal.throwIfAborted();
      results.fail(noticeFor(session.signal.aborted ? session.signal.reason : error));
    } finally {
      await session.close();
    }
  }
}
