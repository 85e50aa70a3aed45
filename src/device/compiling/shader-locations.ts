import { crc32 } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { codeOf, type Program, shadersIn } from '../../plan/program.js';
import { CACHED_PROGRAMS } from '../../runtime/protocol.js';

function checksumOf(program: Program): number {
  return shadersIn(program).reduce<number>((sum, shader) => crc32(codeOf(program, shader), sum), 0);
}

/** Which runners have compiled which shaders. It is only a hint, so a checksum will do for the code. */
export class ShaderLocations {
  private readonly byCode: LRUCache<number, Set<number>>;

  constructor(runnerCount: number) {
    this.byCode = new LRUCache({ max: CACHED_PROGRAMS * runnerCount });
  }

  /** Their indexes, the earliest to compile it first. */
  of(program: Program): number[] {
    return [...(this.byCode.get(checksumOf(program)) ?? [])];
  }

  add(program: Program, runnerIndex: number): void {
    this.byCode.set(checksumOf(program), new Set([...this.of(program), runnerIndex]));
  }
}
