import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { Job } from '../../src/spec/results/job.js';
import { packagePath } from '../../src/util/package.js';
import { application, compile } from '../support/application.js';
import { engine, squares } from '../support/jobs.js';
import { requirePrograms } from '../support/programs.js';
import { sharedService } from '../support/service.js';

const service = sharedService();
const example = (name: string): string => packagePath(`examples/clients/${name}`);

const COMMANDS: Record<string, () => [string, string]> = {
  curl: () => {
    requirePrograms('curl', 'jq');
    return ['sh', example('tune.sh')];
  },
  Python: () => {
    requirePrograms('python3');
    return ['python3', example('tune.py')];
  },
  TypeScript: () => {
    const folder = application(readFileSync(example('tune.ts'), 'utf8'), {
      lib: ['ES2023'],
      types: ['node'],
      skipLibCheck: true,
    });
    expect(compile(folder)).toBe('');
    return [process.execPath, join(folder, 'main.js')];
  },
};

describe.each(Object.entries(COMMANDS))('the example for %s', (_language, command) => {
  const run = (jobFile: string) => {
    const [program, script] = command();
    return promisify(execFile)(program, [script, jobFile], { env: { ...process.env, WGTUNE_URL: service.url } });
  };

  test('prints the best config', async () => {
    const before = await service.list('/v1/jobs', Job);
    const { stdout } = await run(example('job.json'));
    const jobs = await service.list('/v1/jobs', Job);
    expect(jobs).toHaveLength(before.length + 1);
    expect(jobs[0]).toMatchObject({ status: 'succeeded', best: JSON.parse(stdout) });
  });

  test.each([
    ['is refused', { ...squares(), prority: 1 }, 'Did you mean "priority"'],
    ['fails', squares({ engines: [engine('wrong', 'y[i] = 0;')] }), 'No trial was ok'],
  ])('says why a job %s', async (_outcome, spec, cause) => {
    const file = join(service.dataDir, 'job.json');
    writeFileSync(file, JSON.stringify(spec));
    await expect(run(file)).rejects.toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  });
});
