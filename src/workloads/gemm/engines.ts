import type { EngineSpec } from '../../spec/job/engine-spec.js';
import { DISPATCHES, FITS_DEVICE, forBoth, LAYOUT, sourceOf, TILING, TYPE_HEADER, USEFUL_SPLIT } from './common.js';
import type { Shape } from './shape.js';

export interface GemmEngine {
  spec: EngineSpec;
  /** Whether it is worth trying on a shape. Its first restriction says the same, for a job with many shapes. */
  suits(shape: Shape): boolean;
}

const SKINNY_SIDE = 128;
const SPLIT_K = { leastDepth: 64, mostElements: 2 ** 22 };
/** So few sums over so long a k leave most of any GPU idle unless k is split, and such configs are too slow to try. */
const DEEP = { leastDepth: 2 ** 16, mostElements: 2 ** 15, leastWorkgroups: 512 };
const IS_DEEP = `K >= ${DEEP.leastDepth} && M * N <= ${DEEP.mostElements}`;
const FILLS_DEVICE = `!(${IS_DEEP}) || (SPLIT >= 8 && TILES_M * TILES_N * SPLIT >= ${DEEP.leastWorkgroups})`;

function tiledEngine(name: string, splits: number[], suitability: string[]): EngineSpec {
  return {
    name,
    source: sourceOf(TYPE_HEADER, 'operand.wgsl', 'result.wgsl', 'tiled-stage.wgsl', 'tiled.wgsl'),
    parameters: {
      BM: [16, 32, 64, 128, 256],
      BN: [16, 32, 64, 128, 256],
      TM: [4, 8, 16],
      TN: [4, 8, 16],
      BK: [8, 16, 32],
      STAGES: [1, 2],
      PAD: [0, 1],
      LANES_N: [4, 8, 16],
      GROUP: [1, 8],
      SPLIT: splits,
    },
    derived: {
      ...LAYOUT,
      WM: 'BM / TM',
      WN: 'BN / TN',
      THREADS: 'WM * WN',
      ...TILING,
      ...forBoth({ $_ITEMS: '$_TILE * BK / ($_ALONG_K ? 16 : 4)', $_SHARES: 'ceil($_ITEMS / THREADS)' }),
    },
    restrictions: [
      ...suitability,
      // No tile is mostly outside the matrix, and a large matrix gets large ones.
      'BM <= max(32, 2 * M - 1) && BN <= max(64, 2 * N - 1)',
      'min(M, N) < 1024 || M * N < 4194304 || (BM >= 64 && BN >= 64 && BM * BN >= 8192 && TM * TN >= 64)',
      'TM * TN <= 128 && THREADS >= 32 && THREADS <= 512',
      FITS_DEVICE,
      'WN >= LANES_N && WM >= 32 / LANES_N',
      // Sums and prefetched values must fit the registers.
      'P_SHARES * (P_ALONG_K ? 4 : 1) + Q_SHARES * (Q_ALONG_K ? 4 : 1) <= 16',
      'STAGES * BK * (BM + BN + 4 * PAD * (P_ALONG_K + Q_ALONG_K)) * 4 <= limits.maxComputeWorkgroupStorageSize',
      'PAD == 0 || P_ALONG_K || Q_ALONG_K',
      'GROUP == 1 || min(TILES_M, TILES_N) > 1',
      USEFUL_SPLIT,
      FILLS_DEVICE,
    ],
    dispatches: splits.length > 1 ? DISPATCHES : DISPATCHES.slice(0, 1),
  };
}

