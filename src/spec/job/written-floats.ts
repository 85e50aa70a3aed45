import { cached } from '../../util/collections.js';

/** The fraction of a number such as 2.0. */
const ZERO_FRACTION = /(?<=\d)\.0+(?![\w.])(?=\s*(?:[,\]}#/]|$))/gm;

/**
 * Lists under a job's `floats` the names whose whole values its text writes with a point, which parsing has lost.
 * To find them, the text is parsed again with each ".0" made ".5", so this serves JSON and YAML alike.
 */
export function noteWrittenFloats(job: unknown, text: string, parse: (text: string) => unknown): void {
  if (!isObject(job) || job.floats !== undefined) return;
  const whole = [...numbersByName(job)].filter(([, numbers]) => numbers.every(Number.isInteger));
  const changed = whole.length > 0 ? text.replace(ZERO_FRACTION, '.5') : text;
  if (changed === text) return;
  const twin = numbersByName(parse(changed));
  const names = whole.flatMap(([name]) => (twin.get(name)?.every(Number.isInteger) === false ? name : []));
  if (names.length > 0) job.floats = names;
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

/** The job has not been checked yet, so any field may be malformed. */
function numbersByName(job: unknown): Map<string, number[]> {
  const field = (holders: unknown[], key: string): unknown[] => holders.filter(isObject).map((holder) => holder[key]);
  const items = (holders: unknown[], key: string): unknown[] =>
    field(holders, key).filter(isObject).flatMap(Object.values);
  const tasks = [job, ...items([job], 'parts')];
  const kernels = [...items(tasks, 'engines'), ...field(field(tasks, 'verify'), 'reference')];
  const maps = [
    ...field(tasks, 'problem'),
    ...items(tasks, 'cases'),
    ...field(kernels, 'parameters'),
    ...field(kernels, 'derived'),
    ...field(items(kernels, 'variants'), 'config'),
  ];
  const found = new Map<string, number[]>();
  for (const [name, given] of maps.filter(isObject).flatMap(Object.entries)) {
    for (const value of isObject(given) ? Object.values(given) : [given])
      if (typeof value === 'number') cached(found, name, () => []).push(value);
  }
  return found;
}
