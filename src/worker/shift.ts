import { crc32 } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { CACHED_PROGRAMS } from '../runtime/protocol.js';
import type { Rig } from './rig.js';
import type { Runner } from './runner.js';

/** One job's use of a rig, over all its cases: keeps the device busy, and knows which runner has compiled what. */
export class Shift {
  /** Resolves once the device is at working speed. */
  readonly warm: Promise<void>;
  readonly runners = new Set<Runner>();
  private readonly slotsByCode: LRUCache<number, Set<number>>;
  private readonly closing = new AbortController();
  private readonly fillerStopped: Promise<void>;

  constructor(
    readonly rig: Rig,
    signal: AbortSignal,
  ) {
    this.slotsByCode = new LRUCache({ max: CACHED_PROGRAMS * rig.runnerCount });
    signal.addEventListener('abort', () => this.closing.abort(signal.reason));
    ({ warm: this.warm, stopped: this.fillerStopped } = rig.keepBusy(this.closing.signal));
  }

  /** The earliest first. Only a hint, so a checksum will do. */
  slotsThatCompiled(code: string): number[] {
    return [...(this.slotsByCode.get(crc32(code)) ?? [])];
  }

  noteCompile(code: string, slot: number): void {
    this.slotsByCode.set(crc32(code), new Set([...this.slotsThatCompiled(code), slot]));
  }

  /** Has the runners free a case's buffers, or all that belongs to the job. */
  async free(method: 'unload' | 'clear'): Promise<void> {
    await Promise.all([...this.runners].map((runner) => runner.call(method).catch(() => this.runners.delete(runner))));
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.fillerStopped;
    await this.free('clear');
  }
}
