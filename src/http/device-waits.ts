import type { Device } from '../spec/results/device.js';
import { canTakeJob, type Named } from '../spec/results/device-choice.js';
import type { Job } from '../spec/results/job.js';
import type { Store } from '../store/store.js';
import { at } from '../util/collections.js';
import { quote } from '../util/suggest.js';

/** Says why each job will not start or go on, where no live device can take it. */
export async function explainWaits(store: Store, jobs: Job[]): Promise<Job[]> {
  const waits = await Promise.all(jobs.map((job) => isWaiting(store, job)));
  if (!waits.includes(true)) return jobs;
  const [devices, adapters] = await Promise.all([store.devices.list(), store.adapters.list()]);
  const online = devices.filter((device) => device.online);
  const known = [...devices, ...adapters];
  return jobs.map((job, index) => (waits[index] ? withDeviceWarning(job, online, known) : job));
}

export async function explainWait(store: Store, job: Job): Promise<Job> {
  return at(await explainWaits(store, [job]), 0);
}

async function isWaiting(store: Store, { status, device }: Job): Promise<boolean> {
  return status === 'queued' || (status === 'running' && !!device && !(await store.devices.isOnline(device.id)));
}

function withDeviceWarning(job: Job, online: Device[], known: Named[]): Job {
  const { requestedDevice = '', device: begunOn } = job;
  if (online.some((device) => canTakeJob(device, { request: requestedDevice, begunOnModel: begunOn?.name }, known)))
    return job;
  const wanted = begunOn && begunOn.id !== requestedDevice ? begunOn.name : requestedDevice;
  const names = [...new Set(online.map(({ name }) => name))].join(', ') || 'none';
  const waiting = `No device${wanted && ` that matches ${quote(wanted)}`} is online. The job waits for one. Online: ${names}.`;
  return { ...job, warnings: [...job.warnings, { code: 'no-device', message: waiting }] };
}
