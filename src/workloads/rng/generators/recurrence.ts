import { at, range } from '../../../util/collections.js';
import { type Generator, joined, type Seed, type Stream } from './generator.js';

/** Enough for 1,024 threads in each of 65,535 blocks. */
const STREAM_BITS = 26;

/** A small linear recurrence, of which each thread runs a stream of its own. */
export interface Recurrence extends Pick<Generator, 'raw' | 'isWeak'> {
  stateWords: number;
  /** Streams start 2^spacing steps apart. */
  spacing: number;
  start(seed: Seed): Uint32Array;
  /** Moves the state on, and gives an output. */
  step(state: Uint32Array): number;
  /** The matrix of one step. */
  matrix: Uint32Array;
  square(matrix: Uint32Array): Uint32Array;
  /** The state 2^exponent steps on, given the matrix to that power. */
  leap(state: Uint32Array, power: Uint32Array, exponent: number): Uint32Array;
}

export function recurrenceGenerator(recurrence: Recurrence): Generator {
  const { raw, isWeak, stateWords, spacing, start, step, matrix, square, leap } = recurrence;
  const powerCount = spacing + STREAM_BITS;
  const squares = [matrix];

  function powers(): Uint32Array[] {
    while (squares.length < powerCount) squares.push(square(at(squares, squares.length - 1)));
    return squares;
  }

  /** Moves on by `count` times 2^exponent steps. */
  function advance(from: Uint32Array, count: number, exponent: number): Uint32Array {
    let state = from;
    for (let rest = count, bit = exponent; rest > 0; rest = Math.floor(rest / 2), bit++) {
      if (rest % 2 === 1) state = leap(state, at(powers(), bit), bit);
    }
    return state;
  }

  function open(seed: Seed, stream: number, skippedOutputs: number, furtherOutputs = 0): Stream {
    const state = advance(advance(advance(start(seed), stream, spacing), skippedOutputs, 0), furtherOutputs, 0);
    return () => step(state);
  }

  return {
    outputWords: 1,
    raw,
    isWeak,
    seedWords: stateWords + powerCount * matrix.length,
    seeds: (seed) => joined([start(seed), ...powers()]),
    open,
    order({ seed, offset, threads, blocks, inWords }) {
      const streams = threads * blocks;
      const turn = offset % streams;
      const skipped = (offset - turn) / streams;
      return {
        streams,
        lanes: 1,
        batchWords: inWords,
        batchGroups: streams,
        slots: [{ group: 0, inputs: range(inWords) }],
        canSeek: true,
        open: (thread, batch) =>
          open(seed, (thread + turn) % streams, skipped, Number(thread + turn >= streams) + batch * inWords),
      };
    },
  };
}
