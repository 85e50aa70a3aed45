import type { KernelChange } from '../../optimize/comparison.js';
import { sum } from '../../util/collections.js';
import { formatTime } from '../format.js';
import { oneLine, printable, table } from '../terminal.js';
import type { Attempt } from './tune-kernels.js';

/** What `wgtune optimize --json` prints. */
export interface Optimization {
  patch: string;
  /** In compute kernels. Absent without timestamps, and `afterMs` also where the patch is empty. */
  beforeMs?: number;
  afterMs?: number;
  kernels: KernelChange[];
  attempts: Attempt[];
}

export function totalsOf(kernels: KernelChange[]): Pick<Optimization, 'beforeMs' | 'afterMs'> {
  const total = (of: (kernel: KernelChange) => number | undefined): number => sum(kernels.map((each) => of(each) ?? 0));
  if (!kernels.some(({ beforeMs }) => beforeMs)) return {};
  const beforeMs = total((each) => each.beforeMs);
  return kernels.some(({ afterMs }) => afterMs)
    ? { beforeMs, afterMs: total((each) => each.afterMs ?? each.beforeMs) }
    : { beforeMs };
}

const isReplaced = ({ replacedCalls }: KernelChange): boolean => replacedCalls > 0;

export function formatOptimization({ patch, kernels, attempts }: Optimization, top: number): string {
  const time = (ms: number | undefined): string => (ms === undefined ? '' : formatTime(ms));
  const row = (name: string, some: KernelChange[], state = ''): string[] => {
    const { beforeMs, afterMs } = totalsOf(some);
    const isGain = beforeMs && afterMs && some.some(isReplaced);
    const calls = String(sum(some.map((each) => each.calls)));
    return [name, calls, time(beforeMs), time(afterMs), isGain ? `${(beforeMs / afterMs).toFixed(2)}x` : '', state];
  };
  const patched = new Set(attempts.flatMap(({ name, reason }) => (reason ? [] : name)));
  const state = ({ name, replacedCalls }: KernelChange): string => {
    if (!patched.has(name)) return '';
    return replacedCalls > 0 ? `${replacedCalls} calls` : 'not on this GPU, or not at these sizes';
  };
  const rows = kernels.slice(0, top).map((kernel) => row(kernel.name, [kernel], state(kernel)));
  const [replaced, others] = [kernels.filter(isReplaced), kernels.filter((kernel) => !isReplaced(kernel))];
  // The patch has no part in how the others change, so their row shows how far two runs differ anyway.
  if (replaced.length > 0 && others.length > 0) rows.push(row('Replaced kernels', replaced), row('The others', others));
  rows.push(row('All kernels', kernels));
  const left = new Set(
    attempts.flatMap(({ name, reason }) => (reason && !patched.has(name) ? `  ${oneLine(`${name}: ${reason}`)}` : [])),
  );
  const warnings = new Set(
    attempts.flatMap(({ name, warning }) => (warning ? `  ${oneLine(`${name}: ${warning}`)}` : [])),
  );
  const advice = `Use it with: import { apply } from 'wgtune/apply'; await apply(device, patch).ready();`;
  const lines = [
    'GPU time',
    ...table([['Kernel', 'Calls', 'Before', 'After', 'Speed-up', 'Replaced'], ...rows]),
    ...(left.size > 0 ? ['', 'Left as they are', ...left] : []),
    ...(warnings.size > 0 ? ['', 'In the patch, but audited only in part', ...warnings] : []),
    '',
    patched.size > 0
      ? `Wrote ${patch}, with ${patched.size} kernel(s). ${advice}`
      : `Wrote ${patch}, which is empty: no kernel got clearly faster.`,
  ];
  return printable(lines.join('\n'));
}
