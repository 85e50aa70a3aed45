import type { Contents } from '../data/contents.js';
import type { Tolerance } from '../data/scalars.js';
import type { Binding } from '../spec/results/kernel.js';
import { at, own } from '../util/collections.js';

/** An indirect dispatch reads three u32 counts. */
export const INDIRECT_BYTES = 12;

export interface Dispatch {
  entryPoint: string;
  /** Empty where it is indirect. */
  workgroups: number[];
  indirect?: { buffer: string; offset: number };
  bindings: Binding[];
  setup?: boolean;
  /** A position in the program's `shaders`, where it does not run `code`. */
  shader?: number;
  /** The first `size` bytes of a buffer, which the `var<immediate>` takes. */
  immediate?: { variable: string; buffer: string; size: number };
}

/** In bytes. */
export interface BufferRange {
  buffer: string;
  offset: number;
  size: number;
}

/** A copy, or without `from` a clear. */
export interface Transfer {
  from?: BufferRange;
  to: BufferRange;
  /** How many of the program's dispatches come before it. */
  after: number;
  setup?: boolean;
}

/** One config, ready for a runner: plain data with nothing left to evaluate. */
export interface Program {
  code: string;
  /** Further code: a dispatch's own source, or any with its `overrides` baked in. */
  shaders?: string[];
  dispatches: Dispatch[];
  transfers?: Transfer[];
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
}

/** A rewritten program and its original, under conditions in which they must give the same outputs. */
export interface Twins {
  /** To follow "with". */
  conditions: string;
  original: Program;
  rewritten: Program;
  /** Of `original`. It shows whether that is still right under these conditions. */
  instrumented?: InstrumentedProgram;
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

export function codeOf({ code, shaders = [] }: Program, shader: number | undefined): string {
  return shader === undefined ? code : at(shaders, shader);
}

/** The shaders that are compiled, as `Dispatch.shader` names them. With no dispatch, that is `code`. */
export function shadersIn({ dispatches }: Program): (number | undefined)[] {
  return dispatches.length > 0 ? [...new Set(dispatches.map(({ shader }) => shader))] : [undefined];
}

/** The dispatches and the transfers in the order in which they run, each converted. */
export function inOrder<T>(
  { dispatches, transfers = [] }: Program,
  ofDispatch: (dispatch: Dispatch, index: number) => T,
  ofTransfer: (transfer: Transfer) => T,
): T[] {
  const steps: T[] = [];
  let next = 0;
  for (let index = 0; index <= dispatches.length; index++) {
    while (transfers[next]?.after === index) steps.push(ofTransfer(at(transfers, next++)));
    if (index < dispatches.length) steps.push(ofDispatch(at(dispatches, index), index));
  }
  return steps;
}

export function isWritable({ type, access }: Binding): boolean {
  return type === 'storage' || (access !== undefined && access !== 'read-only');
}

/** Finds a buffer that a program binds, its own or a shared one. */
export function contentsIn({ locals }: Program, dataset: Dataset): (buffer: string) => Contents {
  return (name) => own(locals, name) ?? (dataset[name]?.contents as Contents);
}
