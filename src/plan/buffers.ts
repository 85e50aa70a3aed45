import { bufferBytes, type Contents, type Source } from '../data/contents.js';
import { SCALARS } from '../data/scalars.js';
import { type BufferSpec, type Fill, isOutput } from '../job/buffer-spec.js';
import { below, InvalidJob, invalid, mapAll } from '../job/invalid.js';
import { LIMITS, stateLimit } from '../job/limits.js';
import type { Spec, TaskSpec } from '../job/spec.js';
import type { Scope } from '../space/scope.js';
import { sum } from '../util/collections.js';
import { type BlobFiles, type FillContext, resolveFill } from './fills.js';
import type { Dataset, SharedBuffer } from './program.js';

export function bufferPointer(name: string, ...keys: string[]): string {
  return below('/buffers', name, ...keys);
}

export function blobIdsOf({ buffers, parts = [] }: Spec): string[] {
  const all = [buffers, ...parts.map((part) => part.buffers ?? {})].flatMap(Object.values<BufferSpec>);
  return all.flatMap(({ fill, expect }) => [fill?.blob ?? [], expect?.blob ?? []].flat());
}

/** The buffers whose size and contents follow from the problem alone. */
export function planDataset({ buffers, verify }: TaskSpec, scope: Scope, blobs: BlobFiles): Dataset {
  const entries = mapAll(Object.entries(buffers), ([name, buffer]): [string, SharedBuffer][] => {
    checkFields(name, buffer);
    if (buffer.value !== undefined || buffer.scratch) return [];
    const { contents, context } = planContents(name, buffer, { scope, slots: scope.slots, blobs });
    if (!isOutput(buffer)) return [[name, { contents }]];
    const { atol, rtol, bounds } = SCALARS[contents.type];
    const tolerance = bounds ? { atol, rtol } : { atol: verify?.atol ?? atol, rtol: verify?.rtol ?? rtol };
    return [[name, { contents, check: { ...tolerance, ...(buffer.expect && planExpected(buffer.expect, context)) } }]];
  });
  return Object.fromEntries(entries.flat());
}

/** A length that waits on a device's limits counts as 0. */
export function datasetBytes(dataset: Dataset): number {
  return sum(Object.values(dataset).map(({ contents }) => bufferBytes(contents) || 0));
}

/** A worker checks this again: only it knows every length, and the memory is its own. */
export function checkDatasetSize(dataset: Dataset): void {
  const bytes = datasetBytes(dataset);
  if (bytes <= LIMITS.bufferBytes) return;
  throw invalid('/buffers', `The buffers come to ${bytes} bytes. Shorten them. ${stateLimit('bufferBytes')}`);
}

function planExpected(expect: Fill, context: FillContext): { expected: Source } | { isPerConfig: true } {
  if (expect.host) return { isPerConfig: true };
  try {
    return { expected: resolveFill(expect, 'expect', context) };
  } catch (error) {
    // An expression may use a parameter. If its fault is another, it shows again under each engine's names.
    if (error instanceof InvalidJob && (expect.expression ?? expect.constant) !== undefined)
      return { isPerConfig: true };
    throw error;
  }
}

export function planContents(
  name: string,
  { type = 'u32', length: lengthSpec = 0, fill }: BufferSpec,
  where: Pick<FillContext, 'scope' | 'slots' | 'blobs' | 'reads'>,
): { contents: Contents; context: FillContext } {
  const lengthExpression = where.scope.compile(lengthSpec, bufferPointer(name, 'length'));
  for (const slot of lengthExpression.reads) where.reads?.add(slot);
  const isKnown = where.scope.canEvaluate(lengthExpression);
  const length = isKnown ? lengthExpression.number(where.slots) : Number.NaN;
  if (isKnown && !(Number.isSafeInteger(length) && length > 0)) {
    throw lengthExpression.fault(`the length is ${length}. It must be a whole number above 0; ceil() can help.`);
  }
  const context = { ...where, bufferName: name, type, length };
  const source = resolveFill(fill, 'fill', context);
  return { contents: { type, length, source }, context };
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
