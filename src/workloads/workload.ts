import { readFileSync } from 'node:fs';
import type { Static, TObject } from '@sinclair/typebox';
import type { JobSpec } from '../spec/job/job-spec.js';
import type { Config } from '../spec/schema.js';

/** `timing` and `search` are the workload's defaults, under the user's own. */
export type Expansion = Pick<
  JobSpec,
  'problem' | 'cases' | 'tables' | 'buffers' | 'engines' | 'parts' | 'verify' | 'throughput' | 'timing' | 'search'
>;

export interface WorkloadBlobs {
  find(ids: readonly string[]): Promise<ReadonlyMap<string, { path: string; bytes: number }>>;
  /** Like `find`, where only the sizes are needed. */
  describe: WorkloadBlobs['find'];
  put(source: Iterable<Uint8Array> | AsyncIterable<Uint8Array>): Promise<{ id: string }>;
}

/** A built-in computation, which expands to an ordinary job. */
export interface Workload<Fields extends TObject = TObject> {
  description: string;
  /** Without `name`. They have been checked when `expand` is called. */
  fields: Fields;
  /** Throws `InvalidJob` with pointers below /workload. It runs in the API, so long work goes to a worker thread. */
  expand(fields: Static<Fields>, blobs: WorkloadBlobs): Expansion | Promise<Expansion>;
  /** The `problem` that these fields give, so that a look-up may leave defaults out as a job does. May throw as `expand`. */
  problemOf?(fields: Static<Fields>): Config;
  /** The same as expressions, in order, for a picker that works offline. */
  problemDefaults?: Record<string, string>;
  /** What each of its functions in host-functions.ts takes, by name. */
  hostArguments?: Record<string, TObject>;
}

export function shaderText(file: string, moduleUrl: string): string {
  return readFileSync(new URL(file, moduleUrl), 'utf8');
}
