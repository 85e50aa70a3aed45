import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { publishedRuns } from '../../bench/support/catalogue.mjs';
import { replayedJob } from '../../bench/support/recorded-times.mjs';
import { replayedAdapter } from '../../bench/support/replayed-adapter.mjs';
import { runAll } from '../../bench/support/run-all.mjs';
import { RunnerDevice } from '../../src/device/runner-device.js';
import { JobPlan } from '../../src/plan/job/job-plan.js';
import { resolveSpec } from '../../src/spec/job/job-spec.js';
import { NO_HISTORY } from '../../src/tuner/history.js';
import { tune } from '../../src/tuner/tune.js';
import { packagePath } from '../../src/util/package.js';

const bench = (...args: string[]) =>
  spawnSync(process.execPath, [packagePath('bench/all.mjs'), ...args], { encoding: 'utf8' });

test('every benchmark is either run, or left out with a reason', () => {
  const { stdout, status } = bench('--list');
  const listed = [...stdout.matchAll(/^(?:would run +(\S+)|left out +(\S+).* \(needs .+: .+)/gm)];
  const scripts = readdirSync(packagePath('bench')).filter((file) => file.endsWith('.mjs') && file !== 'all.mjs');
  expect(new Set(listed.map(([, run, leftOut]) => `${run ?? leftOut}.mjs`))).toEqual(new Set(scripts));
  expect(listed).toHaveLength(publishedRuns().length);
  expect(status).toBe(0);
});

test('names choose benchmarks, and an unknown one is refused', () => {
  expect(bench('--list', 'search', 'best').stdout.trim().split('\n')).toEqual([
    'would run  best',
    'left out   search <spaces folder> (needs the measured spaces: give their folder with --spaces)',
  ]);
  expect(bench('swep')).toMatchObject({ status: 2, stderr: expect.stringContaining('no benchmark "swep"') });
});

test('a failure is reported, and does not stop the rest', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const log = join(folder, 'log');
  writeFileSync(join(folder, 'broken.mjs'), 'process.exit(3);');
  writeFileSync(
    join(folder, 'note.mjs'),
    `import { appendFileSync } from 'node:fs'; appendFileSync(${JSON.stringify(log)}, process.argv[2]);`,
  );
  const runs = [
    { name: 'broken', needs: [], args: [] },
    { name: 'note', needs: ['gpu'], args: ['a'] },
    { name: 'note', needs: [], args: ['b'] },
  ];
  const said: string[] = [];
  const options = {
    folder,
    lackAmong: ([need]: string[]) => need && `needs ${need}`,
    say: (text: string) => said.push(text),
  };
  expect(await runAll(runs, options)).toBe(false);
  expect(readFileSync(log, 'utf8')).toBe('b');
  expect(said.at(-1)).toBe('FAILED     broken (exit status 3)\nleft out   note a (needs gpu)\nran        note b');
  expect(await runAll(runs.slice(1), options)).toBe(true);
});

test("the scaling benchmark's stand-in for a GPU answers all that a job asks", async () => {
  const adapter = replayedAdapter([3, 1, 2], 1);
  const device = new RunnerDevice({ ...adapter, memoryBytes: 2 ** 20, hasWatchdog: false, clearBlobs: async () => {} });
  const plan = new JobPlan(resolveSpec(replayedJob('replayed', 3)), new Map(), adapter.info.limits);
  const finish = vi.fn();
  await tune(plan, { device, history: NO_HISTORY, save: async () => {}, finish }, new AbortController().signal);
  expect(finish.mock.lastCall[0].result.best).toMatchObject({ config: { ROW: 1 }, audit: { warnings: [] } });
});
