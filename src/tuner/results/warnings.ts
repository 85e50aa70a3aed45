import type { DeviceSummary } from '../../spec/results/device.js';
import type { Notice } from '../../spec/results/job.js';
import type { DriftReport } from '../../timing/clock-guard.js';
import { sum } from '../../util/collections.js';
import type { CaseResults } from './case-results.js';

const MANY_INTERRUPTIONS = 2;

export const DEVICE_CHANGED: Notice = {
  code: 'device-changed',
  message:
    'The job moved to another device of its model, and times from both are ranked together. `auto` timing avoids that.',
};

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
export function trialWarnings(cases: readonly CaseResults[], drift: DriftReport): Notice[] {
  const noisy = sum(cases.map(({ ranking }) => ranking.doubtful.noisy));
  const drifted = sum(cases.map(({ ranking }) => ranking.doubtful.drifted));
  const driftCause = drift.shifted
    ? 'The device changed speed during the job'
    : `${drifted} trial(s) were timed while the device was slow or busy (see their slowdown)`;
  return [
    ...when(
      noisy > 0,
      'noisy',
      `The times of ${noisy} trial(s) did not settle. They rank by the samples that they have.`,
    ),
    ...when(
      drift.interruptions >= MANY_INTERRUPTIONS,
      'noisy',
      `${drift.interruptions} runs took far longer than their like, so a fast config may have been passed over. Check what else uses the device.`,
    ),
    ...when(
      !!drift.tooShort,
      'coarse-timer',
      "The browser's timer is too coarse for some of these kernels, so their times may be off by more than 3 %. Make the problem larger.",
    ),
    ...when(
      drift.shifted || drifted > 0,
      'clock-drift',
      `${driftCause}, so not all times compare. Check what else uses the device.`,
    ),
  ];
}

/** A warning that several cases share is given once, for the first. */
export function checkWarnings(cases: readonly CaseResults[]): Notice[] {
  const byMessage = new Map<string, Notice>();
  for (const { index, weakChecks = [], plan, ranking, wasOutvoted } of cases) {
    const [ok, wrong] = [ranking.counts.get('ok') ?? 0, ranking.counts.get('wrong-result') ?? 0];
    const [others, { mismatched }] = [ok - 1 + wrong, ranking];
    const disputed = when(
      plan.verification === 'baseline' && ok > 0 && mismatched > others / 2,
      'baseline-disputed',
      `${mismatched} of ${others} configs disagree with the baseline, which may be the wrong one. Give "expect" or verify.reference.`,
    );
    const outvoted = when(
      wasOutvoted,
      'baseline-outvoted',
      'No config agreed with the first one that ran, so others that agree were taken for right. Give "expect" or verify.reference to be sure.',
    );
    const notices = [...weakChecks, ...outvoted, ...disputed];
    for (const { code, message } of notices.filter((notice) => !byMessage.has(notice.message))) {
      byMessage.set(message, { code, message: index === undefined ? message : `In case ${index}: ${message}` });
    }
  }
  return [...byMessage.values()];
}
