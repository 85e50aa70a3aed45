import type { DeviceSummary } from '../job/device.js';
import type { Notice, Verification } from '../job/job.js';
import type { DriftReport } from '../timing/clock-guard.js';
import type { Standings } from './standings.js';

function when(condition: boolean, code: string, message: string): Notice[] {
  return condition ? [{ code, message }] : [];
}

export function deviceWarnings({ name, software, timer }: DeviceSummary): Notice[] {
  return [
    ...when(
      software,
      'software-device',
      `${name} is a software adapter. Its checks hold, but its times say nothing of a GPU.`,
    ),
    ...when(
      timer === 'wall-clock',
      'wall-clock',
      'Times are from the wall clock, not the device, and include submitting the work.',
    ),
  ];
}

/** What the trials so far give reason to doubt. */
export function trialWarnings(
  { counts, doubtful }: Standings,
  verification: Verification,
  drift: DriftReport,
): Notice[] {
  const [ok, wrong] = [counts.get('ok') ?? 0, counts.get('wrong-result') ?? 0];
  const others = ok - 1 + wrong;
  const driftCause = drift.shifted
    ? 'The device changed speed during the job'
    : `${doubtful.drifted} trial(s) were timed while the device was slow or busy (see their slowdown)`;
  return [
    ...when(
      verification === 'baseline' && ok > 0 && wrong > others / 2,
      'baseline-disputed',
      `${wrong} of ${others} configs disagree with the first one that ran, which may be the wrong one. Give "expect" or verify.reference.`,
    ),
    ...when(
      doubtful.noisy > 0,
      'noisy',
      `The times of ${doubtful.noisy} trial(s) did not settle. They rank by the samples that they have.`,
    ),
    ...when(
      drift.shifted || doubtful.drifted > 0,
      'clock-drift',
      `${driftCause}, so not all times compare. Check what else uses the device.`,
    ),
  ];
}
