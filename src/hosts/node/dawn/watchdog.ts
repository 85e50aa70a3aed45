import { readSync } from 'node:fs';

// Runs in a thread of its own. The worker holds our standard input open and never writes to it, so this read returns
// only once the worker is gone. The main thread may be stuck in a driver by then, and an orderly exit would wait for it.
try {
  readSync(0, Buffer.alloc(1));
} finally {
  process.kill(process.pid, 'SIGKILL');
}
