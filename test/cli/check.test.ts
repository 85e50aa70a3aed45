import { expect, test } from 'vitest';
import { checkFaults } from '../../src/cli/tune/check.js';
import { engine, SQUARE, slowWhere, squares } from '../support/jobs.js';
import { Project } from '../support/project.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

/** K = 1 is the default. */
function projectWith(name: string, body: string, changes = {}): Promise<Project> {
  const engines = [engine('k', body, { parameters: { K: [1, 2] }, default: { K: 1 }, ...changes })];
  return Project.with({ 'job.json': JSON.stringify(squares({ name, engines })) }, { WGTUNE_URL: service.url });
}

test('a wrong default fails check and tune --compare, but not tune, and another pinned value passes', async () => {
  const project = await projectWith('wrong-default', `${SQUARE} if (K == 1) { y[i] += 1; }`);
  const tuned = await project.run('tune', './job.json');
  expect([tuned.code, tuned.stdout]).toEqual([0, expect.stringContaining('Warning (default-failed)')]);
  expect((await project.run('tune', './job.json', '--compare', 'latest', '--tolerance', '100000')).code).toBe(1);
  const checked = await project.run('check', './job.json');
  expect([checked.code, checked.stdout]).toEqual([1, expect.stringContaining('fails the check: default-failed')]);
  expect((await project.run('check', './job.json', '--set', 'K=5')).code).toBe(0);
});

test('check runs the default afresh, exits with 3 if slower, and displaces neither the winner nor the latest', async () => {
  const project = await projectWith('slow-default', `${slowWhere('K == 1')} ${SQUARE}`);
  const tuned = JSON.parse((await project.run('tune', './job.json', '--json')).stdout);
  expect(tuned.best.config).toEqual({ K: 2 });
  const passed = await project.run('check', './job.json', '--json');
  expect(passed.code).toBe(0);
  expect(JSON.parse(passed.stdout)).toMatchObject({ progress: { done: 1, reused: 0 }, best: { config: { K: 1 } } });
  const slower = await project.run('check', './job.json', '--json', '--compare', 'latest');
  expect([slower.code, JSON.parse(slower.stdout).comparison.baseline]).toEqual([3, tuned.id]);
  expect((await project.run('best', 'slow-default', 'N=100')).stdout).toMatch(/^k K=2/);
});

test('check refuses a job with no default, and says where', async () => {
  const project = await projectWith('no-default', `_ = K; ${SQUARE}`, { default: undefined });
  const { code, stderr } = await project.run('check', './job.json');
  expect([code, stderr]).toEqual([2, expect.stringMatching(/job\.json:1:\d+.*No engine has a "default"/s)]);
});

test.each([
  ['out-of-bounds', `${SQUARE} if (K == 1) { y[i + N] = 0; }`],
  ['needs-zeroed', 'y[i] = x[i] * x[i] + select(0, y[i], K == 1);'],
])('the hazard %s fails the check, though the job turns the audit off', async (hazard, body) => {
  const project = await projectWith(hazard, body);
  await project.write(
    'job.json',
    JSON.stringify({ ...JSON.parse(await project.read('job.json')), verify: { audit: false } }),
  );
  const { code, stdout } = await project.run('check', './job.json');
  expect([code, stdout]).toEqual([1, expect.stringContaining(`fails the check: ${hazard}.`)]);
});

test.each([
  ['default-failed', `${SQUARE} y[i + N] = 0;`],
  ['needs-zeroed', 'y[i] += x[i] * x[i];'],
])("a slower engine's default is audited too, and gives %s", async (fault, body) => {
  const engines = [
    engine('fast', SQUARE, { default: {} }),
    engine('slow', `${slowWhere('true', 5000)} ${body}`, { default: {} }),
  ];
  const project = await Project.with({ 'job.json': JSON.stringify(squares({ engines })) }, { WGTUNE_URL: service.url });
  const { code, stdout } = await project.run('check', './job.json');
  expect([code, stdout]).toEqual([1, expect.stringContaining(`fails the check: ${fault}.`)]);
});

test("--set pins one of the rewriter's parameters, with a default or without", async () => {
  for (const changes of [{}, { default: undefined }, { default: undefined, parameters: { K: [1] } }]) {
    const project = await projectWith('pinned-rewrite', SQUARE, { rewrite: true, ...changes });
    const { stdout, stderr } = await project.run(
      'tune',
      './job.json',
      '--set',
      'rw_merge_x=2',
      '--max-trials',
      '3',
      '--json',
    );
    expect(stdout, stderr).not.toBe('');
    const trials = await service.trials(JSON.parse(stdout).id);
    expect(new Set(trials.map(({ config }) => config.rw_merge_x))).toEqual(new Set([2]));
  }
});

test('a rewritten default that differs from its original fails the check', () => {
  const job = { status: 'succeeded', engines: [], warnings: [{ code: 'mismatch', message: '' }] };
  expect(checkFaults(job)).toEqual(['mismatch']);
});
