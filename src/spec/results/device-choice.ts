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
  online?: boolean;
  /** Only a guest has one. Its name starts with the invitation's. */
  invitation?: { name: string };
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
  if (device.id === request || name === wanted || wanted === '') return true;
  if (!name.includes(wanted) || known.some((other) => other.name.toLowerCase() === wanted)) return false;
  const isInvitedSo = ({ invitation }: Named): boolean => invitation?.name.toLowerCase() === wanted;
  if (!device.invitation) return !known.some((other) => other.online && isInvitedSo(other));
  const invited = device.invitation.name.toLowerCase();
  if (wanted.startsWith(invited) && name.startsWith(wanted)) return true;
  // The rest of a guest's name is what the guest says of itself, which must not draw other devices' jobs.
  const isAnothers = (other: Named): boolean =>
    other.invitation ? isInvitedSo(other) : other.name.toLowerCase().includes(wanted);
  return invited.includes(wanted) && !known.some(isAnothers);
}

export function matchingDevices<Device extends Named>(request: string, known: readonly Device[]): Device[] {
  return known.filter((device) => matchesDevice(request, device, known));
}

/**
 * Times from different models do not compare, so a job that has begun on a model stays with it. Each guest is a model
 * of its own, and gets only jobs that ask for it.
 */
export function canTakeJob(
  device: Named,
  { request, begunOnModel }: { request: string; begunOnModel?: string | null },
  known: readonly Named[],
): boolean {
  if (begunOnModel) return begunOnModel === device.name && (!!device.invitation || matchesDevice(request, device, []));
  return !(device.invitation && request === '') && matchesDevice(request, device, known);
}
