import type { DispatchSpec } from '../../spec/job/dispatch-spec.js';
import { shaderText } from '../workload.js';

type Names = Record<string, string | number>;

/** What is written once, with `$`, holds for both operands. */
export function forBoth(names: Names): Names {
  const entries = ['P', 'Q'].flatMap((operand) =>
    Object.entries(names).map(([name, value]) => [name.replace('$', operand), String(value).replaceAll('$', operand)]),
  );
  return Object.fromEntries(entries);
}

/** Joins shader files. One that mentions `$` is there once for each operand. */
export function sourceOf(header: string, ...files: string[]): string[] {
  const texts = files.map((file) => shaderText(file, import.meta.url));
  const parts = texts.flatMap((text) =>
    text.includes('$') ? ['P', 'Q'].map((operand) => text.replaceAll('$', operand)) : text,
  );
  return [header, ...parts].join('\n').split('\n');
}

export const TYPE_HEADER = "{{if type == 'f16'}}\nenable f16;\n{{end}}\nalias T = {{type}};\n";

/** Every layout as one: C has M rows of N contiguous elements, and each operand is contiguous along k or across it. */
export const LAYOUT: Names = {
  SWAP: 'transC != columnMajor',
  M: 'SWAP ? n : m',
  N: 'SWAP ? m : n',
  K: 'k',
  A_ALONG_K: 'transA == columnMajor',
  B_ALONG_K: 'transB != columnMajor',
  P_NAME: "SWAP ? 'b' : 'a'",
  Q_NAME: "SWAP ? 'a' : 'b'",
  P_LENGTH: 'M',
  Q_LENGTH: 'N',
  ...forBoth({
    $_ALONG_K: "$_NAME == 'a' ? A_ALONG_K : B_ALONG_K",
    $_LD: "$_NAME == 'a' ? lda : ldb",
    $_WIDTH: '$_ALONG_K ? K : $_LENGTH',
    $_VEC: '$_LD % 4 == 0 && $_WIDTH % 4 == 0',
  }),
  C_VEC: 'ldc % 4 == 0 && N % 4 == 0',
  QUADS: 'M * ceil(N / 4)',
};

/** Follows from an engine's BM, BN, BK and SPLIT. */
export const TILING: Names = {
  P_TILE: 'BM',
  Q_TILE: 'BN',
  TILES_M: 'ceil(M / BM)',
  TILES_N: 'ceil(N / BN)',
  GRID_X: 'min(TILES_M * TILES_N, 32768)',
  STEPS: 'ceil(K / BK / SPLIT)',
  RAGGED: 'STEPS * BK * SPLIT != K',
};

export const DISPATCHES: DispatchSpec[] = [
  { entryPoint: 'main', workgroups: ['GRID_X', 'ceil(TILES_M * TILES_N / GRID_X)', 'SPLIT'] },
  { entryPoint: 'reduce', repeat: 'SPLIT > 1', workgroups: ['ceil(QUADS / 64)'] },
];

export const FITS_DEVICE = 'THREADS <= limits.maxComputeInvocationsPerWorkgroup';

/** Slices that are worth their extra pass: each has work to do, and the GPU was not full without them. */
export const USEFUL_SPLIT =
  'SPLIT == 1 || (K >= BK * SPLIT && TILES_M * TILES_N * SPLIT <= 4096 && QUADS * SPLIT <= 4194304)';
