import { Mutex } from 'async-mutex';
import { TrialFault } from '../spec/faults.js';
import { InvalidJob } from '../spec/invalid.js';
import { isLackOfRoom, messageOf } from '../util/errors.js';
import type { RuntimeHost } from './host.js';
import { ON_THE_DEVICE, type Reply, type Request, type RunnerApi } from './protocol.js';
import { Runtime } from './runtime.js';

/**
 * The runtime's entry point: gives a function that answers the requests of protocol.ts, of which `open` comes first.
 * It rejects only after a failure that leaves the device untrustworthy.
 */
export function createDispatcher(host: RuntimeHost): (request: Request<keyof RunnerApi>) => Promise<Reply> {
  const device = new Mutex();
  let runtime: Runtime;

  async function answer({ call, method, argument }: Request<keyof RunnerApi>, letNextIn?: () => void): Promise<Reply> {
    try {
      if (method !== 'open') return { call, result: await runtime[method](argument as never, letNextIn) };
      runtime = await Runtime.open(host, argument as never);
      return { call, result: runtime.info };
    } catch (error) {
      if (error instanceof TrialFault) return { call, fault: { status: error.status, detail: error.detail } };
      if (error instanceof InvalidJob) return { call, invalid: error.errors };
      if (isLackOfRoom(error)) return { call, fullDisk: messageOf(error) };
      throw error;
    }
  }

  return async (request) => {
    if (!ON_THE_DEVICE.has(request.method)) return answer(request);
    const release = await device.acquire();
    return answer(request, release).finally(release);
  };
}
