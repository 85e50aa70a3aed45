import type { Patch } from '../patch/schema.js';
import { checkFormat } from './format.js';

/** A result of `typeof`, a list of one shape, or fields. `*` stands for every field, and `?` marks an optional one. */
type Shape = string | Shape[] | { [field: string]: Shape };

const NUMBERS = { '*': 'number' };
const GRID = { 0: 'number', 1: 'number', 2: 'number' };

/** What `apply` relies on. The whole schema needs TypeBox, which is too large to ship in a page. */
const PATCH: Shape = {
  kernels: [
    {
      name: 'string',
      source: 'string',
      entryPoint: 'string',
      constants: NUMBERS,
      'layout?': { groups: [[{ binding: 'number' }]], immediateSize: 'number' },
      variants: [
        {
          gpu: { vendor: 'string', architecture: 'string', name: 'string' },
          originalWorkgroups: GRID,
          source: 'string',
          overrides: NUMBERS,
          workgroups: GRID,
          requires: { limits: NUMBERS, features: ['string'] },
        },
      ],
    },
  ],
};

export function readPatch(value: unknown): Patch {
  checkFormat(value);
  checkShape(value, PATCH, '');
  return value as Patch;
}

function checkShape(value: unknown, shape: Shape, pointer: string): void {
  const isRight = Array.isArray(shape)
    ? Array.isArray(value)
    : value !== null && typeof value === (typeof shape === 'string' ? shape : 'object');
  if (!isRight) throw new TypeError(`This patch is damaged: ${pointer} is missing or has the wrong type.`);
  if (typeof shape === 'string') return;
  const fields = value as Record<string, unknown>;
  for (const [key, inner] of Object.entries(Array.isArray(shape) ? { '*': shape[0] as Shape } : shape)) {
    for (const name of key === '*' ? Object.keys(fields) : [key.replace('?', '')]) {
      if (name in fields || !key.endsWith('?')) checkShape(fields[name], inner, `${pointer}/${name}`);
    }
  }
}
