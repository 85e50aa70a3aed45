// Runners load this, so nothing that it imports may load a schema: those are in each workload's `hostArguments`.
import type { HostFunctions } from '../data/host-functions.js';
import { gemmCheck } from './gemm/check.js';
import { rngOutput, rngPoisson, rngSeeds } from './rng/host-functions.js';

/** Any job can call these, so each bounds its own work, and its name starts with its workload's. */
export const HOST_FUNCTIONS: HostFunctions = {
  fills: { 'rng-seeds': rngSeeds, 'rng-poisson': rngPoisson },
  checks: { gemm: gemmCheck, 'rng-output': rngOutput },
};
