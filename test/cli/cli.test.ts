import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { mkdtemp, readdir, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { Job } from '../../src/spec/results/job.js';
import { packagePath } from '../../src/util/package.js';
import { Command, type Environment } from '../support/command.js';
import { engine, slowJob, squares } from '../support/jobs.js';
import { valid } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const service = sharedService();
let folder: string;

beforeEach(async () => {
  folder = await mkdtemp(join(tmpdir(), 'wgtune-test-'));
  return () => rm(folder, { recursive: true, force: true });
});

function wgtune(args: string[], env: Environment = {}): Command {
  const command = new Command(args, { TMPDIR: folder, WGTUNE_DATA_DIR: join(folder, 'data'), ...env });
  onTestFinished(async () => void (await command.stop('SIGKILL')));
  return command;
}

async function tune(job: object, ...options: string[]): Promise<Command> {
  await writeFile(join(folder, 'job.json'), JSON.stringify(job));
  return wgtune(['tune', join(folder, 'job.json'), ...options]);
}

const EXAMPLES = readdirSync(packagePath('examples')).filter((name) => name.endsWith('.json'));

test.each(EXAMPLES)('tune runs examples/%s by itself, and --temporary keeps nothing', async (name) => {
  const command = wgtune(['tune', packagePath(`examples/${name}`), '--temporary']);
  expect(await command.ended, command.stdout + command.stderr).toBe(0);
  expect(command.stdout).toMatch(/Fastest configs\n +1\. .*Winner: /s);
  expect(command.stderr).toMatch(/█+ (\d+)\/\1\b/);
  expect(await readdir(folder)).toEqual([]);
});

test('tune --json prints the finished job and nothing else', async () => {
  const command = await tune(squares(), '--json', '--url', `${service.url}/`);
  expect(await command.ended).toBe(0);
  const job = valid(Job, JSON.parse(command.stdout));
  expect(job).toEqual({ ...(await service.job(job.id)), status: 'succeeded' });
});

test('tune exits with 1 where the job fails, and shows the faulty line', async () => {
  const command = await tune(squares({ engines: [engine('typo', 'y[i] = z;')] }), '--url', service.url);
  expect(await command.ended).toBe(1);
  expect(command.stdout).toMatch(/compile-error.*line 6, column 10: y\[i\] = z;.*The job failed/s);
});

test('tune exits with 2 on an invalid job, with its place and a fix', async () => {
  const command = await tune({ ...squares(), timming: {} }, '--url', service.url);
  expect(await command.ended).toBe(2);
  expect(command.stderr).toMatch(/^wgtune: .*job\.json:1:\d+: \/timming: .*Did you mean "timing"/);
});

test.each([
  [502, '<html>Bad Gateway</html>'],
  [404, '{"error": "no such page"}'],
  [200, '{}'],
])('tune says so where something other than wgtune answers, with %i', async (status, body) => {
  const other = createServer((_, response) => void response.writeHead(status).end(body)).listen(0, '127.0.0.1');
  onTestFinished(() => void other.close());
  await once(other, 'listening');
  const url = `http://127.0.0.1:${(other.address() as AddressInfo).port}`;
  const command = await tune(squares(), '--url', url);
  expect(await command.ended).toBe(2);
  expect(command.stderr).toMatch(new RegExp(`${url}.* ${status}`));
});

test.each(['SIGINT', 'SIGTERM'] as const)('%s makes tune cancel its job, report, and clean up', async (signal) => {
  const command = await tune(slowJob(1000), '--temporary', '--out', join(folder, 'tuned.wgsl'));
  await command.says(/0\/1000/);
  expect(await command.stop(signal)).toBe(1);
  expect(command.stderr).toContain('tuned.wgsl was not written');
  expect(command.stdout).toMatch(/Best so far|was cancelled/);
  expect(await readdir(folder)).toEqual(['job.json']);
});

test('serve exits with 2 and one line where its port is taken or a setting is wrong', async () => {
  const cases = [
    [{ PORT: new URL(service.url).port }, /already in use/],
    [{ WGTUNE_RUNNERS: 'many' }, /WGTUNE_RUNNERS is "many", but must be integer/],
    [{ WGTUNE_TIMER: 'cpu' }, /^wgtune: WGTUNE_TIMER is "cpu", but must be one of auto, wall-clock\.$/],
  ] as const;
  for (const [env, cause] of cases) {
    const command = wgtune(['serve'], env);
    expect(await command.ended).toBe(2);
    expect(command.stderr.trim().split('\n')).toEqual([expect.stringMatching(cause)]);
  }
});
