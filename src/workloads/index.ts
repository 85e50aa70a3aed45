import { gemm } from './gemm/index.js';
import type { HostCheck, HostFill } from './host-function.js';
import { rng } from './rng/workload.js';
import { sparsePreconditioner } from './sparse/index.js';
import type { Workload } from './workload.js';

export const WORKLOADS: Record<string, Workload> = { gemm, rng, 'sparse-preconditioner': sparsePreconditioner };

export const HOST_FILLS: Record<string, HostFill> = fromAll(({ hostFills }) => hostFills);
export const HOST_CHECKS: Record<string, HostCheck> = fromAll(({ hostChecks }) => hostChecks);

function fromAll<T>(functionsOf: (workload: Workload) => Record<string, T> | undefined): Record<string, T> {
  return Object.assign({}, ...Object.values(WORKLOADS).map(functionsOf));
}
