import type { Contents } from '../data/contents.js';
import type { Binding } from '../job/kernel.js';

export interface Dispatch {
  entryPoint: string;
  workgroups: number[];
  bindings: Binding[];
}

/** One config, ready for a runner: plain data with nothing left to evaluate. */
export interface Program {
  code: string;
  dispatches: Dispatch[];
  /** Buffers that belong to this config alone: scratch and packed values. */
  locals: Record<string, Contents>;
}

/** The buffers that all configs share. */
export type Dataset = Record<string, SharedBuffer>;

export interface SharedBuffer {
  contents: Contents;
  /** Only on an output. `expected` is absent where a run must supply it. */
  check?: { atol: number; rtol: number; expected?: Contents['source'] };
}
