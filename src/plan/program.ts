import type { Contents } from '../data/contents.js';
import type { Tolerance } from '../data/scalars.js';
import type { Binding } from '../spec/results/kernel.js';
import { own } from '../util/collections.js';

/** An indirect dispatch reads three u32 counts. */
export const INDIRECT_BYTES = 12;

export interface Dispatch {
  entryPoint: string;
  /** Empty where it is indirect. */
  workgroups: number[];
  indirect?: { buffer: string; offset: number };
  bindings: Binding[];
  setup?: boolean;
}

/** One config, ready for a runner: plain data with nothing left to evaluate. */
export interface Program {
  code: string;
  dispatches: Dispatch[];
  /** Buffers that belong to this config alone: scratch and packed values. */
  locals: Record<string, Contents>;
  /** What this config should give, for the outputs whose `expect` depends on it or is a host check. */
  expected: Record<string, Contents['source']>;
}

/** A program whose shader reports what it touches. wgsl/audit/layout.ts has the forms of its added buffers. */
export interface InstrumentedProgram {
  program: Program;
  state: string;
  controls: string[];
  sites: ('read' | 'write')[];
  watchesRaces: boolean;
}

/** The buffers that all configs share. */
export type Dataset = Record<string, SharedBuffer>;

export interface SharedBuffer {
  contents: Contents;
  /** Only on an output. `expected` is absent where a run or the config supplies it. */
  check?: { stated: Tolerance; unordered?: boolean; expected?: Contents['source']; isPerConfig?: boolean };
}

/** The outputs that a reference or a baseline must supply. */
export function unstatedOutputs(dataset: Dataset): string[] {
  return Object.entries(dataset).flatMap(([name, { check }]) =>
    check && !check.expected && !check.isPerConfig ? name : [],
  );
}

/** Finds a buffer that a program binds, its own or a shared one. */
export function contentsIn({ locals }: Program, dataset: Dataset): (buffer: string) => Contents {
  return (name) => own(locals, name) ?? (dataset[name]?.contents as Contents);
}
