import type { TObject } from '@sinclair/typebox';
import { gemm } from './gemm/index.js';
import { rng } from './rng/workload.js';
import { sparsePreconditioner } from './sparse/index.js';
import type { Workload } from './workload.js';

export const WORKLOADS: Record<string, Workload> = { gemm, rng, 'sparse-preconditioner': sparsePreconditioner };

export const HOST_ARGUMENTS: Record<string, TObject> = Object.assign(
  {},
  ...Object.values(WORKLOADS).map(({ hostArguments }) => hostArguments),
);
