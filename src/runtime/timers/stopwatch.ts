import { createReadback, type OpenDevice, read, submit } from '../device.js';
import type { RuntimeHost } from '../host.js';
import { type Command, encodePass } from '../pipelines/launch.js';
import { MAX_SLOTS } from '../protocol.js';

/** Either untimed commands, or a timed span. */
export type Step = ((encoder: GPUCommandEncoder) => void) | { launches: readonly Command[]; repeats: number };

/** Runs the steps in order, and gives each span's milliseconds. Only one that uses timestamps calls `onQueued`. */
export type Stopwatch = (steps: readonly Step[], onQueued?: () => void) => Promise<number[]>;

const TIMESTAMP_BYTES = 8;
/** Two for each slot, for the sentinel on either side, and for a span of overhead alone. */
const MAX_TIMESTAMPS = 2 * (MAX_SLOTS + 3);

export function createStopwatch({ device, info }: OpenDevice, host: RuntimeHost): Stopwatch {
  return info.timer === 'timestamp' ? timestampStopwatch(device) : wallClockStopwatch(device, host);
}

/** Queues everything in one submit before it returns, and waits once. Its calls may overlap. */
function timestampStopwatch(device: GPUDevice): Stopwatch {
  const querySet = device.createQuerySet({ type: 'timestamp', count: MAX_TIMESTAMPS });
  const size = MAX_TIMESTAMPS * TIMESTAMP_BYTES;
  const resolved = device.createBuffer({ size, usage: GPUBufferUsage.QUERY_RESOLVE | GPUBufferUsage.COPY_SRC });
  const freeReadbacks = [createReadback(device, size)];
  return async (steps, onQueued) => {
    const readback = freeReadbacks.pop() ?? createReadback(device, size);
    let count = 0;
    await submit(device, (encoder) => {
      for (const step of steps) {
        if (typeof step === 'function') step(encoder);
        else {
          const writes = { querySet, beginningOfPassWriteIndex: count++, endOfPassWriteIndex: count++ };
          encodePass(encoder, step.launches, step.repeats, writes);
        }
      }
      encoder.resolveQuerySet(querySet, 0, count, resolved, 0);
      encoder.copyBufferToBuffer(resolved, 0, readback, 0, count * TIMESTAMP_BYTES);
    });
    onQueued?.();
    const nanoseconds = new BigUint64Array(await read(readback, count * TIMESTAMP_BYTES));
    freeReadbacks.push(readback);
    return Array.from({ length: count / 2 }, (_, span) => {
      const [start = 0n, end = 0n] = nanoseconds.subarray(2 * span);
      // A timestamp that was never written reads as zero.
      return start === 0n ? 0 : Number(end - start) / 1e6;
    });
  };
}

/** Waits for each step by itself, so a span includes the cost of one submit. */
function wallClockStopwatch(device: GPUDevice, host: RuntimeHost): Stopwatch {
  const runAlone = async (step: Step): Promise<number> => {
    const startMs = await submit(device, (encoder) =>
      typeof step === 'function' ? step(encoder) : encodePass(encoder, step.launches, step.repeats),
    );
    await device.queue.onSubmittedWorkDone();
    return performance.now() - startMs;
  };
  return async (steps) => {
    const spansMs: number[] = [];
    for (const step of steps) {
      const ms = await host.poll('wall-clock', () => runAlone(step));
      if (typeof step !== 'function') spansMs.push(ms);
    }
    return spansMs;
  };
}
