import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Standing } from '../analysis/marks.js';
import { type Task, taskOf } from '../analysis/task.js';
import type { Job, JobSpec, Trial } from '../api.js';
import { Select } from '../components/basics.js';
import { differences, formatConfig, sharedValues } from '../format.js';
import { changeQuery } from '../state/route.js';

/** Times can be compared only within one part and one case, so every chart shows one of each. */
export interface Scope {
  part?: string;
  case?: number;
  /** The part's, or the job's where it has no parts. */
  result: Pick<Job, 'best' | 'engines' | 'cases'>;
  /** Unset until the job's spec has been read. */
  task?: Task;
  standing: Standing;
}

export function useScope(job: Job, spec: JobSpec | undefined, query: URLSearchParams): Scope {
  const [partName, asked] = [query.get('part'), Number(query.get('case'))];
  return useMemo(() => {
    const part = job.parts?.find(({ name }) => name === partName) ?? job.parts?.[0];
    const result = part ?? job;
    const index = result.cases && (result.cases[asked] ? asked : 0);
    const inCase = result.cases?.[index ?? 0];
    const task = spec && taskOf(spec, part?.name);
    const standing = {
      best: (inCase ?? result).best,
      common: inCase?.common && result.best,
      engines: task?.engines,
      isFinal: job.status === 'succeeded',
    };
    return { part: part?.name, case: index, result, task, standing };
  }, [job, spec, partName, asked]);
}

export function useScopedTrials(trials: Trial[], { part, case: index }: Pick<Scope, 'part' | 'case'>): Trial[] {
  return useMemo(
    () => trials.filter((trial) => (part === undefined || trial.part === part) && (trial.case ?? 0) === (index ?? 0)),
    [trials, part, index],
  );
}

export function PartPicker({ job, scope, prefix }: { job: Job; scope: Scope; prefix: string }): VNode | null {
  if (!job.parts || job.parts.length < 2) return null;
  const choose = (part: string): void => changeQuery({ [`${prefix}part`]: part, [`${prefix}case`]: undefined });
  return <Select label="Part" value={scope.part ?? ''} options={job.parts.map(({ name }) => name)} onChange={choose} />;
}

/** Offers all cases together only where `isAllCases` is given. */
export function CasePicker({
  scope,
  prefix,
  isAllCases,
}: {
  scope: Scope;
  prefix: string;
  isAllCases?: boolean;
}): VNode | null {
  if (!scope.result.cases) return null;
  const shared = [sharedValues(scope.result.cases.map(({ problem }) => problem))];
  const options = scope.result.cases.map(({ problem }, index): [string, string] => [
    String(index),
    `${index}: ${formatConfig(differences(problem, shared))}`,
  ]);
  const choose = (index: string): void => changeQuery({ [`${prefix}case`]: index });
  return (
    <Select
      label="Case"
      value={isAllCases ? '' : String(scope.case)}
      options={isAllCases === undefined ? options : [['', 'all'], ...options]}
      onChange={choose}
    />
  );
}
