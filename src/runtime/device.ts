import { TrialFault } from '../spec/faults.js';
import type { DeviceInfo } from '../spec/results/device.js';
import type { RunnerOptions } from './protocol.js';

export interface OpenDevice {
  device: GPUDevice;
  info: Omit<DeviceInfo, 'id'>;
}

class OutOfMemory extends TrialFault {
  constructor(message: string) {
    super('unsupported', { message: `The device is out of memory: ${message}`, limit: 'memory' });
  }
}

/** Opens a device with all that its adapter offers: the default limits would refuse good configs. */
export async function openDevice(
  adapter: GPUAdapter | null,
  { adapter: name, forceWallClock }: RunnerOptions,
): Promise<OpenDevice> {
  if (!adapter) throw new Error(`The adapter "${name}" is gone.`);
  const limits: Record<string, number> = {};
  for (const limit in adapter.limits) {
    const value = adapter.limits[limit as 'maxBindGroups'];
    if (typeof value === 'number') limits[limit] = value;
  }
  const features = [...adapter.features].sort() as GPUFeatureName[];
  const device = await adapter.requestDevice({ requiredLimits: limits, requiredFeatures: features });
  const { vendor, architecture, description: driver, isFallbackAdapter } = adapter.info;
  // Older browsers have the flag on the adapter itself.
  const software = isFallbackAdapter ?? (adapter as { isFallbackAdapter?: boolean }).isFallbackAdapter ?? false;
  const timer = features.includes('timestamp-query') && !forceWallClock ? 'timestamp' : 'wall-clock';
  return {
    device,
    info: {
      name,
      vendor,
      architecture,
      driver,
      software,
      timer,
      limits: { ...limits, ...subgroupSizes(adapter.info) },
      features,
    },
  };
}

/** `subgroupMatrixSize` is the side of the largest square f16 matrices with f32 sums, or 0 where there are none. */
function subgroupSizes(info: GPUAdapterInfo): Record<string, number> {
  type MatrixConfig = { componentType: string; resultComponentType: string; M: number; N: number; K: number };
  const {
    subgroupMinSize = 1,
    subgroupMaxSize = 1,
    subgroupMatrixConfigs = [],
  } = info as GPUAdapterInfo & { subgroupMatrixConfigs?: MatrixConfig[] };
  const sides = subgroupMatrixConfigs
    .filter(
      ({ componentType, resultComponentType, M, N, K }) =>
        componentType === 'f16' && resultComponentType === 'f32' && M === N && M === K,
    )
    .map(({ M }) => M);
  return { subgroupMinSize, subgroupMaxSize, subgroupMatrixSize: Math.max(0, ...sides) };
}

/** Runs synchronous device calls, and throws what the device had against them. */
export async function scoped<T>(device: GPUDevice, work: () => T): Promise<T> {
  const filters = ['validation', 'internal', 'out-of-memory'] as const;
  for (const filter of filters) device.pushErrorScope(filter);
  // The executor runs at once, and turns a throw into a rejection, so the scopes are always popped.
  const result = new Promise<T>((resolve) => resolve(work()));
  result.catch(() => {});
  const [outOfMemory, internal, validation] = await Promise.all(filters.map(() => device.popErrorScope()));
  if (outOfMemory) throw new OutOfMemory(outOfMemory.message);
  if (internal) throw new Error(internal.message);
  if (validation) throw new TrialFault('runtime-error', { message: validation.message.trim() });
  return result;
}

export function offers(device: GPUDevice, feature: string | undefined): boolean {
  return feature === undefined || device.features.has(feature);
}

export function requireFeature(device: GPUDevice, feature: string | undefined, what: string): void {
  if (offers(device, feature)) return;
  throw new TrialFault('unsupported', {
    message: `${what} needs the feature ${feature}, which the device lacks.`,
    feature,
  });
}

export function bufferUsage(): GPUBufferUsageFlags {
  return GPUBufferUsage.STORAGE | GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
}

export function createReadback(device: GPUDevice, size: number): GPUBuffer {
  return device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
}

/** Waits for the work submitted so far, and copies a readback buffer out. */
export async function read(readback: GPUBuffer, bytes: number): Promise<ArrayBuffer> {
  await readback.mapAsync(GPUMapMode.READ, 0, bytes);
  const copy = readback.getMappedRange(0, bytes).slice(0);
  readback.unmap();
  return copy;
}

/** Gives the moment at which the commands were handed to the device. */
export function submit(device: GPUDevice, encode: (encoder: GPUCommandEncoder) => void): Promise<number> {
  return scoped(device, () => {
    const encoder = device.createCommandEncoder();
    encode(encoder);
    const commands = encoder.finish();
    const startMs = performance.now();
    device.queue.submit([commands]);
    return startMs;
  });
}
