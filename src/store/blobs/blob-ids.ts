import { randomBytes } from 'node:crypto';
import { sha256Of } from '../../util/digest.js';
import type { BlobStore } from './blobs.js';

/** An output goes with its job, so the random part keeps it apart from another job's equal one. */
export function outputId(sha256: string): string {
  return `${randomBytes(16).toString('hex')}-${sha256}`;
}

/** The id of an output that release 0.1.0 kept has no hash to check. */
export async function isOutputDamaged(blobs: Pick<BlobStore, 'read'>, id: string): Promise<boolean> {
  const [, sha256] = id.split('-');
  return sha256 !== undefined && sha256 !== (await sha256Of(blobs.read(id)));
}
