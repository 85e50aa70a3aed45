export { checkPatch } from './check.js';
export { patchFrom, type TunedKernel } from './from-tuned.js';
export { mergePatches } from './merge.js';
export { Patch, type PatchKernel, type Variant } from './schema.js';
