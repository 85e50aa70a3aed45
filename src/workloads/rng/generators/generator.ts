/** Undefined stands for rocRAND's default, which for lfsr113 equals no 64-bit seed. */
export type Seed = bigint | undefined;

/** Gives a stream's next 32-bit word. A 64-bit output comes as two, the low one first; an MRG gives its raw value. */
export type Stream = () => number;

export interface Shape {
  threads: number;
  blocks: number;
}

export interface Launch extends Shape {
  seed: Seed;
  offset: number;
  /** How many words of a stream a distribution turns into one group of elements. */
  inWords: number;
}

/**
 * Where a generator's words go in the buffer. Each stream is cut into batches, and slot s of batch b of stream q makes
 * group `b * batchGroups + q * lanes + s.group`.
 */
export interface Order {
  streams: number;
  lanes: number;
  batchWords: number;
  batchGroups: number;
  /** `inputs` are places within the batch. */
  slots: { group: number; inputs: number[] }[];
  /** Whether a late batch can be reached without making all those before it. */
  canSeek: boolean;
  open(stream: number, batch: number): Stream;
}

export interface Generator {
  outputWords: 1 | 2;
  /** For the MRGs, whose raw values run from 1 to `modulus`. */
  raw?: { modulus: number; toWord(value: number): number };
  /** Whether a seed leaves part of the state dead, so that right output need not look random. */
  isWeak?(seed: Seed): boolean;
  /** The length of what `seeds` gives. */
  seedWords: number;
  /** The table from which the shader starts its streams. */
  seeds(seed: Seed): Uint32Array;
  open(seed: Seed, stream: number, skippedOutputs: number): Stream;
  order(launch: Launch): Order;
}

export const WORD = 2 ** 32;

export function wordAt(value: bigint, bit: number): number {
  return Number(BigInt.asUintN(32, value >> BigInt(bit)));
}

export function halves(seed: Seed = 0n): [low: number, high: number] {
  return [wordAt(seed, 0), wordAt(seed, 32)];
}

export function joined(tables: ArrayLike<number>[]): Uint32Array {
  const all = new Uint32Array(tables.reduce((total, { length }) => total + length, 0));
  let end = 0;
  for (const table of tables) {
    all.set(table, end);
    end += table.length;
  }
  return all;
}

/** Stands for an undefined seed in a host function's arguments. */
export const DEFAULT_SEED = 'default';
