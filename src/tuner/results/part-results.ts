import type { Notice, PartResult } from '../../spec/results/job.js';
import { at } from '../../util/collections.js';
import { auditWarnings } from './audit-summary.js';
import type { CaseResults } from './case-results.js';
import { failedDefaults } from './failed-defaults.js';
import { summariseCases, summariseSoFar } from './over-cases.js';
import { requirementWarnings } from './requirement-warnings.js';
import { checkWarnings } from './warnings.js';

export type PartSummary = Omit<PartResult, 'name'> & { warnings: Notice[] };

type CasesSummary = ReturnType<typeof summariseCases>;

/** Judging all cases at every trial would take time that grows with the square of their number. */
const INTERIM_SHARE = 0.02;
const FREE_MS = 1;

/** One part's cases. A job without parts has one, with no name. */
export class PartResults {
  private final: PartSummary | undefined;
  private interim: { summary: CasesSummary; staleAtMs: number } | undefined;

  constructor(
    readonly name: string | undefined,
    readonly cases: CaseResults[],
  ) {}

  /** Settles its result, once all its cases have ended. */
  end(): void {
    const first = at(this.cases, 0);
    const hasFailed = first.index === undefined || this.cases.every(({ ranking }) => ranking.ranked.length === 0);
    this.final = { ...this.summarise(summariseCases), error: hasFailed ? first.error : undefined };
  }

  summary(): PartSummary {
    return this.final ?? this.summarise((cases, names) => this.soFar(cases, names));
  }

  /** The best over the cases that have been searched, or else in the first, which is what a cancelled job keeps. */
  private soFar(cases: readonly CaseResults[], names: string[]): CasesSummary {
    const current = summariseSoFar(cases, names);
    const begun = cases.slice(0, cases.findLastIndex(({ ranking }) => ranking.size > 0) + 1);
    if (begun.length === 0) return current;
    const startMs = performance.now();
    if (!this.interim || startMs >= this.interim.staleAtMs) {
      const summary = summariseCases(begun.length > 1 ? begun.slice(0, -1) : begun, names);
      const nowMs = performance.now();
      this.interim = {
        summary,
        staleAtMs: nowMs - startMs < FREE_MS ? nowMs : nowMs + (nowMs - startMs) / INTERIM_SHARE,
      };
    }
    const { best, cases: judged } = this.interim.summary;
    return {
      ...current,
      best,
      cases: current.cases?.map((each, index) => ({ ...each, common: judged?.[index]?.common })),
    };
  }

  private summarise(overCases: typeof summariseCases): PartSummary {
    const first = at(this.cases, 0);
    const names = first.plan.spec.engines.map(({ name }) => name);
    const { warnings, ...summary } =
      first.index === undefined
        ? { best: first.summary().best, engines: first.ranking.engineResults(names), warnings: [] }
        : overCases(this.cases, names);
    return {
      ...summary,
      warnings: [
        ...failedDefaults(this.cases),
        ...checkWarnings(this.cases),
        ...auditWarnings(summary),
        ...warnings,
        ...requirementWarnings(summary, first.plan.spec.target),
      ],
    };
  }
}
