import { cached, sum } from '../../util/collections.js';
import { messageOf } from '../../util/errors.js';
import type { DataId, Observations, ObservedKernel, ObservedSize } from '../observations.js';
import { byCost, type Profile, type ProfiledKernel, type ProfiledSize, totalMs } from '../profile.js';
import { isAllZero } from '../zeros.js';
import type { JobData } from './buffers.js';
import { jobText } from './job.js';
import { KernelNames } from './names.js';
import { Shader } from './shader.js';

export const DEFAULT_TOP = 20;
/** Enough of a hash to tell all of a capture's contents apart. */
const DATA_NAME_CHARACTERS = 16;

/** A profile, and the files of its jobs, by their paths from the capture's folder. */
export interface CapturedJobs {
  profile: Profile;
  texts: Map<string, string>;
  data: Map<string, DataId>;
}

/** Makes the profile, and jobs for the `top` kernels that cost most. */
export function jobsFrom(observations: Observations, read: JobData['read'], top = DEFAULT_TOP): CapturedJobs {
  const writer = new JobWriter(read);
  const names = new KernelNames();
  const observed = byCost(observations.kernels);
  const totalGpuMs = totalMs(observed);
  const kernels = observed.map((kernel, rank): ProfiledKernel => {
    const { label, entryPoint, calls, gpuMs } = kernel;
    const name = names.next(kernel);
    const share = gpuMs === undefined || !totalGpuMs ? undefined : gpuMs / totalGpuMs;
    const sizes = kernel.sizes.map((size): ProfiledSize => {
      const { workgroups, calls, medianMs, gpuMs } = size;
      return { workgroups, calls, medianMs, gpuMs, ...(rank < top && writer.write(name, kernel, size)) };
    });
    return { name, label, entryPoint, calls, gpuMs, share, sizes };
  });
  const calls = sum(kernels.map((kernel) => kernel.calls));
  const profile = { adapter: observed[0]?.device.adapter, calls, gpuMs: totalGpuMs, kernels, gaps: observations.gaps };
  return { profile, texts: writer.texts, data: writer.data };
}

class JobWriter {
  readonly texts = new Map<string, string>();
  readonly data = new Map<string, DataId>();
  private readonly jobCounts = new Map<string, number>();
  private readonly zeros = new Map<DataId, boolean>();
  /** One kernel's output is often the next one's input, and is read only once. */
  private readonly isAllZero = (id: DataId): boolean => cached(this.zeros, id, () => isAllZero(this.read(id)));

  constructor(private readonly read: JobData['read']) {}

  write(name: string, kernel: ObservedKernel, size: ObservedSize): Pick<ProfiledSize, 'job' | 'reason'> {
    const { snapshot, reason = 'Its data was not recorded.' } = size;
    if (!snapshot) return { reason };
    const used = new Map<string, DataId>();
    const file = (id: DataId): string => {
      const path = `data/${id.slice(0, DATA_NAME_CHARACTERS)}.bin`;
      used.set(path, id);
      return path;
    };
    const sourcePath = `shaders/${name}.wgsl`;
    const number = (this.jobCounts.get(name) ?? 0) + 1;
    const job = number === 1 ? `${name}.yaml` : `${name}.${number}.yaml`;
    try {
      const dispatch = { name, shader: new Shader(kernel), sourcePath, snapshot, device: kernel.device };
      this.texts.set(job, jobText(dispatch, { read: this.read, isAllZero: this.isAllZero, file }, summaryOf(size)));
    } catch (error) {
      return { reason: messageOf(error) };
    }
    this.jobCounts.set(name, number);
    this.texts.set(sourcePath, kernel.source);
    for (const [path, id] of used) this.data.set(path, id);
    return { job };
  }
}

function summaryOf({ calls, medianMs, workgroups }: ObservedSize): string {
  const how = `${calls === 1 ? 'once' : `${calls} times`}${workgroups.length === 0 ? ', indirectly,' : ''}`;
  const time = medianMs === undefined ? '' : ` A call took ${Number(medianMs.toPrecision(3))} ms.`;
  return `The application dispatched this kernel ${how} at this size.${time}`;
}
