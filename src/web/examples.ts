import transpose from '../../examples/transpose.json' with { type: 'json' };

/** Jobs that need no file or blob, and end soon even on a software adapter. */
export const EXAMPLES: Record<string, object> = {
  'Transpose, with two engines': transpose,
  'Transpose at three sizes': {
    ...transpose,
    cases: [
      { ROWS: 64, COLS: 64 },
      { ROWS: 256, COLS: 512 },
      { ROWS: 1000, COLS: 600 },
    ],
    search: { maxTrials: 16 },
  },
  'Matrix product (built-in workload)': {
    workload: { name: 'gemm', m: 256, n: 256, k: 256 },
    search: { maxTrials: 30 },
  },
};
