import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { RunnerDied } from '../../src/device/device.js';
import { Runner } from '../../src/device/runners/runner.js';
import { Retiming } from '../../src/device/trials/retiming.js';
import { TrialFault } from '../../src/spec/faults.js';

const FIREFOX = { stepMs: 0, readBackMs: 100 };

/** Times `count` configs again. `check` is given a program and its index, and `turns` has each request for the device. */
function retime(method: string, count: number, check) {
  const [turns, caseRunner] = [[], {}];
  const loader = {
    rules: {
      timer: FIREFOX,
      timing: { coolDownPercent: 0, timeoutSeconds: 1, statistic: 'median' },
      clock: { nowMs: () => 0 },
    },
    scheduler: { runnerForAll: () => ({ runnerIndex: 0 }) },
    async compile({ index }, timeout) {
      const timer = () => ({ take: async (slots) => Array(slots).fill(1) });
      const program = { caseRunner, timeout, timer, minSpanMs: 0, release() {}, check: () => check(program, index) };
      return program;
    },
    takeTurn(_runner, request, work) {
      turns.push(request);
      return work();
    },
  };
  const configs = Array.from({ length: count }, (_, index) => ({ config: { index }, timeMs: 1 }));
  return { turns, outcome: new Retiming(loader, undefined, { method, configs, seed: 1 }).run() };
}

test('a config is refined alone once a runner has died beside it', async () => {
  const { turns, outcome } = retime('refine', 1, async () => {
    if (turns.at(-1).alternating) throw new RunnerDied("Another config's crash.", false);
  });
  expect(await outcome).toMatchObject({ samples: [{ converged: true }] });
  expect(turns.map(({ alternating }) => !!alternating)).toEqual([true, false]);
});

test('the finalist that crashes is blamed, though the checks of all were in flight', async () => {
  const { outcome } = retime('finals', 3, async (_program, index) => {
    if (index === 1) throw new RunnerDied('It crashed.', false);
  });
  expect(await outcome).toMatchObject({ failedIndex: 1, fault: { status: 'device-lost' } });
});

test('the finalist that hangs is blamed at once, though an earlier one lost its runner to that', async () => {
  const { turns, outcome } = retime('finals', 3, async (program, index) => {
    if (index !== 1) throw new RunnerDied('It was killed.', true);
    program.fault = new TrialFault('timeout', { message: 'It hung.' });
    throw program.fault;
  });
  expect(await outcome).toMatchObject({ failedIndex: 1, fault: { status: 'timeout' } });
  expect(turns).toHaveLength(1);
});

test('a run is not charged for an earlier one, where one between them was refused at once', async () => {
  let reply: (answer: unknown) => void;
  const runner = new Runner((onReply) => {
    reply = onReply;
    return { ended: new Promise(() => {}), send() {}, kill() {} };
  });
  for (const id of [0, 1]) runner.call('check', { id, cold: false }).catch(() => {});
  const isFree = () => Promise.race([runner.deviceCalls.then(() => true), setImmediate(false)]);
  reply({ call: 1, fault: { status: 'runtime-error', detail: { message: 'Refused.' } } });
  expect(await isFree()).toBe(false);
  reply({ call: 0, result: {} });
  expect(await isFree()).toBe(true);
});
