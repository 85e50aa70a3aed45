import { fork } from 'node:child_process';
import { once } from 'node:events';
import { findAdapters } from '../../dist/hosts/node/adapters.js';
import { NO_COMPILE_CACHE } from './service.mjs';

/** Runs the plain loop and the busy sweep in a process of their own, and gives ways to judge a result by them. */
export async function measureDirectly(spec, { skipPlain = false } = {}) {
  const { env } = await findAdapters(() => {});
  const child = fork(new URL('./direct-main.mjs', import.meta.url), {
    env: { ...process.env, ...NO_COMPILE_CACHE, ...env },
  });
  child.send({ spec, skipPlain });
  const [[result], [code]] = await Promise.all([
    Promise.race([once(child, 'message'), once(child, 'exit')]),
    once(child, 'exit'),
  ]);
  if (code !== 0) throw new Error('The direct measurement failed.');
  const keyOf = ({ engine, config }) => JSON.stringify([engine, config]);
  const busyTimes = new Map(result.times.map((time) => [keyOf(time), time.busyMs]));
  const bestMs = Math.min(...busyTimes.values());
  const busyMs = (trial) => busyTimes.get(keyOf(trial));
  return { ...result, bestMs, busyMs, lossOf: (trial) => busyMs(trial) / bestMs - 1 };
}
