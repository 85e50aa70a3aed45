import type { ExpressionSpec } from '../../spec/job/buffer-spec.js';
import type { DispatchSpec } from '../../spec/job/dispatch-spec.js';
import type { GeneratorName } from './catalogue.js';
import type { Cipher } from './generators/counter.js';
import { MRG31K3P, MRG32K3A } from './generators/mrg.js';
import { LANES, RUNS, SINGLES } from './generators/mt19937.js';
import { TERMS } from './generators/mt19937-jump.js';
import { PHILOX } from './generators/philox.js';
import type { Recurrence } from './generators/recurrence.js';
import { LFSR113, XORWOW } from './generators/shift-registers.js';
import { THREEFRY_2X32, THREEFRY_2X64, THREEFRY_4X32, THREEFRY_4X64, type Threefry } from './generators/threefry.js';

/** What one generator adds to the common engine. Its expressions see IN_WORDS and OUT_WORDS. */
export interface Kernel {
  /** Files in shaders/, without their ending. */
  shaders: string[];
  /** Has STORE_WORDS. */
  derived: Record<string, ExpressionSpec>;
  tables?: Record<string, number[]>;
  /** The offset is dealt out over so many streams, in units of so many outputs. */
  offset?: { streams: string; outputs: number };
  /** Streams whose states `dispatches` make before the timed run. Only these two see STORES. */
  setup?: { streams: string; stateWords: number; dispatches: DispatchSpec[]; hasLevels?: boolean };
  /** Set where the buffer is the same for every launch shape. */
  ignoresShape?: boolean;
}

const GRID = 'threads * blocks';
const SETUP = { setup: true, bind: { newStates: 'states' } };

function recurrence({ stateWords, spacing }: Recurrence, shaders: string[], derived: Kernel['derived']): Kernel {
  return {
    shaders: ['recurrence', ...shaders],
    derived: { STORE_WORDS: 'OUT_WORDS', STATE_WORDS: stateWords, SPACING: spacing, ...derived },
    offset: { streams: GRID, outputs: 1 },
    setup: {
      streams: `min(${GRID}, STORES)`,
      stateWords,
      dispatches: [{ entryPoint: 'start', workgroups: ['blocks'], ...SETUP }],
    },
  };
}

function counter({ blockWords, outputWords }: Cipher, shader: string, derived: Kernel['derived'] = {}): Kernel {
  const outputs = blockWords / outputWords;
  return {
    shaders: ['counter', shader],
    derived: {
      STORE_WORDS: 4,
      BLOCK_WORDS: blockWords,
      TILE_WORDS: 'max(BLOCK_WORDS, STORE_WORDS * IN_WORDS / OUT_WORDS)',
      TILE_STORES: 'TILE_WORDS / IN_WORDS * OUT_WORDS / STORE_WORDS',
      SKIPPED_WORDS: `OFFSET % ${outputs} * ${outputWords}`,
      // No case takes more counters than it has bytes.
      COUNTER_CARRIES: `floor(OFFSET / ${outputs}) % pow(2, 32) + BYTES > pow(2, 32)`,
      ...derived,
    },
    offset: { streams: '1', outputs },
    ignoresShape: true,
  };
}

function threefry(cipher: Threefry): Kernel {
  const derived = { LANES: cipher.blockWords / cipher.outputWords };
  return { ...counter(cipher, 'threefry', derived), tables: { rotations: cipher.rotations } };
}

export const KERNELS: Record<GeneratorName, Kernel> = {
  lfsr113: recurrence(LFSR113, ['binary-leap', 'lfsr113'], { LINEAR_WORDS: 4, UNROLL: 4 }),
  xorwow: recurrence(XORWOW, ['binary-leap', 'xorwow'], { LINEAR_WORDS: 5, UNROLL: 5 }),
  mrg31k3p: recurrence(MRG31K3P, ['mrg', 'mrg31k3p'], { RAW_BITS: 31, UNROLL: 6 }),
  mrg32k3a: recurrence(MRG32K3A, ['mrg', 'mrg32k3a'], { RAW_BITS: 32, UNROLL: 6 }),
  mtgp32: { shaders: ['mtgp32'], derived: { STORE_WORDS: 'OUT_WORDS' } },
  mt19937: {
    shaders: ['mt19937-jump', 'mt19937'],
    derived: { STORE_WORDS: 'OUT_WORDS' },
    tables: { singles: SINGLES, runs: RUNS },
    setup: {
      streams: `ceil(min(${GRID}, STORES) / ${LANES})`,
      stateWords: TERMS,
      hasLevels: true,
      dispatches: [
        { entryPoint: 'start', workgroups: [3], ...SETUP },
        // Each level doubles the streams that have a state.
        {
          entryPoint: 'jump',
          repeat: 'ceil(log2(STREAMS))',
          workgroups: ['min(pow(2, r), STREAMS - pow(2, r))'],
          ...SETUP,
        },
      ],
    },
  },
  philox4x32_10: counter(PHILOX, 'philox'),
  threefry2x32_20: threefry(THREEFRY_2X32),
  threefry2x64_20: threefry(THREEFRY_2X64),
  threefry4x32_20: threefry(THREEFRY_4X32),
  threefry4x64_20: threefry(THREEFRY_4X64),
};
