// The entry point of the thread that prepares one matrix.
import { parentPort, workerData } from 'node:worker_threads';
import { BadMatrix } from './matrix.js';
import { loadMatrix, type Prepared, prepare, type Request } from './prepare.js';

export type Reply = { prepared: Prepared } | { fault: string };

const request: Request = workerData;
try {
  const prepared = prepare(loadMatrix(request), request.kind);
  const memory = Object.values(prepared.arrays).map(({ buffer }) => buffer as ArrayBuffer);
  parentPort?.postMessage({ prepared } satisfies Reply, memory);
} catch (error) {
  if (!(error instanceof BadMatrix)) throw error;
  parentPort?.postMessage({ fault: error.message } satisfies Reply);
}
