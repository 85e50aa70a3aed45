import { gemmCheck } from './gemm/check.js';
import { gemm } from './gemm/index.js';
import type { HostCheck, HostFill } from './host-function.js';
import { rngOutput, rngPoisson, rngSeeds } from './rng/host-functions.js';
import { rng } from './rng/workload.js';
import { sparsePreconditioner } from './sparse/index.js';
import type { Workload } from './workload.js';

export const WORKLOADS: Record<string, Workload> = { gemm, rng, 'sparse-preconditioner': sparsePreconditioner };

export const HOST_FILLS: Record<string, HostFill> = {
  'rng-seeds': rngSeeds,
  'rng-poisson': rngPoisson,
};

export const HOST_CHECKS: Record<string, HostCheck> = {
  gemm: gemmCheck,
  'rng-output': rngOutput,
};
