import { execFile } from 'node:child_process';
import { copyFile, mkdir, mkdtemp, readdir, rm, truncate, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterEach, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { findInCache, installInCache } from '../../src/hosts/node/software/cache.js';
import { type Recipe, VULKAN_LOADER } from '../../src/hosts/node/software/driver.js';
import { provideSoftwareAdapter, type SoftwareAdapter } from '../../src/hosts/node/software/index.js';
import { lavapipe } from '../../src/hosts/node/software/lavapipe.js';

const FIRST_INSTALL_MS = 600_000;

const COMPUTE_SQUARES = `
import { create, globals } from 'webgpu';
const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = globals.GPUBufferUsage;
globalThis.gpu = create(['backend=vulkan']);
const adapter = await gpu.requestAdapter();
const device = await adapter.requestDevice();
const module = device.createShaderModule({ code: \`
  @group(0) @binding(0) var<storage, read_write> squares: array<u32>;
  @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) { squares[i] = i * i; }\` });
const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
const buffer = device.createBuffer({ size: 16, usage: STORAGE | COPY_SRC });
const readback = device.createBuffer({ size: 16, usage: MAP_READ | COPY_DST });
const entries = [{ binding: 0, resource: { buffer } }];
const encoder = device.createCommandEncoder();
const pass = encoder.beginComputePass();
pass.setPipeline(pipeline);
pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
pass.dispatchWorkgroups(1);
pass.end();
encoder.copyBufferToBuffer(buffer, 0, readback, 0, 16);
device.queue.submit([encoder.finish()]);
await readback.mapAsync(globals.GPUMapMode.READ);
const squares = [...new Uint32Array(readback.getMappedRange())];
console.log(JSON.stringify({ isSoftware: adapter.info.isFallbackAdapter, squares }));
process.exit(0);`;

let sandbox: string;
let programs: string;
let adapters: string;

const provide = (): Promise<SoftwareAdapter> => provideSoftwareAdapter(() => {});

beforeEach(async () => {
  sandbox = await mkdtemp(join(tmpdir(), 'wgtune-software-'));
  programs = join(sandbox, 'bin');
  adapters = join(sandbox, 'adapters');
  await mkdir(programs);
  vi.stubEnv('PATH', programs);
  vi.stubEnv('WGTUNE_CACHE_DIR', sandbox);
  vi.stubEnv('WGTUNE_SOFTWARE_ADAPTER', undefined);
});

afterEach(async () => {
  vi.unstubAllEnvs();
  await rm(sandbox, { recursive: true });
});

test('WGTUNE_SOFTWARE_ADAPTER=none refuses', async () => {
  vi.stubEnv('WGTUNE_SOFTWARE_ADAPTER', 'none');
  await expect(provide()).rejects.toThrow('WGTUNE_SOFTWARE_ADAPTER is none');
});

test('an unknown choice is answered with the known ones', async () => {
  vi.stubEnv('WGTUNE_SOFTWARE_ADAPTER', 'llvmpipe');
  await expect(provide()).rejects.toThrow('must be lavapipe, swiftshader or none, not "llvmpipe"');
});

test.each(['darwin', 'win32'])('on %s the error says what to do instead', async (platform) => {
  const actual = process.platform;
  Object.defineProperty(process, 'platform', { value: platform });
  onTestFinished(() => void Object.defineProperty(process, 'platform', { value: actual }));
  await expect(provide()).rejects.toThrow(/only on Linux.*GPU's driver/);
});

// Elsewhere, the refusal above is all that this module does.
if (process.platform === 'linux') {
  describe('with nothing installed', () => {
    const addFailingProgram = (name: string, complaint: string): Promise<void> =>
      writeFile(join(programs, name), `#!/bin/sh\necho "${complaint}" >&2\nexit 1\n`, { mode: 0o755 });

    test('the error says what each way lacks and what to install', async () => {
      await expect(provide()).rejects.toThrow(
        /lavapipe: needs micromamba on PATH.*swiftshader: needs apt-get and dpkg-deb on PATH.*install chromium-common/s,
      );
    });

    test('a forced choice tries no other', async () => {
      vi.stubEnv('WGTUNE_SOFTWARE_ADAPTER', 'swiftshader');
      await expect(provide()).rejects.toThrow(/installed\.\n {2}- swiftshader: [^\n]*\nInstall/);
    });

    test('a failed install leads to the next way and leaves nothing behind', async () => {
      await addFailingProgram('micromamba', 'channel unreachable');
      await addFailingProgram('apt-get', 'no such package');
      await addFailingProgram('dpkg-deb', 'no archive');
      const say = vi.fn();
      await expect(provideSoftwareAdapter(say)).rejects.toThrow(/channel unreachable.*swiftshader:.*no such package/s);
      expect(say).toHaveBeenCalledWith(expect.stringContaining('Could not install lavapipe'));
      expect(await readdir(adapters)).toEqual([]);
    });

    test('a half-finished cache is not trusted', async () => {
      const folder = join(adapters, `lavapipe-${process.arch}`);
      await mkdir(join(folder, 'lib'), { recursive: true });
      for (const name of ['icd.json', `lib/${lavapipe.library}`, `lib/${VULKAN_LOADER}`]) {
        await writeFile(join(folder, name), '{}');
      }
      await expect(provide()).rejects.toThrow('No software adapter');
    });

    test('an abandoned install is removed, and one in progress is not', async () => {
      await mkdir(join(adapters, 'partial-old'), { recursive: true });
      await mkdir(join(adapters, 'partial-new'));
      await utimes(join(adapters, 'partial-old'), 0, 0);
      await expect(provide()).rejects.toThrow('No software adapter');
      expect(await readdir(adapters)).toEqual(['partial-new']);
    });
  });

  describe("with this machine's software adapter", { timeout: 30_000 }, () => {
    let adapter: SoftwareAdapter;

    beforeAll(async () => {
      adapter = await provide();
    }, FIRST_INSTALL_MS);

    /** Installs without a download: the real loader, being a small library, also stands in for the driver. */
    const localRecipe: Recipe = {
      ...lavapipe,
      async fetch(scratch) {
        const [realFolder = ''] = adapter.env.LD_LIBRARY_PATH?.split(':') ?? [];
        const folder = await mkdtemp(join(scratch, 'lib-'));
        for (const name of [VULKAN_LOADER, lavapipe.library]) {
          await copyFile(join(realFolder, VULKAN_LOADER), join(folder, name));
        }
        return folder;
      },
    };

    test('Dawn runs a compute shader in a child process', async () => {
      const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', COMPUTE_SQUARES], {
        cwd: new URL('..', import.meta.url),
        env: { ...process.env, ...adapter.env },
      });
      expect(JSON.parse(stdout)).toEqual({ isSoftware: true, squares: [0, 1, 4, 9] });
    });

    test('a cached adapter needs no programs, and goes before the existing library path', async () => {
      const { icdFile, libraryFolder } = await installInCache(localRecipe);
      vi.stubEnv('LD_LIBRARY_PATH', '/existing');
      expect(await provide()).toEqual({
        name: 'lavapipe',
        env: { VK_DRIVER_FILES: icdFile, LD_LIBRARY_PATH: `${libraryFolder}:/existing` },
      });
    });

    test('installs that race all succeed and leave one copy', async () => {
      const drivers = await Promise.all([1, 2, 3].map(() => installInCache(localRecipe)));
      expect(drivers).toEqual(Array(3).fill(await findInCache(localRecipe)));
      expect(await readdir(adapters)).toEqual([`lavapipe-${process.arch}`]);
    });

    test('a damaged copy is noticed and replaced', async () => {
      const driver = await installInCache(localRecipe);
      await truncate(join(driver.libraryFolder, localRecipe.library), 100);
      expect(await findInCache(localRecipe)).toBeUndefined();
      await installInCache(localRecipe);
      expect(await findInCache(localRecipe)).toEqual(driver);
    });

    test('a driver that does not load stays out of the cache', async () => {
      const fetch = async (scratch: string): Promise<string> => {
        const folder = await localRecipe.fetch(scratch);
        await writeFile(join(folder, localRecipe.library), 'not a library');
        return folder;
      };
      await expect(installInCache({ ...localRecipe, fetch })).rejects.toThrow(`${lavapipe.library} does not load`);
      expect(await readdir(adapters)).toEqual([]);
    });
  });
}
