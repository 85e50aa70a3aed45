/** Best first. */
export const ADAPTER_KINDS = ['discrete', 'integrated', 'software'] as const;
export type AdapterKind = (typeof ADAPTER_KINDS)[number];

export interface RankedAdapter {
  name: string;
  kind: AdapterKind;
}

/** An adapter has no id until a worker has opened it. */
export interface Named {
  id?: string;
  name: string;
}

/** Negative where the left one is better. */
export function compareKinds(left: AdapterKind, right: AdapterKind): number {
  return ADAPTER_KINDS.indexOf(left) - ADAPTER_KINDS.indexOf(right);
}

/**
 * A request is an id, or part of a name in any case. The whole name of a known device means that model alone, so
 * "NVIDIA GeForce RTX 4060" is never its "Ti". No request is the empty one, which every name contains.
 */
export function matchesDevice(request: string, device: Named, known: readonly Named[]): boolean {
  const [wanted, name] = [request.toLowerCase(), device.name.toLowerCase()];
  if (device.id === request || name === wanted) return true;
  return name.includes(wanted) && !known.some((other) => other.name.toLowerCase() === wanted);
}

export function matchingDevices<Device extends Named>(request: string, known: readonly Device[]): Device[] {
  return known.filter((device) => matchesDevice(request, device, known));
}

/** Times from different models do not compare, so a job that has begun on a model stays with it. */
export function canTakeJob(
  device: Named,
  job: { request: string; begunOnModel?: string | null },
  known: readonly Named[],
): boolean {
  return (job.begunOnModel ?? device.name) === device.name && matchesDevice(job.request, device, known);
}
