import { expect, test } from 'vitest';
import { squares, variants } from '../support/jobs.js';
import { Project } from '../support/project.js';

test('the command tunes a job file by itself', async () => {
  const project = await Project.with({ 'job.json': JSON.stringify(squares({ engines: [variants(2)] })) });
  const { code, stdout, stderr } = await project.run('tune', './job.json', '--json');
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ status: 'succeeded', progress: { done: 2, failed: 0 } });
});
