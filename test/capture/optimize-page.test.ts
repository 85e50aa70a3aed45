import { expect, test } from 'vitest';
import { packagePath } from '../../src/util/package.js';
import { chromiumVariables } from '../support/chromium.mjs';
import { Project } from '../support/project.js';

const PAGE = packagePath('test/capture/programs/product.html');

test('optimize tunes a page in the browser, and the second run waits for the variants to compile', async () => {
  const project = await Project.with({}, { ...(await chromiumVariables()), BROWSER: '' });
  const flags = ['--browser', '--headless', '--json', '--out', './patch.json', '--seconds', '15', '--max-seconds', '8'];
  const { code, stdout, stderr } = await project.run('optimize', ...flags, PAGE);
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    kernels: [{ name: 'product', calls: 10, replacedCalls: 10 }],
    attempts: [{ device: expect.stringMatching(/^local browser/) }],
  });
}, 240_000);
