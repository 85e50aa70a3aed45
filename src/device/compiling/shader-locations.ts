import { LRUCache } from 'lru-cache';
import { codeOf, type Program, shadersIn } from '../../plan/program.js';
import { CACHED_PROGRAMS } from '../../runtime/protocol.js';
import { onceEach } from '../../util/collections.js';
import { textHash } from '../../util/text-hash.js';

const checksumOf = onceEach((program: Program) =>
  shadersIn(program).reduce<number>((sum, shader) => textHash(codeOf(program, shader), sum), 1),
);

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
