import { createReadStream } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { THREAD_HEAP_MB, tooLargeToCheck, tooSlowToCheck } from '../../plan/job/validate.js';
import { InvalidJob } from '../../spec/invalid.js';
import { LIMITS } from '../../spec/limits.js';
import type { Store } from '../../store/store.js';
import { packagePath } from '../../util/package.js';
import type { BlobCall, FromThread, Task, ToThread } from './protocol.js';

/** V8 would grow it to four times this under a stream of small jobs, and no job is checked sooner for that. */
const YOUNG_HEAP_MB = 12;

export type Blobs = Pick<Store, 'blobs' | 'blobFolder'>;

/** A thread that does one task at a time. Stopping a task ends the thread, since nothing else can interrupt it. */
export class PlanningThread {
  isUsable = true;
  private readonly worker: Worker;
  private onMessage: (message: FromThread) => void = () => {};
  private onEnd: (error: unknown) => void = () => {};

  constructor(private readonly store: Blobs) {
    this.worker = new Worker(packagePath('dist/http/planning/thread-main.js'), {
      workerData: { folder: store.blobFolder },
      resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB, maxYoungGenerationSizeMb: YOUNG_HEAP_MB },
    });
    this.worker.on('message', (message) => this.onMessage(message));
    this.worker.on('error', (error: NodeJS.ErrnoException) =>
      this.end(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? tooLargeToCheck() : error),
    );
    this.worker.unref();
  }

  run(task: Task, signal: AbortSignal): Promise<unknown> {
    let deadline: NodeJS.Timeout | undefined;
    const abort = (): void => this.end(signal.reason);
    const outcome = new Promise((resolve, reject) => {
      this.onEnd = reject;
      this.onMessage = (message) => {
        if ('output' in message) resolve(message.output);
        else if ('invalid' in message) reject(new InvalidJob(message.invalid));
        else if ('failure' in message) reject(Object.assign(new Error(), message.failure));
        else if ('isPlanning' in message)
          deadline = setTimeout(() => this.end(tooSlowToCheck()), LIMITS.validationSeconds * 1000);
        else
          this.callBlobs(message.blobs).then(
            (result) => this.send({ call: message.call, result }),
            (error) => this.end(error),
          );
      };
    });
    signal.addEventListener('abort', abort);
    this.worker.ref();
    this.send({ task });
    return outcome.finally(() => {
      clearTimeout(deadline);
      signal.removeEventListener('abort', abort);
      this.worker.unref();
    });
  }

  end(reason?: unknown): void {
    this.isUsable = false;
    this.onEnd(reason);
    void this.worker.terminate();
  }

  private send(message: ToThread): void {
    this.worker.postMessage(message);
  }

  private callBlobs(call: BlobCall): Promise<unknown> {
    const { blobs } = this.store;
    return call.method === 'put' ? blobs.put(createReadStream(call.path)) : blobs[call.method](call.ids);
  }
}
