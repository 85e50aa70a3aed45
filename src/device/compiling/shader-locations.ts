import { crc32 } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { CACHED_PROGRAMS } from '../../runtime/protocol.js';

/** Which runners have compiled which shaders. It is only a hint, so a checksum will do for the code. */
export class ShaderLocations {
  private readonly byCode: LRUCache<number, Set<number>>;

  constructor(runnerCount: number) {
    this.byCode = new LRUCache({ max: CACHED_PROGRAMS * runnerCount });
  }

  /** Their indexes, the earliest to compile it first. */
  of(code: string): number[] {
    return [...(this.byCode.get(crc32(code)) ?? [])];
  }

  add(code: string, runnerIndex: number): void {
    this.byCode.set(crc32(code), new Set([...this.of(code), runnerIndex]));
  }
}
