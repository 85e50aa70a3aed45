// A worker that answers each file's path with the id of its contents, or with none where it cannot be read.
import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { parentPort } from 'node:worker_threads';

const CHUNK_BYTES = 2 ** 20;

parentPort?.on('message', async (path: string) => {
  const hash = createHash('sha256');
  const id = await pipeline(createReadStream(path, { highWaterMark: CHUNK_BYTES }), hash).then(
    () => hash.digest('hex'),
    () => undefined,
  );
  parentPort?.postMessage({ path, id });
});
