import type { Shape } from './shape.js';

/** How a matrix of `rows` by `columns` lies in memory: `lines` of `width` contiguous elements. */
export function storage(rows: number, columns: number, isTransposed: boolean, columnMajor: boolean) {
  const linesAreRows = isTransposed === columnMajor;
  return { linesAreRows, lines: linesAreRows ? rows : columns, width: linesAreRows ? columns : rows };
}

export function storageOf({ m, n, k, transA, transB, transC, columnMajor }: Omit<Shape, 'lda' | 'ldb' | 'ldc'>) {
  return {
    lda: storage(m, k, transA, columnMajor),
    ldb: storage(k, n, transB, columnMajor),
    ldc: storage(m, n, transC, columnMajor),
  };
}
