import type { Contents } from '../data/contents.js';
import { SCALARS } from '../data/scalars.js';
import { type BufferSpec, isOutput } from '../job/buffer-spec.js';
import { below, invalid, mapAll } from '../job/invalid.js';
import type { Spec } from '../job/spec.js';
import type { Expression } from '../space/expression.js';
import type { Scope } from '../space/scope.js';
import { type BlobFiles, type FillContext, resolveFill } from './fills.js';
import type { Dataset, SharedBuffer } from './program.js';

export function bufferPointer(name: string, ...keys: string[]): string {
  return below('/buffers', name, ...keys);
}

export function blobIdsOf({ buffers }: Spec): string[] {
  return Object.values(buffers).flatMap(({ fill, expect }) => [fill?.blob ?? [], expect?.blob ?? []].flat());
}

/** The buffers whose size and contents follow from the problem alone. */
export function planDataset({ buffers, verify }: Spec, scope: Scope, blobs: BlobFiles): Dataset {
  const entries = mapAll(Object.entries(buffers), ([name, buffer]): [string, SharedBuffer][] => {
    checkFields(name, buffer);
    if (buffer.value !== undefined || buffer.scratch) return [];
    const { contents, context } = planContents(name, buffer, { scope, slots: scope.slots, blobs });
    if (!isOutput(buffer)) return [[name, { contents }]];
    const { atol, rtol, bounds } = SCALARS[contents.type];
    const tolerance = bounds ? { atol, rtol } : { atol: verify?.atol ?? atol, rtol: verify?.rtol ?? rtol };
    const expected = buffer.expect && resolveFill(buffer.expect, context, bufferPointer(name, 'expect'));
    return [[name, { contents, check: { ...tolerance, expected } }]];
  });
  return Object.fromEntries(entries.flat());
}

export function planContents(
  name: string,
  { type = 'u32', length: lengthSpec = 0, fill }: BufferSpec,
  where: Pick<FillContext, 'scope' | 'slots' | 'blobs'>,
): { contents: Contents; context: FillContext; lengthExpression: Expression } {
  const lengthExpression = where.scope.compile(lengthSpec, bufferPointer(name, 'length'));
  const isKnown = where.scope.canEvaluate(lengthExpression);
  const length = isKnown ? lengthExpression.number(where.slots) : Number.NaN;
  if (isKnown && !(Number.isSafeInteger(length) && length > 0)) {
    throw lengthExpression.fault(`the length is ${length}. It must be a whole number above 0; ceil() can help.`);
  }
  const context = { ...where, bufferName: name, type, length };
  const source = resolveFill(fill, context, bufferPointer(name, 'fill'));
  return { contents: { type, length, source }, context, lengthExpression };
}

function checkFields(name: string, buffer: BufferSpec): void {
  const refuse = (fields: (keyof BufferSpec)[], reason: string): void => {
    const found = fields.find((field) => buffer[field] !== undefined && buffer[field] !== false);
    if (found) throw invalid(bufferPointer(name, found), reason);
  };
  if (buffer.value !== undefined) {
    refuse(
      ['type', 'length', 'fill', 'scratch'],
      'A value takes its type and size from the shader. Remove this field.',
    );
    refuse(['output', 'expect'], 'A value cannot be checked. Give an output a type and a length instead.');
    return;
  }
  if (buffer.scratch) refuse(['output', 'expect'], 'Scratch memory is never checked. Remove this field, or scratch.');
  if (buffer.output === false) refuse(['expect'], 'expect makes a buffer an output. Remove it, or "output": false.');
  for (const field of ['type', 'length'] as const) {
    if (buffer[field] === undefined) throw invalid(bufferPointer(name, field), `Give a ${field}, or else a value.`);
  }
}
