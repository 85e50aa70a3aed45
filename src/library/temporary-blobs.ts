import { rmSync } from 'node:fs';
import { mkdtemp, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Bytes } from '../store/blobs/blobs.js';
import { FolderBlobs } from '../store/blobs/folder-blobs.js';

/** Blobs in a folder of their own, which goes with `dispose` or with the process. */
export class TemporaryBlobs extends FolderBlobs {
  private readonly removeNow = (): void => rmSync(this.folder, { recursive: true, force: true });

  static async create(): Promise<TemporaryBlobs> {
    const blobs = new TemporaryBlobs(await mkdtemp(join(tmpdir(), 'wgtune-')));
    process.once('exit', blobs.removeNow);
    return blobs;
  }

  async put(source: Bytes): Promise<{ id: string }> {
    const { id, spool } = await this.spool(source);
    await rename(this.pathOf(spool), this.pathOf(id));
    return { id };
  }

  async dispose(): Promise<void> {
    await rm(this.folder, { recursive: true, force: true, maxRetries: 3 });
    process.off('exit', this.removeNow);
  }
}
