import { at, range } from '../../util/collections.js';
import type { Timeline } from './timeline.js';
import { BUFFER } from './usage.js';

/** Queries can be resolved only at multiples of 256 bytes, so each command buffer takes whole blocks of that size. */
const BLOCK_BYTES = 256;
const BLOCK_QUERIES = BLOCK_BYTES / BigUint64Array.BYTES_PER_ELEMENT;
const BLOCKS_PER_SET = 64;
const MAX_BLOCKS = 16 * BLOCKS_PER_SET;
/** The last blocks are kept for sizes that have no time yet. */
const RESERVED_BLOCKS = MAX_BLOCKS / 2;

export interface Sample {
  timeline: Timeline;
  weight: number;
  isCold: boolean;
}

export interface Block {
  index: number;
  querySet: GPUQuerySet;
  samples: Sample[];
}

/** A device's pool of timestamp queries. Many submits share one read-back. */
export class Timestamps {
  readonly staging: GPUBuffer;
  private readonly resolved: GPUBuffer;
  private readonly free: Block[] = [];
  private made = 0;

  constructor(private readonly device: GPUDevice) {
    const buffer = (usage: number): GPUBuffer =>
      device.createBuffer({ label: 'wgtune timestamps', size: MAX_BLOCKS * BLOCK_BYTES, usage });
    this.resolved = buffer(BUFFER.resolve | BUFFER.copySrc | BUFFER.copyDst);
    this.staging = buffer(BUFFER.mapRead | BUFFER.copyDst);
  }

  /** Finds room for a sample in a command buffer's blocks, unless too many are waiting to be read. */
  add(blocks: Block[], timeline: Timeline, isCold: boolean): GPUComputePassTimestampWrites | undefined {
    let block = blocks.at(-1);
    if (!block || 2 * block.samples.length === BLOCK_QUERIES) {
      block = this.takeBlock(timeline.isNew ? 0 : RESERVED_BLOCKS);
      if (!block) return undefined;
      blocks.push(block);
    }
    const query = firstQueryOf(block) + 2 * block.samples.length;
    block.samples.push({ timeline, weight: timeline.take(), isCold });
    return { querySet: block.querySet, beginningOfPassWriteIndex: query, endOfPassWriteIndex: query + 1 };
  }

  /** This goes in the encoder that writes them: Vulkan waits for ever on a query whose command buffer never ran. */
  resolve(encoder: GPUCommandEncoder, block: Block): void {
    const { querySet, samples, index } = block;
    encoder.resolveQuerySet(querySet, firstQueryOf(block), 2 * samples.length, this.resolved, index * BLOCK_BYTES);
  }

  /** Brings submitted blocks into `staging`, and leaves zeros, which mark a command buffer that did not run. */
  stage(blocks: Block[]): void {
    const encoder = this.device.createCommandEncoder();
    encoder.copyBufferToBuffer(this.resolved, 0, this.staging, 0, this.made * BLOCK_BYTES);
    for (const { index } of blocks) encoder.clearBuffer(this.resolved, index * BLOCK_BYTES, BLOCK_BYTES);
    this.device.queue.submit([encoder.finish()]);
  }

  read(blocks: Block[]): void {
    if (this.staging.mapState === 'mapped') {
      const nanoseconds = new BigUint64Array(this.staging.getMappedRange());
      for (const { index, samples } of blocks) {
        for (const [place, { timeline, weight, isCold }] of samples.entries()) {
          const query = index * BLOCK_QUERIES + 2 * place;
          const [start, end] = [at(nanoseconds, query), at(nanoseconds, query + 1)];
          if (start > 0n && end >= start) timeline.add(Number(end - start) / 1e6, weight, isCold);
        }
      }
      this.staging.unmap();
    }
    this.giveBack(blocks);
  }

  giveBack(blocks: Block[]): void {
    for (const block of blocks) this.free.push({ ...block, samples: [] });
  }

  private takeBlock(reserved: number): Block | undefined {
    if (MAX_BLOCKS - this.made + this.free.length <= reserved) return undefined;
    if (this.free.length === 0) {
      const count = BLOCKS_PER_SET * BLOCK_QUERIES;
      const querySet = this.device.createQuerySet({ label: 'wgtune timestamps', type: 'timestamp', count });
      this.free.push(...range(BLOCKS_PER_SET).map(() => ({ index: this.made++, querySet, samples: [] })));
    }
    return this.free.pop();
  }
}

function firstQueryOf({ index }: Block): number {
  return (index % BLOCKS_PER_SET) * BLOCK_QUERIES;
}
