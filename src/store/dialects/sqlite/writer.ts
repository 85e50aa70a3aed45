import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { QueryResult } from 'kysely';
import { packagePath } from '../../../util/package.js';
import type { SqliteFile } from './sqlite-file.js';

export interface Statement {
  sql: string;
  parameters: readonly unknown[];
}

export type WriterReply = { result: QueryResult<unknown> } | { error: { message: string; code?: string } };

/** A connection on a thread of its own, which starts at the first statement. Give it one at a time. */
export class Writer {
  private thread: Worker | undefined;

  constructor(private readonly file: SqliteFile) {}

  async execute({ sql, parameters }: Statement): Promise<QueryResult<unknown>> {
    this.thread ??= this.start();
    const { thread } = this;
    thread.ref();
    thread.postMessage({ sql, parameters });
    const [reply] = (await once(thread, 'message').finally(() => thread.unref())) as [WriterReply];
    if ('error' in reply) throw this.file.explain(Object.assign(new Error(), reply.error));
    return reply.result;
  }

  async close(): Promise<void> {
    const { thread } = this;
    if (!thread) return;
    thread.ref();
    thread.postMessage('close');
    await once(thread, 'exit');
  }

  private start(): Worker {
    const thread = new Worker(packagePath('dist/store/dialects/sqlite/writer-main.js'), {
      workerData: { path: this.file.path },
    });
    // Whoever waits for a statement hears of the error, and the next one gets a new thread.
    return thread
      .on('error', () => {})
      .once('exit', () => {
        this.thread = undefined;
      });
  }
}
