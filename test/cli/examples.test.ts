import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { appendFile, cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { Job } from '../../src/spec/results/job.js';
import { packagePath } from '../../src/util/package.js';
import { Command } from '../support/command.js';
import { valid } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const EXAMPLES = readdirSync(packagePath('examples')).filter((name) =>
  existsSync(packagePath(`examples/${name}/job.yaml`)),
);

/** Awkward on purpose, so that last tiles are partial. */
const SMALL_SIZES = JSON.parse(readFileSync(packagePath('test/support/example-sizes.json'), 'utf8'));

/** A slip that an author might make. Each still compiles and runs, so only the job's check can find it. */
const SLIPS: Record<string, { file: string; right: string; wrong: string }> = {
  'matvec-q4': { file: 'quants.wgsl', right: 'word >> 4u', wrong: 'word >> 3u' },
  'radix-sort': { file: 'sort.wgsl', right: 'key >> current.shift', wrong: '(key & ~1u) >> current.shift' },
  reduction: { file: 'reduce.wgsl', right: 'index < count', wrong: 'index + 2 < count' },
  scan: { file: 'scan.wgsl', right: 'block_sums[group.x] = inclusive', wrong: 'block_sums[group.x] = total' },
  softmax: { file: 'softmax.wgsl', right: 'a.sum * exp(a.peak - peak)', wrong: 'a.sum' },
  stencil: { file: 'bilateral.wgsl', right: 'dx <= RADIUS', wrong: 'dx < RADIUS' },
  transpose: { file: 'transpose.wgsl', right: '= tile[local.x][y]', wrong: '= tile[local.x][y ^ 1]' },
};

const TRIALS = 6;
const SAME_CONFIGS_TIMED_ONCE = `
search: { strategy: random, warmStart: false }
timing: { strategy: fixed-average, iterations: 1 }
`;
/** Other warnings are about the job file. */
const ABOUT_THE_MACHINE = ['beyond-default-limits', 'software-device', 'noisy', 'clock-drift', 'wall-clock'];

const service = sharedService();

describe.each(EXAMPLES)('examples/%s', (name) => {
  let copy: string;

  beforeEach(async () => {
    copy = await mkdtemp(join(tmpdir(), 'wgtune-test-'));
    await cp(packagePath(`examples/${name}`), copy, { recursive: true });
    return () => rm(copy, { recursive: true, force: true });
  });

  async function tune(maxTrials: number) {
    await appendFile(join(copy, 'job.yaml'), SAME_CONFIGS_TIMED_ONCE);
    const sizes = Object.entries(SMALL_SIZES[name]).flatMap(([size, value]) => ['--set', `${size}=${value}`]);
    const flags = [...sizes, '--max-trials', `${maxTrials}`, '--json', '--url', service.url];
    const command = new Command(['tune', join(copy, 'job.yaml'), ...flags], { WGTUNE_DATA_DIR: join(copy, 'data') });
    onTestFinished(async () => void (await command.stop('SIGKILL')));
    const exitCode = await command.ended;
    expect(command.stdout, command.stderr).not.toBe('');
    const job = valid(Job, JSON.parse(command.stdout));
    const trials = (await service.finish(job.id)).trials.filter(({ status }) => status !== 'unsupported');
    return { exitCode, job, trials };
  }

  test('is right in its default and in every other config tried', async () => {
    const { exitCode, job, trials } = await tune(TRIALS);
    expect(trials.filter(({ status }) => status !== 'ok')).toEqual([]);
    expect(trials).toHaveLength(TRIALS);
    expect(exitCode).toBe(0);
    expect(['expected', 'reference']).toContain(job.verification);
    expect(job.warnings.filter(({ code }) => !ABOUT_THE_MACHINE.includes(code))).toEqual([]);
    expect(job.best?.speedup).toBeDefined();
  });

  test('fails once its kernel is broken', async () => {
    const { file, right, wrong } = SLIPS[name];
    const source = await readFile(join(copy, file), 'utf8');
    await writeFile(join(copy, file), source.replace(right, wrong));
    const { exitCode, trials } = await tune(1);
    expect(trials.map(({ status }) => status)).toEqual(['wrong-result']);
    expect(exitCode).toBe(1);
  });
});
