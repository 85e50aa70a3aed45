import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DataFolder } from '../../src/capture/data-folder.js';
import { mergeObservations } from '../../src/capture/merge.js';
import { mix } from '../../src/capture/recorder/bindings.js';
import { Profile } from '../../src/capture/recorder/profile.js';
import { Timeline } from '../../src/capture/recorder/timeline.js';

const ABC = new TextEncoder().encode('abc');
const ABC_ID = 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad';

function temporaryFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-data-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test('a data folder keeps a content once, until its last put is undone', () => {
  const folder = join(temporaryFolder(), 'new');
  const data = new DataFolder(folder);
  expect([data.put(ABC), data.put(ABC)]).toEqual([ABC_ID, ABC_ID]);
  data.release(ABC_ID);
  expect(readdirSync(folder)).toEqual([`${ABC_ID}.bin`]);
  data.release(ABC_ID);
  expect(readdirSync(folder)).toEqual([]);
  expect(() => data.pathOf('../other')).toThrow('is not the id');
});

test.each([0, 1])('a file that two have put outlasts the release by number %i', (releaser) => {
  const folder = temporaryFolder();
  const users = [new DataFolder(folder), new DataFolder(folder)];
  for (const user of users) user.put(ABC);
  users[releaser].release(ABC_ID);
  expect(readFileSync(users[0].pathOf(ABC_ID), 'utf8')).toBe('abc');
});

test('a file that was cut short is written again', () => {
  const data = new DataFolder(temporaryFolder());
  writeFileSync(data.pathOf(ABC_ID), 'a');
  expect(readFileSync(data.pathOf(data.put(ABC)), 'utf8')).toBe('abc');
});

test('merging adds up like kernels and sizes, and keeps a snapshot', () => {
  const kernel = { label: '', source: 's', entryPoint: 'main', constants: { a: 1, b: 2 } };
  const size = { workgroups: [1, 1, 1], key: 1, timedCalls: 0 };
  const snapshot = { workgroups: [1, 1, 1], bindings: [], resources: [] };
  const timed = { ...size, calls: 2, timedCalls: 2, medianMs: 3, gpuMs: 6, snapshot };
  const untimed = [
    { ...size, calls: 4, reason: 'None.' },
    { ...size, key: 2, calls: 2 },
  ];
  const other = { ...kernel, constants: {}, calls: 1, sizes: [] };
  const merged = mergeObservations([
    { kernels: [{ ...kernel, calls: 6, sizes: untimed }, other], gaps: ['A gap.'] },
    {
      kernels: [{ ...kernel, label: 'l', constants: { b: 2, a: 1 }, calls: 2, gpuMs: 6, sizes: [timed] }],
      gaps: ['A gap.'],
    },
  ]);
  const sizes = [{ ...timed, calls: 6, gpuMs: 18 }, untimed[1]];
  expect(merged).toEqual({ kernels: [{ ...kernel, label: 'l', calls: 8, gpuMs: 24, sizes }, other], gaps: ['A gap.'] });
});

function sampled(calls, msOf) {
  const timeline = new Timeline();
  for (let call = 0; call < calls; call++) if (timeline.isDue()) timeline.add(msOf(call), timeline.take(), call === 0);
  return timeline;
}

test('a timeline times a thinning share, and follows neither the first calls nor a cycle', () => {
  expect(sampled(2, (call) => (call ? 1 : 50)).meanMs).toBe(1);
  const warming = sampled(100_000, (call) => (call < 200 ? 5 : 1));
  expect(warming.timedCalls).toBeLessThan(300);
  expect(warming.medianMs).toBe(1);
  expect(warming.meanMs).toBeCloseTo(1, 1);
  expect(sampled(1_000_000, (call) => (call % 2 ? 1 : 1.5)).meanMs).toBeCloseTo(1.25, 1);
  let timed = 0;
  expect(sampled(1000, () => (++timed === 20 ? 1000 : 1)).meanMs).toBeCloseTo(1);
  timed = 0;
  expect(sampled(5000, () => ([30, 33, 35].includes(++timed) ? 100 : 1)).meanMs).toBeCloseTo(1);
});

test('sizes that are alike have different keys', () => {
  const keys = new Set();
  for (let x = 1; x <= 300; x++) for (let y = 1; y <= 300; y++) keys.add([x, y, 1, 4 * x * y].reduce(mix, 1));
  expect(keys.size).toBe(90_000);
});

test('past its limit of kernels, a profile forgets the coldest and says so', () => {
  const profile = new Profile(3, () => {});
  for (let N = 0; N < 5000; N++) {
    profile.kernelOf({ label: '', source: '@compute fn f() {}', constants: { N } }).calls = N === 7 ? 100 : 1;
  }
  const { kernels, gaps } = profile.observed();
  expect(kernels.length).toBeLessThanOrEqual(2000);
  expect(kernels[0]).toMatchObject({ constants: { N: 7 }, calls: 100 });
  expect(gaps).toEqual([expect.stringContaining('more than 2000 kernels')]);
});
