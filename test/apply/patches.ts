import { patchFrom, type TunedKernel } from '../../src/patch/index.js';
import { SHADERS } from './shaders.mjs';

export const OTHER_GPU = { vendor: 'acme', architecture: 'first', name: 'Acme 1', software: false };

/** A variant for 4 workgroups that leaves the mark 1. */
export function tunedKernel(changes = {}, tuned = {}, shader = 'plain'): TunedKernel {
  return {
    name: shader,
    source: SHADERS[shader].original,
    entryPoint: 'main',
    constants: {},
    workgroups: [4, 1, 1],
    gpu: OTHER_GPU,
    speedup: 2,
    bindings: [],
    ...changes,
    tuned: {
      source: SHADERS[shader].tuned,
      workgroups: [2, 1, 1],
      overrides: { MARK: 1 },
      requires: { limits: {}, features: [] },
      ...tuned,
    },
  };
}

/** The scenarios' patches, as if they had been tuned on `gpu`. */
export function patchesFor(gpu: TunedKernel['gpu']) {
  const here = (changes = {}, tuned = {}, shader = 'plain') => tunedKernel({ gpu, ...changes }, tuned, shader);
  const one = (...args) => patchFrom([here(...args)]);
  const requiring = (requires) => one({}, { requires: { limits: {}, features: [], ...requires } });
  const edited = (edit) => {
    const patch = one();
    edit(patch.kernels[0].variants[0], patch.kernels[0]);
    return patch;
  };
  const sibling = { ...gpu, name: 'another model', ...(gpu.software && { vendor: 'microsoft', architecture: 'warp' }) };
  const smallGrid = here({ workgroups: [2] }, { workgroups: [1], overrides: { MARK: 2 } });
  return {
    plain: one(),
    sibling: one({ gpu: sibling }),
    secondMark: one({}, { overrides: { MARK: 2 } }),
    smallGrid: patchFrom([smallGrid]),
    twoGrids: patchFrom([here(), smallGrid]),
    constants: one({ constants: { SCALE: 3, 7: 5 } }),
    twoEntryPoints: one({}, {}, 'twoEntryPoints'),
    textures: one({}, {}, 'textures'),
    immediate: one({}, {}, 'immediate'),
    otherGpu: one({ gpu: OTHER_GPU }),
    twoGpus: patchFrom([here(), here({ gpu: OTHER_GPU }, { overrides: { MARK: 2 } })]),
    highLimit: requiring({ limits: { maxComputeInvocationsPerWorkgroup: 1024 } }),
    lowAlignment: requiring({ limits: { minStorageBufferOffsetAlignment: 32 } }),
    metLimit: requiring({ limits: { maxComputeInvocationsPerWorkgroup: 256 } }),
    wideGrid: one({}, { workgroups: [70_000] }),
    feature: requiring({ features: ['shader-f16'] }),
    notWgsl: one({}, { source: 'fn main( {' }),
    wrongType: edited((variant) => (variant.source += '\nconst WRONG: u32 = 0.5;')),
    wrongOverride: edited((variant) => (variant.overrides.ABSENT = 1)),
    extraBinding: one(
      {},
      { source: `@group(0) @binding(1) var<uniform> more: u32;${SHADERS.plain.tuned.replace('+ 0', '+ more')}` },
    ),
    noLayout: edited((_, kernel) => delete kernel.layout),
  };
}
