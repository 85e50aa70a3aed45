import type { Contents } from '../../data/contents.js';
import type { Binding } from '../../spec/results/kernel.js';
import type { Builtins } from '../pipelines/builtins.js';
import type { Part } from './part.js';

/** A buffer or a texture on the device, which can be put back to its first contents. */
export interface Resident {
  readonly contents: Contents;
  /** Holds the elements after `snapshot`. A texture's rows are padded there. */
  readonly buffer: GPUBuffer;
  readonly isProtected: boolean;
  resourceFor(binding: Binding): GPUBindingResource;
  /** Sends large contents in pieces, or has the device draw them. */
  stream?(builtins: Builtins): Promise<void>;
  /** Until this or `stream` is called, only host memory is touched. */
  upload(): void;
  snapshot(encoder: GPUCommandEncoder): void;
  /** The reverse of `snapshot`, for a part of a texture. */
  takeFromBuffer?(encoder: GPUCommandEncoder, part: Part): void;
  /** Copies the present contents aside, as those to put back. Call it, in a submit of its own, before any kernel can write. */
  protect(encoder: GPUCommandEncoder): void;
  /** Undoes `protect`, where its submit failed. */
  unprotect(): void;
  /** Puts the first contents back where they may be gone. `willBeWritten` says what the next run can do to them. */
  restore(encoder: GPUCommandEncoder, willBeWritten: boolean): void;
  /** Sets every byte, ahead of the next submit. Only for one that `restore` was told will be written. */
  overwrite(byte: number): void;
  /** After a submit that was refused, whose commands therefore put nothing back. */
  distrust(): void;
  destroy(): void;
}
