import type { Audit } from '../../spec/results/audit.js';
import type { AuditSummary, Notice, PartResult } from '../../spec/results/job.js';

/** Of one config, in all the cases that it serves. Undefined unless it was audited in each. */
export function auditOf(inCases: readonly ({ audit?: Audit } | undefined)[]): AuditSummary | undefined {
  const audits = inCases.flatMap((tried) => tried?.audit ?? []);
  if (audits.length < inCases.length) return undefined;
  return {
    warnings: distinct(audits.flatMap(({ warnings }) => warnings)),
    sampled: audits.some(({ isSampled }) => isSampled),
  };
}

/** What the audits say of the configs that a part gives to ship. */
export function auditWarnings({ best, cases = [] }: Pick<PartResult, 'best' | 'cases'>): Notice[] {
  return distinct([best, ...cases.map((each) => each.best)].flatMap((each) => each?.audit?.warnings ?? []));
}

/** Cases differ in their numbers, and the first of a kind stands for the rest. */
function distinct(notices: Notice[]): Notice[] {
  const byKind = new Map<string, Notice>();
  for (const notice of notices) {
    const kind = notice.message.replace(/\b(index|is|=) -?[\d.]+/g, '');
    if (!byKind.has(kind)) byKind.set(kind, notice);
  }
  return [...byKind.values()];
}
