import type { Job } from '../spec/results/job.js';
import { HAZARDS } from '../util/hazards.js';

/** A smaller gain is not worth a second kernel in an application. */
const LEAST_SPEEDUP = 1.03;

/** Why a job's winner stays out of the patch. Undefined where it won clearly and passed its audit. */
export function objectionTo({ status, error, best, warnings }: Job): string | undefined {
  const warned = (...codes: string[]): string | undefined => warnings.find(({ code }) => codes.includes(code))?.message;
  if (status === 'cancelled') return 'Its tuning was cancelled.';
  if (!best) return `Its job failed. ${error?.message ?? ''}`.trim();
  if (best.speedup === undefined) return warned('default-failed') ?? "The application's own kernel could not be timed.";
  if (best.speedup < LEAST_SPEEDUP)
    return ['No rewrite was clearly faster.', warned('not-rewritten')].filter(Boolean).join(' ');
  return best.audit ? warned(...HAZARDS) : 'Its winner was not audited.';
}
