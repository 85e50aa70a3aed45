import type { AuditFindings } from '../../device/device.js';
import type { AuditPlan } from '../../plan/audit/audit-plan.js';
import { TrialFault } from '../../spec/faults.js';
import type { Audit } from '../../spec/results/audit.js';
import type { Notice } from '../../spec/results/job.js';
import type { TrialError } from '../../spec/results/trial.js';
import { at } from '../../util/collections.js';
import { quote } from '../../util/suggest.js';
import { describePlace } from '../../wgsl/edited-text.js';

/** `hazard` is what fails the config, once another has passed. */
export interface Judged {
  audit: Audit;
  hazard?: TrialFault;
}

export function incomplete(message: string): Notice {
  return { code: 'audit-incomplete', message };
}

/** Puts what the device found in the user's terms. */
export function judgeFindings(findings: AuditFindings, plan: AuditPlan): Judged {
  const error = hazardIn(findings, plan);
  const { needZeros, overwritten, gaveUp, notCompared } = findings;
  const gaps = [...plan.gaps, ...(gaveUp ? [`bounds and races, because ${gaveUp}`] : [])];
  if (notCompared) gaps.push(`its likeness to the original, because ${notCompared}`);
  const warnings: Notice[] = [];
  if (error) {
    const message = `The winner is not safe to ship, and no config without this hazard was found. ${error.message}`;
    warnings.push({ code: error.cause as string, message });
  }
  if (needZeros.length > 0) {
    const message = `The winner is right only where ${listed(needZeros)} start(s) as zeros. Clear that before each run, and say so with "fill": {"constant": 0}.`;
    warnings.push({ code: 'needs-zeroed', message });
  }
  if (overwritten.length > 0) {
    const message = `The winner changes ${listed(overwritten)}, which the job calls neither output nor scratch. Make sure that nothing needs it afterwards.`;
    warnings.push({ code: 'overwrites-input', message });
  }
  warnings.push(...gaps.map((gap) => incomplete(`The winner was not audited for ${gap.replace(/\.$/, '')}.`)));
  const isSampled = findings.wasSampled || plan.isSampled || undefined;
  return {
    audit: { verdict: error ? 'hazardous' : 'passed', warnings, isSampled },
    hazard: error && new TrialFault('wrong-result', error),
  };
}

/** For a config that was right before. */
export function unstable(mismatch: TrialError): TrialError {
  return {
    ...mismatch,
    cause: 'unstable',
    message: `It is right in some runs and wrong in others. ${mismatch.message}`,
  };
}

function hazardIn(
  { outOfBounds, race, mismatch, unlikeOriginal }: AuditFindings,
  { sites }: AuditPlan,
): TrialError | undefined {
  if (outOfBounds) {
    const { variable, place, access, isSigned, isPassed, dimension } = at(sites, outOfBounds.site);
    const { length } = outOfBounds;
    const index = isSigned ? outOfBounds.index | 0 : outOfBounds.index;
    const where = dimension
      ? `at ${dimension} = ${index}, where its size is ${length}`
      : `at index ${index}, but its length is ${length}`;
    const effect =
      access === 'write'
        ? 'Other devices may put that value elsewhere'
        : 'The result depends on that value, which differs between devices';
    const message = `${describePlace(place)} ${isPassed ? 'points into' : `${access}s`} ${quote(variable)} ${where}. ${effect}.`;
    return { cause: 'out-of-bounds', message, ...place, variable, index, length };
  }
  if (race) {
    const { variable, place } = at(sites, race.site);
    const message = `${describePlace(place)} races with another invocation on ${quote(variable)}. In another order, ${race.mismatch.message}`;
    return { cause: 'unstable', message, ...place, variable };
  }
  if (mismatch || !unlikeOriginal) return mismatch && unstable(mismatch);
  const message = `With ${unlikeOriginal.conditions}, it does not give what the original does. ${unlikeOriginal.mismatch.message}`;
  return { ...unlikeOriginal.mismatch, message };
}

function listed(buffers: string[]): string {
  return buffers.map((name) => quote(name)).join(' and ');
}
