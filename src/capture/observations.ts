/** What the recorder saw of an application. It is plain data, so it can leave a page or a process as JSON. */
export interface Observations {
  kernels: ObservedKernel[];
  /** What could not be observed at all, each as a sentence with its reason. */
  gaps: string[];
}

/** The SHA-256 of some bytes, in hex. */
export type DataId = string;

/** For a sink that may run in a browser, and so cannot use Node's hashes. */
export async function dataIdOf(bytes: Uint8Array<ArrayBuffer>): Promise<DataId> {
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

export interface Preparation {
  /** It never rejects. A `put` need not wait for it, and then does the work itself. */
  done: Promise<unknown>;
  /** Call it after the puts, to drop what they left unused. */
  end(): void;
}

/** Where snapshots' bytes go. It keeps each content once, however often it is put. */
export interface DataSink {
  /** The bytes may lie in mapped memory, which lasts only until this returns. */
  put(bytes: Uint8Array): DataId | Promise<DataId>;
  /** Begins the slow part of putting these on other threads. Their memory lasts until the preparation is ended. */
  prepare?(contents: Uint8Array[]): Preparation | undefined;
  /** Undoes one `put`. A content goes when its last one is undone. */
  release(id: DataId): void;
}

/** One source, entry point and set of overrides, however many pipelines were made of them. */
export interface ObservedKernel {
  /** Its pipeline's, or else its module's. Often empty. */
  label: string;
  source: string;
  entryPoint: string;
  /** By name, or by the number in `@id`, as the application gave them. */
  constants: Record<string, number>;
  device: ObservedDevice;
  calls: number;
  /** Of all its calls, estimated from those that were timed. Absent on an adapter without timestamps. */
  gpuMs?: number;
  /** Its commonest few, commonest first. */
  sizes: ObservedSize[];
}

export interface ObservedDevice {
  adapter: { vendor: string; architecture: string; device: string; description: string };
  /** Those of the application's device, without any that the recorder added. */
  limits: Record<string, number>;
  features: string[];
}

/** A kernel's calls that had the same grid and the same sizes of bindings. */
export interface ObservedSize {
  /** Empty where the dispatch is indirect. */
  workgroups: number[];
  /** A hash of the grid and the bindings' sizes, which is the same in every process. */
  key?: number;
  calls: number;
  timedCalls: number;
  /** Of one call. */
  medianMs?: number;
  gpuMs?: number;
  snapshot?: Snapshot;
  /** Why there is no snapshot. */
  reason?: string;
}

/** One dispatch, with all that it read and wrote. */
export interface Snapshot {
  /** Three counts. For an indirect dispatch, those that its buffer held. */
  workgroups: number[];
  /** Only those that the entry point uses. */
  bindings: SnapshotBinding[];
  /** Bindings whose bytes overlap share a resource. Other parts of one buffer are resources of their own. */
  resources: SnapshotResource[];
  /** All that the pass had set, which may be more than the kernel reads. */
  immediates?: DataId;
}

export interface SnapshotBinding {
  group: number;
  binding: number;
  /** An index into `resources`. */
  resource: number;
  /** In bytes from the resource's start, dynamic offsets included. Absent where all of it is bound. */
  range?: { offset: number; size: number };
  /** Absent where all of a texture is bound. */
  view?: { baseMipLevel: number; mipLevelCount: number; baseArrayLayer: number; arrayLayerCount: number };
}

export type SnapshotResource = BufferSnapshot | TextureSnapshot | SamplerSnapshot;

interface Contents {
  before: DataId;
  /** Only where the kernel may write it. */
  after?: DataId;
}

export interface BufferSnapshot extends Contents {
  kind: 'buffer';
  bytes: number;
}

/** Its contents are its mip levels from the largest, each layer by layer and row by row, with no padding. */
export interface TextureSnapshot extends Contents {
  kind: 'texture';
  /** As its view reads it. Depth of 24 or 32 bits is `depth32float`, and a stencil is `r8uint`. */
  format: string;
  dimension: '1d' | '2d' | '3d';
  size: [number, number, number];
  mipLevels: number;
}

export interface SamplerSnapshot {
  kind: 'sampler';
  /** Its GPUSamplerDescriptor, without the label. */
  descriptor: Record<string, string | number>;
}

export const DEFAULT_MAX_DATA_BYTES = 2 ** 30;
export const DEFAULT_SIZES_PER_KERNEL = 3;

/** Equal for two kernels that are the same one. */
export function kernelKey(kernel: Pick<ObservedKernel, 'source' | 'entryPoint' | 'constants'>): string {
  const constants = Object.entries(kernel.constants).sort(([left], [right]) => (left < right ? -1 : 1));
  return `${JSON.stringify([kernel.entryPoint, constants])}${kernel.source}`;
}

/** All the data that a snapshot names, with repeats. */
export function dataIdsOf({ resources, immediates }: Snapshot): DataId[] {
  const ids = resources.flatMap((resource) => (resource.kind === 'sampler' ? [] : [resource.before, resource.after]));
  return [...ids, immediates].filter((id) => id !== undefined);
}

export function overCapReason(maxDataBytes: number): string {
  const cap = maxDataBytes % 2 ** 20 === 0 ? `${maxDataBytes / 2 ** 20} MiB` : `${maxDataBytes} bytes`;
  return `Its data did not fit under the cap of ${cap}, beside that of hotter kernels.`;
}
