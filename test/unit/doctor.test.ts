import { expect, test } from 'vitest';
import { findingsFor, gpusOf } from '../../src/cli/doctor/findings.js';
import type { LinuxFacts, Machine, ProbedAdapter } from '../../src/cli/doctor/machine.js';
import { verdictOn } from '../../src/cli/doctor/verdict.js';
import { dawnLoadError, libsqlLoadError } from '../../src/util/binaries.js';

const RTX: ProbedAdapter = { name: 'RTX', kind: 'discrete' };
const UHD: ProbedAdapter = { name: 'UHD', kind: 'integrated' };
const CPU: ProbedAdapter = { name: 'llvmpipe', kind: 'software' };
const BROKEN = { ...RTX, fault: 'VK_ERROR_INITIALIZATION_FAILED' };

const SOUND: LinuxFacts = {
  glibc: '2.36',
  vendors: ['NVIDIA'],
  deviceFiles: [{ path: '/dev/nvidia0', isUsable: true }],
  icds: [{ file: 'nvidia_icd.json' }],
  isContainer: false,
};

test.each<[Partial<LinuxFacts>, string, RegExp]>([
  [{ glibc: '2.4' }, 'glibc', /2\.34/],
  [{ glibc: undefined }, 'glibc', /Alpine/],
  [{ vendors: [], deviceFiles: [] }, 'Hardware', /--url/],
  [{ deviceFiles: [] }, 'Kernel driver', /kernel driver/],
  [{ deviceFiles: [], isContainer: true }, 'Container', /--gpus all/],
  [{ isContainer: true, nvidiaCapabilities: 'compute,utility' }, 'Container', /graphics/],
  [{ deviceFiles: [{ path: '/dev/dri/renderD128', isUsable: false }] }, 'Permissions', /render/],
  [{ loaderFault: 'missing' }, 'Vulkan loader', /libvulkan1/],
  [{ icds: [{ file: 'lvp_icd.json' }], icdVariable: 'VK_DRIVER_FILES' }, 'Vulkan driver', /VK_DRIVER_FILES/],
  [{ icds: [{ file: 'nvidia_icd.json', fault: 'libXext.so.6 is missing' }] }, 'Vulkan driver', /libxext6/],
  [{}, 'Dawn', /Update/],
])('with %j, the first fault is %s', (change, check, advice) => {
  const findings = findingsFor({ platform: 'linux', arch: 'x64', adapters: [CPU], linux: { ...SOUND, ...change } });
  expect(findings.find(({ ok }) => !ok)).toMatchObject({ check, advice: expect.stringMatching(advice) });
});

test.each([
  [[RTX, UHD, CPU], 'Jobs will run on a GPU: RTX.\nOnly a job that asks for it will run on UHD or llvmpipe.'],
  [[RTX, { ...RTX, name: 'RX' }], 'Jobs will run on a GPU: RTX.\nA service also gives jobs to RX.'],
  [[BROKEN, UHD], 'Jobs will run on a GPU: UHD.'],
  [[BROKEN, CPU], 'Jobs will run on the CPU, with llvmpipe. That checks results, but says nothing of speed.'],
  [[BROKEN], 'Jobs cannot run on this machine.'],
])('the verdict on %j', (adapters, verdict) => {
  expect(verdictOn(adapters)).toBe(verdict);
});

test('a GPU that is listed but does not open is a fault, and no GPU', () => {
  const machine: Machine = { platform: 'win32', arch: 'x64', adapters: [BROKEN, CPU] };
  expect(gpusOf(machine)).toEqual([]);
  expect(findingsFor(machine).find(({ ok }) => !ok)).toMatchObject({ check: 'Adapter', advice: BROKEN.fault });
});

test.each([
  [dawnLoadError, 'darwin', 'arm64', /macOS 26/],
  [dawnLoadError, 'win32', 'x64', /Visual C\+\+/],
  [dawnLoadError, 'linux', 'x64', /glibc 2\.34/],
  [dawnLoadError, 'freebsd', 'x64', /not for freebsd/],
  [libsqlLoadError, 'win32', 'arm64', /Windows on Arm.*--temporary/],
  [libsqlLoadError, 'linux', 'x64', /optional dependencies/],
] as const)('a binary that does not load gives one line of advice (%#)', (explain, platform, arch, advice) => {
  const { message } = explain(new Error('Cannot find module\nRequire stack:\n- index.js'), { platform, arch });
  expect(message).toMatch(advice);
  expect(message).toMatch(/^.* does not load: Cannot find module\. .*$/);
});
