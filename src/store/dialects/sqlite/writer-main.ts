import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { execute, openConnection } from './connection.js';
import type { Statement, WriterReply } from './writer.js';

const port = parentPort as MessagePort;
let connection: ReturnType<typeof openConnection> | undefined;

port.on('message', (statement: Statement | 'close') => {
  if (statement === 'close') {
    connection?.close();
    return port.close();
  }
  let reply: WriterReply;
  try {
    // The other thread explains errors, since it keeps the file's faults.
    connection ??= openConnection({ path: workerData.path, explain: (error) => error }, true);
    reply = { result: execute(connection, statement) };
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    reply = { error: { message, code } };
  }
  port.postMessage(reply);
});
