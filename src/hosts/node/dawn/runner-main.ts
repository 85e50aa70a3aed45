import { writeSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import { Mutex } from 'async-mutex';
import { openDevice } from '../../../runtime/device.js';
import { Instruments } from '../../../runtime/instruments.js';
import { ON_THE_DEVICE, type Reply, type Request, type RunnerApi } from '../../../runtime/protocol.js';
import { Session } from '../../../runtime/session.js';
import { TrialFault } from '../../../spec/faults.js';
import { InvalidJob } from '../../../spec/invalid.js';
import { isLackOfRoom, messageOf } from '../../../util/errors.js';
import { demoteThreadsStartedBy } from './compile-threads.js';
import { pacePolling } from './polling.js';

const device = new Mutex();
let session: Session | undefined;

/** After any failure other than a validation error, the device cannot be trusted, and the worker starts a new one. */
function die(cause: string): void {
  writeSync(2, `${cause}\n`);
  process.kill(process.pid, 'SIGKILL');
}

const open: RunnerApi['open'] = async ({ adapter, forceWallClock }) => {
  const opened = await openDevice(adapter, forceWallClock);
  void opened.device.lost.then(({ message }) => die(`The device was lost: ${message}`));
  const start = async (): Promise<void> => {
    session = new Session(opened, await Instruments.compile(opened));
  };
  await (opened.info.software ? start() : demoteThreadsStartedBy(start));
  return opened.info;
};

async function answer({ call, method, argument }: Request): Promise<Reply> {
  try {
    const result = await (method === 'open'
      ? open(argument as never)
      : (session as Session)[method](argument as never));
    return { call, result };
  } catch (error) {
    if (error instanceof TrialFault) return { call, fault: { status: error.status, detail: error.detail } };
    if (error instanceof InvalidJob) return { call, invalid: error.errors };
    if (isLackOfRoom(error)) return { call, fullDisk: messageOf(error) };
    throw error;
  }
}

new Worker(new URL('./watchdog.js', import.meta.url)).unref();
pacePolling();
// A terminal's Ctrl-C reaches the whole process group, but only the worker knows when a runner's work is over.
for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => {});
process.on('message', (request: Request) => {
  const replied = ON_THE_DEVICE.has(request.method) ? device.runExclusive(() => answer(request)) : answer(request);
  replied.then(
    (reply) => process.send?.(reply),
    (error) => die(messageOf(error)),
  );
});
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
