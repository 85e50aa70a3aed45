import { readdirSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { eventually } from './command.js';

/** Processes are read from /proc. */
export const CAN_SEE_PROCESSES = process.platform === 'linux';

const TICKS_PER_SECOND = 100;

/** Undefined once the process has ended, reaped or not. */
function statOf(pid: number): { parent: number; cpuSeconds: number } | undefined {
  try {
    const text = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = text.slice(text.lastIndexOf(')') + 2).split(' ');
    if (fields[0] === 'Z' && fields[17] === '1') return undefined;
    return { parent: Number(fields[1]), cpuSeconds: (Number(fields[11]) + Number(fields[12])) / TICKS_PER_SECOND };
  } catch {
    return undefined;
  }
}

export function childrenOf(parent: number): number[] {
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid > 0 && statOf(pid)?.parent === parent);
}

/** A process and all its descendants. */
export function familyOf(pid: number): number[] {
  return [pid, ...childrenOf(pid).flatMap(familyOf)];
}

export function runnersOf(api: number): number[] {
  return childrenOf(api).flatMap(childrenOf);
}

export function cpuSeconds(pids: readonly number[]): number {
  return pids.reduce((total, pid) => total + (statOf(pid)?.cpuSeconds ?? 0), 0);
}

/** Waits until a runner has used more CPU time than starting and compiling take, so that it is inside a hung kernel. */
export function spinningRunner(api: number): Promise<number> {
  const atFirstSight = new Map<number, number>();
  return eventually(() => {
    for (const pid of runnersOf(api)) {
      const seconds = cpuSeconds([pid]);
      if (!atFirstSight.has(pid)) atFirstSight.set(pid, seconds);
      if (seconds - (atFirstSight.get(pid) as number) > 2) return pid;
    }
    throw new Error('No runner is spinning.');
  });
}

/** Kills what it finds left, so that a failure does not slow every later test. */
export async function expectGone(pids: readonly number[], withinMs = 10_000): Promise<void> {
  const alive = (): number[] => pids.filter((pid) => statOf(pid));
  try {
    await eventually(() => expect(alive()).toEqual([]), withinMs);
  } finally {
    for (const pid of alive()) process.kill(pid, 'SIGKILL');
  }
}
