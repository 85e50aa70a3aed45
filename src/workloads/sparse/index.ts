import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { type Static, Type } from '@sinclair/typebox';
import { Semaphore } from 'async-mutex';
import { invalid } from '../../spec/invalid.js';
import { BlobId } from '../../spec/job/buffer-spec.js';
import { Choice, Closed } from '../../spec/schema.js';
import { packagePath } from '../../util/package.js';
import type { Expansion, Workload, WorkloadBlobs } from '../workload.js';
import { SPARSE_LIMITS } from './matrix.js';
import { type Stored, stages } from './parts.js';
import type { ArrayName, Prepared, Request } from './prepare.js';
import type { Reply } from './prepare-main.js';
import { KINDS } from './reference.js';

/** Each holds its whole matrix several times over. */
const MATRICES_AT_ONCE = 2;
/** Blobs are hashed on the API's thread, a piece at a time. */
const PIECE_BYTES = 2 ** 20;

const Fields = Closed({
  kind: Type.Optional(Choice(KINDS, { description: 'Default dilu.' })),
  blockSize: Type.Optional(Type.Integer({ minimum: 1, maximum: SPARSE_LIMITS.blockSize, description: 'Default 1.' })),
  matrix: Closed(
    {
      blob: Type.Optional(BlobId),
      grid: Type.Optional(
        Type.Array(Type.Integer({ minimum: 1, maximum: SPARSE_LIMITS.rows }), { minItems: 3, maxItems: 3 }),
      ),
    },
    {
      minProperties: 1,
      maxProperties: 1,
      description: 'The blob of a Matrix Market file, or the cells [nx, ny, nz] of a seven-point grid.',
    },
  ),
});
type Fields = Static<typeof Fields>;

const turns = new Semaphore(MATRICES_AT_ONCE);

async function findSource({ grid, blob = '' }: Fields['matrix'], blobs: WorkloadBlobs): Promise<Request['source']> {
  if (grid) return { grid };
  const file = (await blobs.find([blob])).get(blob);
  if (!file) throw invalid('/workload/matrix/blob', 'There is no such blob. Upload the file with POST /v1/blobs.');
  return file;
}

async function prepareInThread(request: Request): Promise<Prepared> {
  const thread = new Worker(packagePath('dist/workloads/sparse/prepare-main.js'), { workerData: request });
  const [reply] = (await once(thread, 'message')) as [Reply];
  if ('fault' in reply) throw invalid(`/workload/matrix/${'grid' in request.source ? 'grid' : 'blob'}`, reply.fault);
  return reply.prepared;
}

function* pieces({ buffer, byteOffset, byteLength }: ArrayBufferView): Generator<Uint8Array> {
  const bytes = new Uint8Array(buffer, byteOffset, byteLength);
  for (let start = 0; start < byteLength; start += PIECE_BYTES) yield bytes.subarray(start, start + PIECE_BYTES);
}

async function store({ arrays }: Prepared, blobs: WorkloadBlobs): Promise<Stored> {
  const stored = {} as Stored;
  for (const [name, array] of Object.entries(arrays)) {
    const { id } = await blobs.put(pieces(array));
    stored[name as ArrayName] = { type: array instanceof Uint32Array ? 'u32' : 'f32', length: array.length, blob: id };
  }
  return stored;
}

async function expand({ kind = 'dilu', blockSize = 1, matrix }: Fields, blobs: WorkloadBlobs): Promise<Expansion> {
  const source = await findSource(matrix, blobs);
  return turns.runExclusive(async (): Promise<Expansion> => {
    const prepared = await prepareInThread({ kind, blockSize, source });
    return {
      problem: { KIND: kind, BLOCK_SIZE: blockSize, ROWS: prepared.rows, BLOCKS: prepared.blocks },
      parts: stages(kind, prepared, await store(prepared, blobs)),
      timing: { strategy: 'fixed-average', iterations: 2, warmupIterations: 0, statistic: 'min' },
      search: { strategy: 'exhaustive' },
    };
  });
}

export const sparsePreconditioner: Workload<typeof Fields> = {
  description: 'The four stages of a DILU or ILU0 preconditioner on a block-sparse matrix, each tuned on its own.',
  fields: Fields,
  expand,
};
