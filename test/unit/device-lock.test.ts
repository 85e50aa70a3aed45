import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DeviceLock } from '../../src/worker/device-lock.js';

const RUNNERS = [{}, {}, {}];

/** Asks for all turns at once. Gives their order, and who was inside at each entry. */
async function play(turns: { runner?: number; urgency?: 'when-free' | 'filler'; ticks?: number; fails?: boolean }[]) {
  const lock = new DeviceLock();
  const [order, crowds, inside] = [[] as number[], [] as number[][], new Set<number>()];
  const held = turns.map(({ runner, urgency, ticks = 1, fails }, index) =>
    lock.hold(
      async () => {
        order.push(index);
        crowds.push([...inside.add(index)]);
        for (let tick = 0; tick < ticks; tick++) await setImmediate();
        inside.delete(index);
        if (fails) throw new Error('failed');
      },
      { urgency, sharedWith: RUNNERS[runner] },
    ),
  );
  await Promise.allSettled(held);
  return { order, crowds };
}

test('every turn comes, and only two of one runner ever overlap', async () => {
  const turn = fc.record(
    {
      runner: fc.nat(2),
      urgency: fc.constantFrom('when-free', 'filler'),
      ticks: fc.nat(3),
      fails: fc.boolean(),
    },
    { requiredKeys: [] },
  );
  const holds = async (turns): Promise<void> => {
    const { order, crowds } = await play(turns);
    expect(order).toHaveLength(turns.length);
    for (const [first, second, third] of crowds.filter((crowd) => crowd.length > 1)) {
      expect([turns[first].runner ?? 'alone', third]).toEqual([turns[second].runner, undefined]);
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(turn, { maxLength: 30 }), holds), { seed: 1 });
});

test('a runner keeps the device, but not for ever', async () => {
  const { order, crowds } = await play([{ runner: 0 }, { runner: 1 }, ...Array(20).fill({ runner: 0 })]);
  expect([order.indexOf(1), crowds[1]]).toEqual([9, [0, 2]]);
});

test('uploads wait for trials, and the filler for both', async () => {
  expect((await play([{}, { urgency: 'filler' }, { urgency: 'when-free' }, {}])).order).toEqual([0, 3, 2, 1]);
});
