import type { Reply, Request, RunnerApi } from '../runtime/protocol.js';

export type ToWorker =
  | { type: 'request'; request: Request<keyof RunnerApi> }
  /** Without a blob where it could not be fetched. */
  | { type: 'blob'; id: string; blob?: Blob };

export type FromWorker =
  | { type: 'reply'; reply: Reply }
  | { type: 'open'; id: string }
  | { type: 'write'; id: string; blob: Blob }
  | { type: 'died'; cause: string };
