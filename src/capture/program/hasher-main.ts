// A worker that answers each file's path with the id of its contents, or with none where it cannot be read.
import { createReadStream } from 'node:fs';
import { parentPort } from 'node:worker_threads';
import { sha256Of } from '../../util/digest.js';

const CHUNK_BYTES = 2 ** 20;

parentPort?.on('message', async (path: string) => {
  const id = await sha256Of(createReadStream(path, { highWaterMark: CHUNK_BYTES })).catch(() => undefined);
  parentPort?.postMessage({ path, id });
});
