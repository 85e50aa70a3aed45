/** Why a dispatch can have no snapshot. */
export class Uncapturable extends Error {}

/** The application's encoder, between two passes. Whatever is encoded must be valid, or the application's work is lost. */
export interface CopyContext {
  device: GPUDevice;
  encoder: GPUCommandEncoder;
  /** A pass that the recorder does not watch. */
  beginPass(): GPUComputePassEncoder;
  /** A buffer that lives until the snapshot is read. */
  createBuffer(size: number, usage: number): GPUBuffer;
}

/** Contents on the device that can be brought into a staging buffer. */
export interface Source {
  /** Of the staging buffer. */
  bytes: number;
  copy(context: CopyContext, staging: GPUBuffer): void;
  /** Takes out any padding. */
  unpack(staged: Uint8Array): Uint8Array;
}
