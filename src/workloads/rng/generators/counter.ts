import { range } from '../../../util/collections.js';
import { type Generator, type Seed, type Stream, WORD } from './generator.js';

/** A keyed bijection of counters. Keys, counters and blocks are lists of 32-bit words, the least significant first. */
export interface Cipher {
  outputWords: 1 | 2;
  blockWords: number;
  key(seed: Seed): Uint32Array;
  /** Turns a counter into its block, in place. */
  keyed(key: Uint32Array): (words: Uint32Array) => void;
}

export function counterGenerator({ outputWords, blockWords, key, keyed }: Cipher): Generator {
  const blockOutputs = blockWords / outputWords;

  function open(seed: Seed, stream: number, skippedOutputs: number, furtherOutputs = 0): Stream {
    const encrypt = keyed(key(seed));
    const block = new Uint32Array(blockWords);
    // Added apart, because the sum of the two can pass 2^53.
    const rest = (skippedOutputs % blockOutputs) + furtherOutputs;
    let counter = Math.floor(skippedOutputs / blockOutputs) + Math.floor(rest / blockOutputs);
    let used = (rest % blockOutputs) * outputWords;
    const refill = (): void => {
      block.fill(0);
      block[0] = counter % WORD;
      block[1] = Math.floor(counter++ / WORD);
      block[blockWords / 2] = (block[blockWords / 2] as number) + stream;
      encrypt(block);
    };
    refill();
    return () => {
      if (used === blockWords) {
        refill();
        used = 0;
      }
      return block[used++] as number;
    };
  }

  return {
    outputWords,
    seedWords: key(undefined).length,
    seeds: key,
    open,
    order: ({ seed, offset, inWords }) => ({
      streams: 1,
      lanes: 1,
      batchWords: inWords,
      batchGroups: 1,
      slots: [{ group: 0, inputs: range(inWords) }],
      canSeek: true,
      open: (_, batch) => open(seed, 0, offset, (batch * inWords) / outputWords),
    }),
  };
}
