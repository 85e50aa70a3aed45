import type { Job, Notice } from '../../spec/results/job.js';
import { HAZARDS } from '../../util/hazards.js';
import { quote } from '../../util/suggest.js';
import { type Fields, isFields } from '../job-file/fields.js';
import { tasksOf } from '../job-file/places.js';
import { printable } from '../terminal.js';

/** The warnings that say that a default is wrong, has a hazard, or did not run. */
const FAILING = new Set([
  'default-failed',
  ...HAZARDS,
  'needs-zeroed',
  'overwrites-input',
  'default-outside-space',
  'empty-space',
  'case-failed',
  'part-failed',
  'gpu-resets',
]);

/** Has the job run its defaults alone, with the audit, whatever the file says. */
export function restrictToDefaults(job: Fields): void {
  job.defaultOnly = true;
  for (const { fields } of tasksOf(job)) {
    if (isFields(fields.verify)) delete fields.verify.audit;
  }
}

/** A job's warnings have only the findings on its fastest default. */
function otherEnginesFindings({ parts, engines }: Job): Notice[] {
  return (parts?.flatMap((part) => part.engines) ?? engines)
    .filter(({ rank }) => rank !== 1)
    .flatMap(({ name, best }) =>
      (best?.audit?.warnings ?? []).map(({ code, message }) => ({
        code,
        message: `In engine ${quote(name)}: ${message}`,
      })),
    );
}

/** Why the check of a job fails. Nothing where it passes. */
export function checkFaults(job: Job): string[] {
  const { status } = job;
  const warnings = [...job.warnings, ...otherEnginesFindings(job)];
  const codes = [...new Set(warnings.map(({ code }) => code))].filter((code) => FAILING.has(code));
  return codes.length > 0 || status === 'succeeded' ? codes : [status === 'cancelled' ? status : 'the job failed'];
}

export function formatCheck(job: Job): string {
  const findings = otherEnginesFindings(job).map(({ code, message }) => `Warning (${code}): ${message}`);
  return printable([...findings, verdictOn(job)].join('\n'));
}

function verdictOn(job: Job): string {
  const faults = checkFaults(job);
  if (faults.length > 0) return `The default fails the check: ${faults.join(', ')}.`;
  const isUnchecked = job.verification === 'baseline' || job.verification === 'none';
  const advice = ' Its values were compared with no other kernel\'s: give "expect" or verify.reference for that.';
  return `The default passes the check.${isUnchecked ? advice : ''}`;
}
