import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { isSoftware } from '../../src/hosts/node/adapter-choice.js';
import { findAdapters } from '../../src/hosts/node/adapters.js';
import { packagePath } from '../../src/util/package.js';
import { launchChromium } from '../support/chromium.mjs';
import { servePages } from '../support/page-server.mjs';
import { bundleApply } from './bundle.mjs';
import { DAWN_SCENARIOS } from './dawn-scenarios.mjs';
import { patchesFor } from './patches.js';
import { SCENARIOS } from './scenarios.mjs';

function expectPassed({ checks, errors }) {
  expect(errors).toEqual([]);
  expect(checks.length).toBeGreaterThan(0);
  expect(checks.map(({ found }) => found)).toEqual(checks.map(({ expected }) => expected));
}

describe('in Node', () => {
  let results: object;
  beforeAll(async () => {
    const { names, env } = await findAdapters(() => {});
    const run = async (...args: string[]) => {
      const main = packagePath('test/apply/dawn-main.mjs');
      const options = { env: { ...process.env, ...env }, timeout: 200_000 };
      const { stdout } = await promisify(execFile)(process.execPath, [main, names[0], ...args], options);
      return JSON.parse(stdout.slice(stdout.lastIndexOf('\n')));
    };
    const folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
    const file = join(folder, 'patches.json');
    writeFileSync(
      file,
      JSON.stringify(patchesFor({ ...(await run()), name: names[0], software: isSoftware(names[0]) })),
    );
    results = await run(file).finally(() => rmSync(folder, { recursive: true }));
  });

  test.each(Object.keys(DAWN_SCENARIOS))('%s', (name) => expectPassed(results[name]));
});

describe('bundled, in Chromium', () => {
  let [server, browser, page] = [];
  // The page runs on SwiftShader, which is of one kind with this.
  const patches = patchesFor({ vendor: 'mesa', architecture: 'software', name: 'llvmpipe', software: true });
  beforeAll(async () => {
    const modules = ['application.mjs', 'scenarios.mjs', 'shaders.mjs'];
    server = await servePages({
      ...Object.fromEntries(modules.map((name) => [name, readFileSync(packagePath(`test/apply/${name}`))])),
      'apply.js': (await bundleApply()).code,
      'index.html': `<script type="module">
        import { apply } from './apply.js';
        import { runScenario } from './application.mjs';
        import { SCENARIOS } from './scenarios.mjs';
        const openDevice = async () => (await navigator.gpu.requestAdapter()).requestDevice();
        globalThis.run = (name, patches) => runScenario(SCENARIOS[name], openDevice, { apply, patches });
      </script>`,
    });
    browser = await launchChromium({ webgpu: true });
    page = await browser.newPage();
    await page.goto(`${server.origin}/index.html`);
  });
  afterAll(async () => {
    await browser?.close();
    server?.close();
  });

  test.each(Object.keys(SCENARIOS))('%s', async (name) => {
    expectPassed(await page.evaluate((args) => globalThis.run(...args), [name, patches]));
  });
});
