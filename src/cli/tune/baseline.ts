import { Type } from '@sinclair/typebox';
import { Value } from '@sinclair/typebox/value';
import { shapeChecker } from '../../spec/check-shape.js';
import { Job } from '../../spec/results/job.js';
import { messageOf } from '../../util/errors.js';
import { quote } from '../../util/suggest.js';
import { isFile } from '../files.js';
import { JobDocument } from '../job-file/document.js';
import { type Fields, isFields } from '../job-file/fields.js';
import type { Backend } from './backend.js';
import { mismatch } from './compare.js';

/** A job with one of these is never the "latest", or a failed check would pass when it is run again. */
const CHECK_LABELS = { compare: 'wgtune-compare', check: 'wgtune-check' };

/** Gives the job that a finished one is to be compared with. */
export type Baseline = (job: Job) => Promise<Job>;

/** Turns reuse off too: a copied time would be compared with itself. */
export function markAsCheck(job: Fields, kind: keyof typeof CHECK_LABELS): void {
  job.reuse = false;
  job.labels ??= [];
  if (Array.isArray(job.labels)) job.labels.push(CHECK_LABELS[kind]);
  else if (isFields(job.labels)) job.labels[CHECK_LABELS[kind]] = 'true';
}

/** A file or an id is read at once, so that a mistake in it costs no run. */
export async function openBaseline(backend: Backend, given: string): Promise<Baseline> {
  if (given === 'latest') return (job) => findLatest(backend, job);
  const baseline = (await isFile(given)) ? await readSaved(given) : await fetchStored(backend, given);
  if (baseline.status !== 'succeeded') {
    throw new Error(`--compare needs a job that succeeded, but the status of ${given} is ${baseline.status}.`);
  }
  return async () => baseline;
}

async function readSaved(path: string): Promise<Job> {
  const { fields } = await JobDocument.read(path);
  const Needed = Type.Pick(Job, ['id', 'name', 'status', 'problem', 'best', 'cases', 'parts', 'device']);
  // Cleaned first, since another version's job may have more fields.
  const saved = Value.Clean(Needed, fields);
  if (shapeChecker(Needed)(saved).length === 0) return saved as Job;
  throw new Error(`--compare: ${path} is not a finished job. Save one with: wgtune tune <job file> --json`);
}

async function fetchStored(backend: Backend, id: string): Promise<Job> {
  try {
    return await backend.storedJob(id);
  } catch (error) {
    throw new Error(`--compare: ${quote(id)} is not a file, "latest" or a stored job. ${messageOf(error)}`);
  }
}

async function findLatest(backend: Backend, job: Job): Promise<Job> {
  const isCheck = ({ labels }: Job): boolean =>
    (Array.isArray(labels) ? labels : Object.keys(labels)).some((label) => Object.values(CHECK_LABELS).includes(label));
  for await (const other of backend.succeededJobs(job.name)) {
    if (!isCheck(other) && !mismatch(job, other)) return other;
  }
  throw new Error(
    `--compare: no stored job ${quote(job.name)} has this problem and device. Tune it once without --compare.`,
  );
}
