import type { GeneratorName } from './catalogue.js';
import type { Shape } from './generators/generator.js';
import { LANES, MAX_STREAMS } from './generators/mt19937.js';
import { MTGP_SETS } from './generators/mtgp32.js';

export interface ShapeRules {
  /** rocRAND's, before tuning. */
  usual: Shape;
  hasOffset: boolean;
  /** The same rule, as an expression and as a function. */
  filter?: { restriction: string; allows(shape: Shape): boolean };
}

const MTGP_THREADS = 256;
const RECURRENCE: ShapeRules = { usual: { threads: 256, blocks: 512 }, hasOffset: true };
const COUNTER: ShapeRules = { usual: { threads: 256, blocks: 1024 }, hasOffset: true };

export const SHAPE_RULES: Record<GeneratorName, ShapeRules> = {
  lfsr113: RECURRENCE,
  mrg31k3p: RECURRENCE,
  mrg32k3a: RECURRENCE,
  xorwow: RECURRENCE,
  mtgp32: {
    usual: { threads: MTGP_THREADS, blocks: MTGP_SETS },
    hasOffset: false,
    filter: {
      restriction: `threads == ${MTGP_THREADS} && blocks <= ${MTGP_SETS}`,
      allows: ({ threads, blocks }) => threads === MTGP_THREADS && blocks <= MTGP_SETS,
    },
  },
  mt19937: {
    usual: { threads: 256, blocks: 256 },
    hasOffset: false,
    filter: {
      restriction: `threads % ${LANES} == 0 && threads * blocks / ${LANES} <= ${MAX_STREAMS}`,
      allows: ({ threads, blocks }) => threads % LANES === 0 && (threads * blocks) / LANES <= MAX_STREAMS,
    },
  },
  philox4x32_10: COUNTER,
  threefry2x32_20: COUNTER,
  threefry2x64_20: COUNTER,
  threefry4x32_20: COUNTER,
  threefry4x64_20: COUNTER,
};
