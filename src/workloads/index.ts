import type { HostCheck, HostFill } from './host-function.js';
import type { Workload } from './workload.js';

export const WORKLOADS: Record<string, Workload> = {};

export const HOST_FILLS: Record<string, HostFill> = {};

export const HOST_CHECKS: Record<string, HostCheck> = {};
