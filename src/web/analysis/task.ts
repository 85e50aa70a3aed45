import { cached } from '../../util/collections.js';
import type { Config, JobSpec } from '../api.js';
import type { Engine } from './marks.js';

/** What a part was asked to do, with all that it inherits. A job's result does not repeat all of this. */
export interface Task {
  /** One for each case, or else one. */
  problems: Config[];
  buffers: NonNullable<JobSpec['buffers']>;
  engines: Engine[];
  files: NonNullable<JobSpec['files']>;
}

export function taskOf(spec: JobSpec, partName: string | undefined): Task {
  const part = spec.parts?.find(({ name }) => name === partName);
  return {
    problems: (part?.cases ?? spec.cases ?? [{}]).map((each) => ({ ...spec.problem, ...part?.problem, ...each })),
    buffers: { ...spec.buffers, ...part?.buffers },
    engines: (part ?? spec).engines ?? [],
    files: { ...spec.files, ...part?.files },
  };
}

const LONG_TEXT = 200;
const longTexts = new Map<string, number>();

/** The same for the same values in any order. A long text stands as a number, since a thousand cases may repeat it. */
export function keyOfValues(values: Config): string {
  const entries = Object.entries(values).map(([name, value]) => {
    const isLong = typeof value === 'string' && value.length > LONG_TEXT;
    return [name, isLong ? [cached(longTexts, value, () => longTexts.size)] : value] as const;
  });
  return JSON.stringify(entries.sort(([left], [right]) => (left < right ? -1 : 1)));
}

/** Equal for tasks whose inputs and outputs are stated with the same types and sizes, whatever their names. */
export function dataShapeOf({ buffers }: Task): string {
  return Object.values(buffers)
    .filter(({ scratch, value }) => !scratch && value === undefined)
    .map(({ type, length, texture }) => JSON.stringify([type, length, texture]).replaceAll(' ', ''))
    .sort()
    .join();
}
