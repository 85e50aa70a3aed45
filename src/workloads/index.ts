import type { HostCheck, HostFill } from './host-function.js';
import { sparsePreconditioner } from './sparse/index.js';
import type { Workload } from './workload.js';

export const WORKLOADS: Record<string, Workload> = {
  'sparse-preconditioner': sparsePreconditioner,
};

export const HOST_FILLS: Record<string, HostFill> = {};

export const HOST_CHECKS: Record<string, HostCheck> = {};
