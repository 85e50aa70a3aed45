import type { CaseSession } from '../../device/device.js';
import type { AuditPlan } from '../../plan/audit/audit-plan.js';
import { TrialFault } from '../../spec/faults.js';
import { cached } from '../../util/collections.js';
import { digest } from '../../util/digest.js';
import { type Judged, judgeFindings } from './findings.js';

/**
 * An original's race or overrun counts against all its rewrites. They keep it, but their longer code is only sampled, so
 * auditing one after another would end at one whose sample misses it.
 */
export class Originals {
  private readonly hazards = new Map<string, Promise<Judged | undefined>>();

  constructor(private readonly session: CaseSession) {}

  /** Gives the original's verdict where it has a hazard, and else the rewrite's own. */
  async judge(original: AuditPlan, timeMs: number, judgeRewrite: () => Promise<Judged>): Promise<Judged> {
    const key = digest(original.config.program);
    const known = await this.hazards.get(key);
    if (known) return known;
    const [inherited, own] = [cached(this.hazards, key, () => this.hazardOf(original, timeMs)), judgeRewrite()];
    await Promise.allSettled([inherited, own]);
    return (await inherited) ?? own;
  }

  private async hazardOf(original: AuditPlan, timeMs: number): Promise<Judged | undefined> {
    if (!original.instrumented) return undefined;
    try {
      const findings = await this.session.audit({ ...original, timeMs });
      return (findings.race ?? findings.outOfBounds) && judgeFindings(findings, original);
    } catch (error) {
      // A rewrite may well run where its original cannot, with fewer threads or in less time.
      if (error instanceof TrialFault) return undefined;
      throw error;
    }
  }
}
