import type { DispatchSpec } from '../../spec/job/dispatch-spec.js';
import type { JobSpec } from '../../spec/job/job-spec.js';

export const NEGATIVE_ZERO = '-0';

function withMembers(dispatches: DispatchSpec[] = []): DispatchSpec[] {
  return dispatches.flatMap((dispatch) => [dispatch, ...withMembers(dispatch.dispatches)]);
}

/** Writes each negative zero among a job's data as text, since `JSON.stringify` drops its sign. Changes the job. */
export function spellNegativeZeros(job: JobSpec): void {
  const pending: object[] = [];
  const spell = (holder: object | undefined, key: string): void => {
    const fields = holder as Record<string, unknown> | undefined;
    const value = fields?.[key];
    if (fields && Object.is(value, -0)) fields[key] = NEGATIVE_ZERO;
    else if (typeof value === 'object' && value !== null) pending.push(value);
  };
  for (const { buffers = {}, engines = [], verify } of [job, ...(job.parts ?? [])]) {
    for (const buffer of Object.values(buffers)) {
      spell(buffer, 'value');
      for (const key of ['values', 'constant', 'expression'])
        for (const fill of [buffer.fill, buffer.expect]) spell(fill, key);
    }
    for (const kernel of [...engines, ...engines.flatMap(({ variants = [] }) => variants), verify?.reference])
      for (const dispatch of withMembers(kernel?.dispatches)) spell(dispatch, 'values');
  }
  for (let holder = pending.pop(); holder; holder = pending.pop()) {
    // A list may have millions of items, and few have anything to change.
    const isPlain = Array.isArray(holder) && !holder.some((item) => Object.is(item, -0) || typeof item === 'object');
    if (!isPlain) for (const key of Object.keys(holder)) spell(holder, key);
  }
}
