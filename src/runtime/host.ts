import type { HostFunctions } from '../data/host-functions.js';

/**
 * What is awaited of the device: a `load` that only keeps it busy, a `batch` that other runners wait behind, a span
 * that the `wall-clock` times, or a `transfer` made of many short waits.
 */
export type Wait = 'load' | 'batch' | 'wall-clock' | 'transfer';

/** Fills `target` with a blob's first bytes, and throws if it has too few. */
export type BlobReader = (target: Uint8Array) => void;

/** All that the runtime needs from the process or the page in which it runs. */
export interface RuntimeHost {
  requestAdapter(name: string): Promise<GPUAdapter | null>;
  /** The runtime is of no use afterwards. */
  onDeviceLost(message: string): void;
  /** Runs a GPU's first compiles, which start the threads that all later ones use. */
  startCompiling<T>(compile: () => Promise<T>): Promise<T>;
  /** Runs `work`. A host that polls the device itself learns here how soon the end must be noticed. */
  poll<T>(wait: Wait, work: () => Promise<T>): Promise<T>;
  /** Only the host knows what an id means. The reader is kept until other data is staged. */
  openBlob(id: string): Promise<BlobReader>;
  writeBlob(id: string, chunks: AsyncIterable<Uint8Array>): Promise<void>;
  /** Called only for a job that uses one. */
  loadFunctions(): Promise<HostFunctions>;
}
