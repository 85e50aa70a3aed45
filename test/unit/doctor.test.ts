import { expect, test } from 'vitest';
import { findingsFor } from '../../src/cli/doctor/findings.js';
import type { LinuxFacts } from '../../src/cli/doctor/machine.js';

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
  const findings = findingsFor({ platform: 'linux', adapters: ['llvmpipe'], linux: { ...SOUND, ...change } });
  expect(findings.find(({ ok }) => !ok)).toMatchObject({ check, advice: expect.stringMatching(advice) });
});
