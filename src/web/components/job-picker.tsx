import type { VNode } from 'preact';
import { shortNames } from '../analysis/names.js';
import type { Job } from '../api.js';
import { formatMoment } from '../format.js';
import { Select } from './basics.js';

export const OFFERED_JOBS = 200;
const NAME_CHARACTERS = 22;

interface Props {
  label: string;
  jobs: Job[];
  /** It need not be among the jobs. */
  id: string;
  onChange: (id: string) => void;
}

export function JobPicker({ label, jobs, id, onChange }: Props): VNode {
  const names = shortNames(
    jobs.map(({ name }) => name),
    NAME_CHARACTERS,
  );
  const devices = shortNames(
    jobs.flatMap(({ device }) => device?.name ?? []),
    NAME_CHARACTERS,
  );
  const offered = jobs.map(({ id, name, device, createdAt }): [string, string] => [
    id,
    [names.get(name), device && devices.get(device.name), formatMoment(createdAt), id.slice(-6)]
      .filter(Boolean)
      .join(' · '),
  ]);
  if (!jobs.some((job) => job.id === id)) offered.unshift([id, id || 'Choose…']);
  return <Select label={label} value={id} options={offered} onChange={onChange} longest={Infinity} />;
}
