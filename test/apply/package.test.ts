import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { application, compile } from '../support/application.js';
import { bundleApply } from './bundle.mjs';

test('apply has no dependencies, and is under 5 kB gzipped', async () => {
  const { code, modules } = await bundleApply();
  expect(modules.filter((id) => !id.includes('/dist/apply/'))).toEqual([]);
  expect(code).toContain('createComputePipelineAsync');
  expect(gzipSync(code).length).toBeLessThan(5000);
});

test('its types need no Node', () => {
  const main = `
    import { apply } from 'wgtune/apply';
    declare const device: GPUDevice;
    const applied = apply(device, await (await fetch('patch.json')).json(), { anyGpu: true });
    applied.counts.kernels.blur?.leftAlone.grid?.toFixed();
    // @ts-expect-error
    applied.counts.leftAlone.gird;`;
  expect(compile(application(main, { lib: ['ES2023', 'DOM'], types: ['@webgpu/types'], skipLibCheck: true }))).toBe('');
});
