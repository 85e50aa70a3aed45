import { blobIdsOf } from '../../plan/buffers/buffers.js';
import type { Spec } from '../../spec/job/job-spec.js';
import type { JobResult } from '../../spec/results/job.js';
import type { Labels } from '../../spec/schema.js';
import { digest } from '../../util/digest.js';
import { assertStorable } from './storable.js';

/** A new job, with all the work on it done that grows with its size. It can be sent from another thread. */
export interface PreparedJob extends Pick<Spec, 'name' | 'priority' | 'device' | 'callbackUrl'> {
  /** Each of these is JSON. */
  texts: { spec: string; problem: string; labels: string; result: string };
  hash: string;
  searchableLabels: string[];
  blobIds: string[];
  /** Where its blobs are named. */
  blobsPointer: string;
}

export function prepareJob(spec: Spec, result: JobResult): PreparedJob {
  assertStorable(spec);
  const { name, priority, device, callbackUrl } = spec;
  const [problem, labels] = [JSON.stringify(spec.problem), JSON.stringify(spec.labels)];
  return {
    name,
    priority,
    device,
    callbackUrl,
    texts: { spec: JSON.stringify(spec), problem, labels, result: JSON.stringify(result) },
    hash: digest(spec),
    searchableLabels: searchableLabels(spec.labels),
    blobIds: [...new Set(blobIdsOf(spec))],
    blobsPointer: spec.parts ? '/parts' : '/buffers',
  };
}

function searchableLabels(labels: Labels): string[] {
  const tags = Array.isArray(labels)
    ? labels
    : Object.entries(labels).flatMap(([key, value]) => [key, `${key}=${value}`]);
  return [...new Set(tags)];
}
