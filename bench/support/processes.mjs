import { readFileSync } from 'node:fs';

/** Linux only. `VmHWM` is the highest that it has been. */
export function residentMb(pid, field = 'VmRSS') {
  const status = readFileSync(`/proc/${pid}/status`, 'utf8');
  return Math.round(Number.parseInt(status.split(`${field}:`)[1], 10) / 1024);
}

export function childrenOf(pid) {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);
}
