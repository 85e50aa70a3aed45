import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DeviceLock } from '../../src/device/device-lock.js';

const RUNNERS = [{}, {}, {}];

/** Asks for all turns at once. Gives their order, and who was inside at each entry. */
async function play(
  turns: { runner?: number; kind?: 'upload' | 'filler'; ticks?: number; fails?: boolean }[],
  sharers?: () => number,
) {
  const lock = new DeviceLock();
  const [order, crowds, inside] = [[] as number[], [] as number[][], new Set<number>()];
  const held = turns.map(({ runner, kind, ticks = 1, fails }, index) =>
    lock.hold(
      async () => {
        order.push(index);
        crowds.push([...inside.add(index)]);
        for (let tick = 0; tick < ticks; tick++) await setImmediate();
        inside.delete(index);
        if (fails) throw new Error('failed');
      },
      { kind, sharedWith: kind ? undefined : RUNNERS[runner], sharers },
    ),
  );
  await Promise.allSettled(held);
  return { order, crowds };
}

test('every turn comes, and kernels overlap only with one more turn of their runner', async () => {
  const turn = fc.record(
    {
      runner: fc.nat(2),
      kind: fc.constantFrom('upload', 'filler'),
      ticks: fc.nat(3),
      fails: fc.boolean(),
    },
    { requiredKeys: [] },
  );
  const holds = async (turns): Promise<void> => {
    const { order, crowds } = await play(turns);
    expect(order).toHaveLength(turns.length);
    for (const crowd of crowds.map((indices) => indices.map((index) => turns[index]))) {
      if (crowd.length === 1 || crowd.every(({ kind }) => kind)) continue;
      const runner = crowd[0].runner ?? 'alone';
      expect(crowd.map((each) => each.kind ?? each.runner)).toEqual([runner, runner]);
    }
  };
  await fc.assert(fc.asyncProperty(fc.array(turn, { maxLength: 30 }), holds), { seed: 1 });
});

test('a runner keeps the device, but not for ever', async () => {
  const { order, crowds } = await play([{ runner: 0 }, { runner: 1 }, ...Array(20).fill({ runner: 0 })]);
  expect([order.indexOf(1), crowds[1]]).toEqual([9, [0, 2]]);
});

test('as many turns of a runner overlap as they ask for', async () => {
  const { crowds } = await play(Array(9).fill({ runner: 0 }), () => 4);
  expect(Math.max(...crowds.map(({ length }) => length))).toBe(4);
});

test('the filler waits for kernels', async () => {
  expect((await play([{}, { kind: 'filler' }, {}])).order).toEqual([0, 2, 1]);
});

test('uploads run together and with the filler, once the first has its turn', async () => {
  const { order, crowds } = await play([{}, { kind: 'filler' }, { kind: 'upload' }, {}, { kind: 'upload' }]);
  expect([order, crowds[3]]).toEqual([
    [0, 2, 1, 4, 3],
    [2, 1, 4],
  ]);
});
