import type { Device } from '../spec/results/device.js';
import { canTakeJob, type Named } from '../spec/results/device-choice.js';
import type { Job, Notice } from '../spec/results/job.js';
import type { Store } from '../store/store.js';
import { at } from '../util/collections.js';
import { quote } from '../util/suggest.js';

interface Pool {
  devices: Device[];
  known: Named[];
  /** Those that have not ended. */
  invitationIds: Set<string>;
}

const PAUSES = {
  hidden: 'its tab is hidden. Bring the tab to the front',
  cooling: 'it has slowed down, and is left to cool',
};

/** Says why each job will not start or go on, where no live device can take it. */
export async function explainWaits(store: Store, jobs: Job[]): Promise<Job[]> {
  const waits = await Promise.all(jobs.map((job) => isWaiting(store, job)));
  if (!waits.includes(true)) return jobs;
  const [devices, adapters] = await Promise.all([store.devices.list(), store.adapters.list()]);
  const invitations = devices.some(({ invitation }) => invitation) ? await store.invitations.list() : [];
  const pool = { devices, known: [...devices, ...adapters], invitationIds: new Set(invitations.map(({ id }) => id)) };
  return jobs.map((job, index) => {
    const warning = waits[index] && warningFor(job, pool);
    return warning ? { ...job, warnings: [...job.warnings, warning] } : job;
  });
}

export async function explainWait(store: Store, job: Job): Promise<Job> {
  return at(await explainWaits(store, [job]), 0);
}

async function isWaiting(store: Store, { status, device }: Job): Promise<boolean> {
  return status === 'queued' || (status === 'running' && !!device && !(await store.devices.isWorking(device.id)));
}

function warningFor(job: Job, { devices, known, invitationIds }: Pool): Notice | undefined {
  const { requestedDevice = '', device: begunOn } = job;
  const able = devices.filter((device) =>
    canTakeJob(device, { request: requestedDevice, begunOnModel: begunOn?.name }, known),
  );
  if (able.some(({ online, paused }) => online && !paused)) return undefined;
  const { name, paused } = able.find(({ online }) => online) ?? {};
  if (name && paused) return { code: 'device-paused', message: `The job waits for ${quote(name)}: ${PAUSES[paused]}.` };
  const wanted = begunOn && begunOn.id !== requestedDevice ? begunOn.name : requestedDevice;
  const online = devices.filter((device) => device.online);
  const names = [...new Set(online.map((device) => device.name))].join(', ') || 'none';
  const waiting = `No device${wanted && ` that matches ${quote(wanted)}`} is online. The job waits for one. Online: ${names}.`;
  const invitations = able.flatMap(({ invitation }) => invitation ?? []);
  const isInvited = invitations.some(({ id }) => invitationIds.has(id));
  if (begunOn && invitations.length > 0 && !isInvited) {
    const message = `The job began on ${quote(begunOn.name)}, whose invitation has ended. No other device's times compare with those, so it cannot go on.`;
    return { code: 'device-gone', message };
  }
  return { code: 'no-device', message: waiting + adviceOnGuests(job, isInvited, online) };
}

function adviceOnGuests(job: Job, isInvited: boolean, online: Device[]): string {
  if (isInvited) return ' It is a browser: the job goes on when its link is opened again.';
  const overlooksGuest = !job.requestedDevice && online.some(({ invitation }) => invitation);
  return overlooksGuest ? ' A browser gets only jobs that name it in "device".' : '';
}
