/** A bijection of 32-bit words in which every input bit reaches every output bit (MurmurHash3's finaliser). */
function mix32(word: number): number {
  return mixSigned(word) >>> 0;
}

function mixSigned(word: number): number {
  let mixed = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return mixed ^ (mixed >>> 16);
}

const GOLDEN_RATIO_32 = 0x9e3779b9;
const TWO_TO_32 = 2 ** 32;

/** Seeded, and the same on every platform. Stored jobs name their data by seed, so the sequence must never change. */
export class Random {
  private counter: number;
  private readonly key: number;

  constructor(seed: number) {
    this.counter = mix32((seed >>> 0) ^ GOLDEN_RATIO_32);
    this.key = mix32(this.counter + Math.floor(seed / TWO_TO_32) + 1);
  }

  /** For a kernel that goes on with the sequence. */
  get state(): { counter: number; key: number } {
    return { counter: this.counter, key: this.key };
  }

  /** Uniform in [0, 1). */
  next(): number {
    this.counter = (this.counter + GOLDEN_RATIO_32) | 0;
    return mix32(this.counter ^ this.key) / TWO_TO_32;
  }

  /** What `next` would give in turn, at a fraction of its cost: nothing here leaves 32-bit integers until the end. */
  fill(target: Float64Array): void {
    const key = this.key | 0;
    let counter = this.counter | 0;
    for (let index = 0; index < target.length; index++) {
      counter = (counter + (GOLDEN_RATIO_32 | 0)) | 0;
      target[index] = (mixSigned(counter ^ key) >>> 0) / TWO_TO_32;
    }
    this.counter = counter;
  }

  /** A whole number in [0, bound). */
  below(bound: number): number {
    return Math.floor(this.next() * bound);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      [result[last], result[other]] = [result[other] as T, result[last] as T];
    }
    return result;
  }
}
