import type { Notice, PartResult } from '../../spec/results/job.js';
import { at } from '../../util/collections.js';
import { auditWarnings } from './audit-summary.js';
import type { CaseResults } from './case-results.js';
import { failedDefaults } from './failed-defaults.js';
import { summariseCases, summariseSoFar } from './over-cases.js';
import { requirementWarnings } from './requirement-warnings.js';
import { checkWarnings } from './warnings.js';

export type PartSummary = Omit<PartResult, 'name'> & { warnings: Notice[] };

/** One part's cases. A job without parts has one, with no name. */
export class PartResults {
  private final: PartSummary | undefined;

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
    return this.final ?? this.summarise(summariseSoFar);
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
