import { below } from '../../spec/invalid.js';
import { type Fields, isFields } from './fields.js';

/** A map in a job, with its JSON Pointer. What is malformed is passed over here, and left to the service to explain. */
export interface Place {
  fields: Fields;
  pointer: string;
}

export function child({ fields, pointer }: Place, key: string): Place[] {
  const value = fields[key];
  return isFields(value) ? [{ fields: value, pointer: below(pointer, key) }] : [];
}

/** The maps in a list or a map. */
export function children({ fields, pointer }: Place, key: string): Place[] {
  const value = fields[key];
  if (typeof value !== 'object' || value === null) return [];
  return Object.keys(value).flatMap((name) => child({ fields: value as Fields, pointer: below(pointer, key) }, name));
}

/** The job and each of its parts. */
export function tasksOf(job: Fields): Place[] {
  const root = { fields: job, pointer: '' };
  return [root, ...children(root, 'parts')];
}

/** Everything that can have a `source`. */
export function kernelsOf(job: Fields): Place[] {
  return tasksOf(job)
    .flatMap((task) => [
      ...children(task, 'engines'),
      ...child(task, 'verify').flatMap((verify) => child(verify, 'reference')),
    ])
    .flatMap((kernel) => [kernel, ...children(kernel, 'variants')])
    .flatMap((kernel) => [kernel, ...dispatchesOf(kernel, DISPATCH_DEPTH)]);
}

/** Groups nest two deep. A YAML anchor can make a list that holds itself. */
const DISPATCH_DEPTH = 3;

function dispatchesOf(place: Place, depth: number): Place[] {
  return depth === 0 ? [] : children(place, 'dispatches').flatMap((each) => [each, ...dispatchesOf(each, depth - 1)]);
}

export function fillsOf(job: Fields): Place[] {
  return tasksOf(job)
    .flatMap((task) => children(task, 'buffers'))
    .flatMap((buffer) => [...child(buffer, 'fill'), ...child(buffer, 'expect')]);
}

export function matricesOf(job: Fields): Place[] {
  return child({ fields: job, pointer: '' }, 'workload').flatMap((workload) => child(workload, 'matrix'));
}
