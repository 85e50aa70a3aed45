import { cached } from '../util/collections.js';
import { type DataId, type DataSink, dataIdOf } from './observations.js';

/** Holds snapshots' bytes where there is no file system. */
export class MemoryData implements DataSink {
  private readonly contents = new Map<DataId, { bytes: Uint8Array; uses: number }>();

  async put(given: Uint8Array): Promise<DataId> {
    const bytes = given.slice();
    const id = await dataIdOf(bytes);
    cached(this.contents, id, () => ({ bytes, uses: 0 })).uses++;
    return id;
  }

  release(id: DataId): void {
    const content = this.contents.get(id);
    if (content && --content.uses === 0) this.contents.delete(id);
  }

  read(id: DataId): Uint8Array {
    const content = this.contents.get(id);
    if (!content) throw new Error('Its data was not kept.');
    return content.bytes;
  }
}
