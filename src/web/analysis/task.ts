import type { Config, JobSpec } from '../api.js';
import type { Engine } from './marks.js';

/** What a part was asked to do, with all that it inherits. A job's result does not repeat this. */
export interface Task {
  problem: Config;
  buffers: NonNullable<JobSpec['buffers']>;
  engines: Engine[];
}

export function taskOf(spec: JobSpec, partName: string | undefined): Task {
  const part = spec.parts?.find(({ name }) => name === partName);
  return {
    problem: { ...spec.problem, ...part?.problem },
    buffers: { ...spec.buffers, ...part?.buffers },
    engines: (part ?? spec).engines ?? [],
  };
}

/** The same for the same values in any order. */
export function keyOfValues(values: Record<string, unknown>): string {
  return JSON.stringify(Object.entries(values).sort(([left], [right]) => (left < right ? -1 : 1)));
}

/** Equal for tasks whose inputs and outputs are stated with the same types and sizes, whatever their names. */
export function dataShapeOf({ buffers }: Task): string {
  return Object.values(buffers)
    .filter(({ scratch, value }) => !scratch && value === undefined)
    .map(({ type, length, texture }) => JSON.stringify([type, length, texture]).replaceAll(' ', ''))
    .sort()
    .join();
}
