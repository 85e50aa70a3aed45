import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { beforeAll, expect, test } from 'vitest';
import { Command } from '../support/command.js';
import { squares } from '../support/jobs.js';
import { ownService } from '../support/service.js';

const SPACE = {
  parameters: { WG: [32, 64, 128] },
  rows: [
    [32, null],
    [64, 4],
    [128, 1],
  ],
};
let folder: string;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), 'wgtune-test-'));
  await writeFile(join(folder, 'tiny.json.gz'), gzipSync(JSON.stringify(SPACE)));
  await writeFile(join(folder, 'broken.json'), '{"rows": [');
  return () => rm(folder, { recursive: true, force: true });
});

async function replay(...args: string[]) {
  const inFolder = args.map((arg) => (arg.includes('.json') ? join(folder, arg) : arg));
  const command = new Command(['replay', ...inFolder], { WGTUNE_DATA_DIR: folder });
  return { code: await command.ended, stdout: command.stdout, stderr: command.stderr };
}

test('replay prints scores by space and budget, as JSON or as a table', async () => {
  const args = ['tiny.json.gz', '--strategy', 'exhaustive', '--budgets', '1,2,3', '--repeats', '2'];
  expect(JSON.parse((await replay(...args, '--json')).stdout)).toEqual({ tiny: { 1: 0, 2: 0.25, 3: 1 } });
  expect((await replay(...args)).stdout).toMatch(/tiny +0\.000 +0\.250 +1\.000/);
});

test('replay reads a finished job, from the service or from a file', async () => {
  const service = await ownService();
  const { job, trials } = await service.run(squares());
  const args = ['--budgets', `${trials.length}`, '--json'];
  const fetched = await replay('--url', service.url, '--job', job.id, ...args);
  expect(JSON.parse(fetched.stdout)).toEqual({ [job.id]: { [trials.length]: 1 } });
  await writeFile(join(folder, 'saved.json'), (await service.http.get(`/v1/jobs/${job.id}/trials`)).text);
  expect(JSON.parse((await replay('saved.json', ...args)).stdout)).toEqual({ saved: { [trials.length]: 1 } });
});

test.each([
  [[], /Give a file/],
  [['missing.json'], /Cannot replay .*missing\.json: no such file/],
  [['broken.json'], /Cannot replay .*broken\.json/],
  [['tiny.json.gz', 'tiny.json.gz'], /Two spaces are named "tiny"/],
  [['tiny.json.gz', '--strategy', 'genetik'], /Did you mean "genetic"/],
  [['tiny.json.gz', '--budgets', '25,x'], /--budgets: "x"/],
  [['tiny.json.gz', '--repeats', '0'], /--repeats: "0"/],
  [['--job', 'some'], /--url and --job/],
])('replay %j exits with 2, and says why', async (args, message) => {
  expect(await replay(...args)).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(message) });
});
