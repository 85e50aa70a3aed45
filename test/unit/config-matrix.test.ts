import { expect, test } from 'vitest';
import { configMatrix } from '../../src/util/config-matrix.js';

/** The times of K = 0, 1 and so on. Null has failed, and undefined has not been tried. */
function device(...timesMs) {
  const trials = timesMs.flatMap((timeMs, K) =>
    timeMs === undefined ? [] : { engine: 'e', config: { K }, status: timeMs ? 'ok' : 'unsupported', timeMs },
  );
  return { trials, winner: trials.filter(({ timeMs }) => timeMs).sort((a, b) => a.timeMs - b.timeMs)[0] };
}

test("the best single config may be no device's winner", () => {
  const { rows, common } = configMatrix([device(1, 4, 1.25, 9), device(40, 10, 12.5, 90)]);
  expect(rows.map(({ config }) => config.K)).toEqual([0, 1, 2]);
  expect(common).toMatchObject({ config: { K: 2 }, meanShare: 0.8, cells: [{ cost: 0.25 }, { cost: 0.25 }] });
});

test('a config that failed or was not tried on a device is not chosen', () => {
  const { rows, common } = configMatrix([device(1, undefined, 5), device(null, 1, 5)]);
  expect(common?.config).toEqual({ K: 2 });
  expect(rows.map(({ cells }) => cells.map((cell) => cell?.status))).toEqual([
    ['ok', 'unsupported'],
    [undefined, 'ok'],
    ['ok', 'ok'],
  ]);
  expect(configMatrix([device(1, null), device(null, 1)]).common).toBeUndefined();
});

test('a device without a winner has no say, nor has a software adapter beside a GPU', () => {
  expect(configMatrix([device(2, 1), { ...device(1, 9), isSoftware: true }]).common?.config).toEqual({ K: 1 });
  expect(configMatrix([device(2, 1), device(null, null)]).common?.config).toEqual({ K: 1 });
});

test('a config that was timed below the winners, but did not beat them, does not displace them', () => {
  const noisy = (...timesMs) => ({ ...device(...timesMs), winner: { engine: 'e', config: { K: 1 }, timeMs: 2 } });
  expect(configMatrix([noisy(1.5, 2), noisy(1.9, 2)]).common).toMatchObject({ config: { K: 1 }, meanShare: 1 });
});

test('a config with a hazard is not chosen, unless the winner has one too', () => {
  const audited = (K, ...codes) => ({
    engine: 'e',
    config: { K },
    audit: { warnings: codes.map((code) => ({ code })) },
  });
  const [first, second] = [device(1, 4, 1.25, 1.5), device(40, 10, 12.5, 15)];
  const commonWith = (changes) => configMatrix([{ ...first, ...changes }, second]).common;
  expect(commonWith({ singles: [audited(2, 'needs-zeroed')] })).toMatchObject({ config: { K: 2 }, audited: true });
  const singles = [audited(2, 'unstable')];
  expect([commonWith({ singles }).config.K, commonWith({ singles }).audited]).toEqual([3, undefined]);
  expect(commonWith({ singles, winner: { ...audited(0, 'unstable'), timeMs: 1 } }).config.K).toBe(2);
});
