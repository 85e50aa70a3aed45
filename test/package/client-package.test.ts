import { join } from 'node:path';
import { build } from 'vite';
import { expect, test } from 'vitest';
import { application, compile } from '../support/application.js';

/** Every module that a browser's bundle of an entry point loads, whether or not any of it is kept. */
async function modulesOf(entry: string): Promise<string[]> {
  const root = application(`export * from '${entry}';`, {});
  const modules: string[] = [];
  await build({
    root,
    configFile: false,
    logLevel: 'silent',
    build: { write: false, lib: { entry: join(root, 'main.ts'), formats: ['es'] } },
    plugins: [{ name: 'list', moduleParsed: ({ id }) => void modules.push(id) }],
  });
  const owners = modules.map((id) => /.*node_modules\/([^/]+)/.exec(id)?.[1] ?? /\/(dist\/\w+)\//.exec(id)?.[1] ?? id);
  return [...new Set(owners)].filter((owner) => !owner.endsWith('/main.ts')).sort();
}

test('the client loads no Dawn, no Node built-in and no server code', async () => {
  expect(await modulesOf('wgtune/client')).toEqual(['dist/client', 'eventsource-parser', 'openapi-fetch']);
});

test('the picker has no dependencies', async () => {
  expect(await modulesOf('wgtune/picker')).toEqual(['dist/client', 'dist/formula']);
});

test("the types need no Node, take a browser's adapter, and reject a wrong job", () => {
  const main = `
    import { createClient } from 'wgtune/client';
    import { pick } from 'wgtune/picker';
    declare const device: GPUDevice;
    const client = createClient({ fetch });
    const engine = { name: 'e', source: '', parameters: { WG: [64] }, dispatches: [{ workgroups: ['N / WG', 1] }] };
    const job = await client.tune({ name: 'right', engines: [engine], timing: { strategy: 'halt', maxRuns: 3 } });
    await client.tune({ workload: { name: 'gemm', m: 8, n: 8, k: 8 } });
    job.best?.timeMs.toFixed();
    pick(await client.winners({ name: 'right' }), { info: device.adapterInfo, limits: device.limits });
    for await (const { status } of client.paged((api, query) => api.GET('/v1/failures', { params: { query } }))) status;
    // @ts-expect-error
    await client.tune({ name: 'wrong', engins: [engine] });
    // @ts-expect-error
    await client.tune({ engines: [{ ...engine, parameters: { WG: 64 } }] });
    // @ts-expect-error
    await client.tune({ engines: [engine], buffers: { x: { type: 'f64', length: 1 } } });
    // @ts-expect-error
    await client.tune({ engines: [engine], timing: { strategy: 'quick' } });
    // @ts-expect-error
    await client.api.GET('/v1/jobs/{id}', { params: { path: {} } });
    // @ts-expect-error
    await client.api.GET('/v1/job');
    // @ts-expect-error
    job.best.timeMs;`;
  expect(compile(application(main, { lib: ['ES2023', 'DOM'], types: ['@webgpu/types'], skipLibCheck: true }))).toBe('');
});
