import type { Transform } from './transform.js';
import { hoist } from './transforms/hoist.js';
import { merge } from './transforms/merge.js';
import { mergeWorkgroups } from './transforms/merge-workgroups.js';
import { registers } from './transforms/registers.js';
import { shape } from './transforms/shape.js';
import { specialise } from './transforms/specialise.js';
import { unroll } from './transforms/unroll.js';

/** In the order in which they are applied. Loops are unrolled once specialising has told their lengths. */
export const TRANSFORMS = { specialise, hoist, registers, unroll, shape, merge, mergeWorkgroups } satisfies Record<
  string,
  Transform
>;
