import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Job, Trial } from '../api.js';
import { Select } from '../components/basics.js';
import { differences, formatConfig } from '../format.js';
import { changeQuery } from '../state/route.js';

/** Times can be compared only within one part and one case, so every chart shows one of each. */
export interface Scope {
  part?: string;
  case?: number;
  /** The part's, or the job's where it has no parts. */
  result: Pick<Job, 'best' | 'engines' | 'cases'>;
}

export function scopeOf(job: Job, query: URLSearchParams, prefix = ''): Scope {
  const part = job.parts?.find(({ name }) => name === query.get(`${prefix}part`)) ?? job.parts?.[0];
  const result = part ?? job;
  const asked = Number(query.get(`${prefix}case`));
  return { part: part?.name, case: result.cases && (result.cases[asked] ? asked : 0), result };
}

export function useScopedTrials(trials: Trial[], { part, case: index }: Scope): Trial[] {
  return useMemo(
    () => trials.filter((trial) => (part === undefined || trial.part === part) && (trial.case ?? 0) === (index ?? 0)),
    [trials, part, index],
  );
}

export function PartPicker({ job, scope, prefix = '' }: { job: Job; scope: Scope; prefix?: string }): VNode | null {
  if (!job.parts || job.parts.length < 2) return null;
  const choose = (part: string): void => changeQuery({ [`${prefix}part`]: part, [`${prefix}case`]: undefined });
  return <Select label="Part" value={scope.part ?? ''} options={job.parts.map(({ name }) => name)} onChange={choose} />;
}

export function CasePicker({ scope, prefix = '' }: { scope: Scope; prefix?: string }): VNode | null {
  if (!scope.result.cases) return null;
  const problems = scope.result.cases.map(({ problem }) => problem);
  const options = scope.result.cases.map(({ problem }, index): [string, string] => [
    String(index),
    `${index}: ${formatConfig(differences(problem, problems))}`,
  ]);
  const choose = (index: string): void => changeQuery({ [`${prefix}case`]: index });
  return <Select label="Case" value={String(scope.case)} options={options} onChange={choose} />;
}
