import { type Contents, dataBytes, type Source, writeContents } from '../../data/contents.js';
import {
  type CheckContext,
  callHost,
  type HostFunctions,
  type HostSource,
  type SampledCheck,
} from '../../data/host-functions.js';
import { LIMITS } from '../../spec/limits.js';
import type { BlobReader, RuntimeHost } from '../host.js';

/** Turns sources into bytes. What the host supplies is loaded ahead, since an error scope cannot span a wait. */
export class Sources {
  private readonly blobs = new Map<string, BlobReader>();
  private functions: HostFunctions = { fills: {}, checks: {} };

  constructor(private readonly host: RuntimeHost) {}

  async load(sources: (Source | undefined)[]): Promise<void> {
    for (const source of sources) {
      if (source?.kind === 'host') this.functions = await this.host.loadFunctions();
      if (source?.kind === 'blob' && !this.blobs.has(source.id))
        this.blobs.set(source.id, await this.host.openBlob(source.id));
    }
  }

  /** Writes contents whose source was loaded into zeroed memory. */
  write({ source, ...shape }: Contents, target: ArrayBuffer): void {
    if (source.kind === 'host') callHost(source, this.functions.fills, (called) => called.fill(source.values, target));
    else if (source.kind !== 'blob') writeContents({ ...shape, source }, target);
    else (this.blobs.get(source.id) as BlobReader)(new Uint8Array(target, 0, dataBytes(shape)));
  }

  prepareCheck(source: HostSource, context: CheckContext): SampledCheck {
    return callHost(source, this.functions.checks, (called) => {
      const check = called.prepare(source.values, context);
      const { length } = check.wordIndices;
      if (length === 0 || length > LIMITS.sampledWords) throw new Error(`it asks for ${length} words of the output.`);
      return check;
    });
  }
}
