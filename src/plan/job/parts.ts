import { below, InvalidJob, invalid, keysOf, mapAll } from '../../spec/invalid.js';
import type { Spec, TaskSpec } from '../../spec/job/job-spec.js';
import type { Notice } from '../../spec/results/job.js';
import { quote, suggest } from '../../util/suggest.js';
import { defaultsOnly } from './defaults-only.js';

export interface Part {
  /** Undefined for a job without parts. */
  name: string | undefined;
  /** The job, as this part sees it. */
  spec: TaskSpec;
  /** Makes a fault's pointer lead into the part, where the field is the part's own. */
  relocate(error: unknown): unknown;
}

/** The parts that have an engine to run. */
export function partsOf(job: Spec): Part[] {
  const parts = listParts(job);
  if (!job.defaultOnly) return parts;
  return mapAll(parts, (part) => {
    try {
      return { ...part, spec: defaultsOnly(part.spec) };
    } catch (error) {
      throw part.relocate(error);
    }
  });
}

function listParts(job: Spec): Part[] {
  const { parts, ...common } = job;
  if (parts && job.engines) throw invalid('/engines', 'Give either engines or parts, not both.');
  if (!parts && !job.engines) throw invalid('/engines', 'The field "engines" is required. Add it, or a workload.');
  checkNames(job);
  if (!parts) return [{ name: undefined, spec: common as TaskSpec, relocate: (error) => error }];
  const all = parts.map(({ name, ...own }, index): Part => {
    const merged = {
      problem: { ...job.problem, ...own.problem },
      tables: { ...job.tables, ...own.tables },
      buffers: { ...job.buffers, ...own.buffers },
      files: own.files ? { ...job.files, ...own.files } : job.files,
      verify: { ...job.verify, ...own.verify },
    };
    const isOwn = (pointer: string): boolean => {
      const [field = '', key = ''] = keysOf(pointer);
      const given = own[field as keyof typeof own];
      return (
        given !== undefined &&
        (!(field in merged) || key in given || !(key in (job[field as keyof typeof merged] ?? {})))
      );
    };
    const move = ({ pointer, message }: InvalidJob['errors'][number]) => ({
      pointer: isOwn(pointer) ? below('/parts', index) + pointer : pointer,
      message: `In part ${quote(name)}: ${message}`,
    });
    const relocate = (error: unknown): unknown =>
      error instanceof InvalidJob ? new InvalidJob(error.errors.map(move)) : error;
    return { name, spec: { ...common, ...own, ...merged }, relocate };
  });
  return all.filter(({ spec }) => spec.engines.some(({ name }) => job.only?.includes(name) ?? true));
}

export function inPart(name: string | undefined, notice: Notice): Notice {
  return name === undefined ? notice : { ...notice, message: `In part ${quote(name)}: ${notice.message}` };
}

function checkNames({ parts = [], engines = [], only = [] }: Spec): void {
  mapAll(parts, ({ name }, index) => {
    if (parts.findIndex((other) => other.name === name) === index) return;
    throw invalid(below('/parts', index, 'name'), `Two parts are named ${quote(name)}. Rename one.`);
  });
  const names = new Set([...engines, ...parts.flatMap((part) => part.engines)].map(({ name }) => name));
  mapAll(only, (name, index) => {
    if (!names.has(name))
      throw invalid(below('/only', index), `There is no engine ${quote(name)}. ${suggest(name, names)}`);
  });
}