const skinny: EngineSpec = {
  name: 'skinny',
  source: sourceOf(TYPE_HEADER, 'operand.wgsl', 'result.wgsl', 'skinny.wgsl'),
  parameters: {
    NARROW: [4, 8, 16],
    WIDE: [4, 8],
    WIDTH: [2, 4, 8, 16, 32],
    DEPTHS: [4, 8, 16, 32, 64],
    SPLIT: [1, 2, 4, 8, 16, 64, 512],
  },
  derived: {
    ...LAYOUT,
    TM: 'M > N ? WIDE : NARROW',
    TN: 'M > N ? NARROW : WIDE',
    BM: 'M > N ? TM * WIDTH : TM',
    BN: 'M > N ? TN : TN * WIDTH',
    BK: '4 * DEPTHS',
    THREADS: 'WIDTH * DEPTHS',
    GROUP: 'M > N ? 1 : ceil(M / BM)',
    ...TILING,
  },
  restrictions: [
    `min(M, N) <= ${SKINNY_SIDE}`,
    'NARROW <= max(4, 2 * min(M, N) - 1) && NARROW * WIDE <= 64',
    'THREADS >= 32 && THREADS <= 256',
    USEFUL_SPLIT,
    FILLS_DEVICE,
  ],
  dispatches: DISPATCHES,
};

const MATRIX_HEADER = `enable f16;
enable subgroups;
enable chromium_experimental_subgroup_matrix;
{{if FIXES_LANES}}
enable subgroup_size_control;
{{end}}
alias T = f16;
`;

const subgroupMatrix: EngineSpec = {
  name: 'subgroup-matrix',
  source: sourceOf(MATRIX_HEADER, 'matrix-operand.wgsl', 'result.wgsl', 'matrix.wgsl'),
  parameters: {
    SM: [1, 2, 4],
    SN: [1, 2, 4],
    FM: [1, 2, 4, 8],
    FN: [1, 2, 4, 8],
    BK: [16, 32, 64],
    STAGES: [1, 2],
    GROUP: [1, 4, 16],
  },
  derived: {
    ...LAYOUT,
    SIDE: 'limits.subgroupMatrixSize > 0 ? limits.subgroupMatrixSize : 16',
    LANES: 'limits.subgroupMaxSize',
    FIXES_LANES: 'limits.subgroupMinSize != LANES',
    THREADS: 'SM * SN * LANES',
    BM: 'SM * FM * SIDE',
    BN: 'SN * FN * SIDE',
    SPLIT: 1,
    ...TILING,
    ...forBoth({
      $_PACKED: '$_LD % 8 == 0 && $_WIDTH % 8 == 0',
      $_ROW: '($_ALONG_K ? BK : $_TILE) / 8',
      $_ITEMS: '$_TILE * BK / 8',
      $_SHARES: 'ceil($_ITEMS / THREADS)',
      $_VECTORS: '$_ITEMS + $_ITEMS / $_ROW',
    }),
    SHARED_VECTORS: 'max(STAGES * (P_VECTORS + Q_VECTORS), SM * SN * SIDE * SIDE / 4)',
  },
  restrictions: [
    // On a device without them, one trial says so.
    'limits.subgroupMatrixSize > 0 || SM * SN * FM * FN * STAGES * GROUP * BK == 16',
    'FM * FN <= 16 && P_SHARES + Q_SHARES <= 16',
    'BM <= max(SIDE, 2 * M - 1) && BN <= max(SIDE, 2 * N - 1)',
    'limits.subgroupMatrixSize == 0 || min(M, N) < 1024 || (FM * FN >= 8 && SM * SN >= 2)',
    'SHARED_VECTORS * 16 <= limits.maxComputeWorkgroupStorageSize',
    FITS_DEVICE,
  ],
  dispatches: DISPATCHES.slice(0, 1),
};

export const ENGINES: GemmEngine[] = [
  {
    spec: tiledEngine('tiled', [1], [`!(${IS_DEEP})`]),
    suits: ({ m, n, k }) => k < DEEP.leastDepth || m * n > DEEP.mostElements,
  },
  {
    spec: tiledEngine(
      'split-k',
      [2, 4, 8, 16, 32, 64, 128, 256, 512],
      [`K >= ${SPLIT_K.leastDepth} && M * N <= ${SPLIT_K.mostElements}`],
    ),
    suits: ({ m, n, k }) => k >= SPLIT_K.leastDepth && m * n <= SPLIT_K.mostElements,
  },
  { spec: skinny, suits: ({ m, n }) => Math.min(m, n) <= SKINNY_SIDE },
  { spec: subgroupMatrix, suits: ({ type }) => type === 'f16' },
];
