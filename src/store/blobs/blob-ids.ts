import { createHash, randomBytes } from 'node:crypto';
import type { BlobStore, Bytes } from './blobs.js';

export async function sha256Of(source: Bytes): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of source) hash.update(chunk);
  return hash.digest('hex');
}

/** An output goes with its job, so the random part keeps it apart from another job's equal one. */
export function outputId(sha256: string): string {
  return `${randomBytes(16).toString('hex')}-${sha256}`;
}

/** The id of an output that release 0.1.0 kept has no hash to check. */
export async function isOutputDamaged(blobs: Pick<BlobStore, 'read'>, id: string): Promise<boolean> {
  const [, sha256] = id.split('-');
  return sha256 !== undefined && sha256 !== (await sha256Of(blobs.read(id)));
}
