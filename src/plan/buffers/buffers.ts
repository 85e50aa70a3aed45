import { bufferBytes, type Contents, type Source } from '../../data/contents.js';
import { SCALARS } from '../../data/scalars.js';
import { elementCount, isDepth, texelOf } from '../../data/texture-formats.js';
import type { Scope } from '../../space/scope.js';
import { below, InvalidJob, invalid, mapAll } from '../../spec/invalid.js';
import { type BufferSpec, type ExpressionSpec, type Fill, isOutput } from '../../spec/job/buffer-spec.js';
import type { Spec, TaskSpec } from '../../spec/job/job-spec.js';
import { LIMITS, stateLimit } from '../../spec/limits.js';
import { sum } from '../../util/collections.js';
import type { Dataset, SharedBuffer } from '../program.js';
import { type BlobFiles, type FillContext, resolveFill } from './fills.js';
import { checkSampler, shapeOf } from './textures.js';

export function bufferPointer(name: string, ...keys: string[]): string {
  return below('/buffers', name, ...keys);
}

export function blobIdsOf({ buffers, parts = [] }: Spec): string[] {
  const all = [buffers, ...parts.map((part) => part.buffers ?? {})].flatMap(Object.values<BufferSpec>);
  return all.flatMap(({ fill, expect }) => [fill?.blob ?? [], expect?.blob ?? []].flat());
}

/**
 * The buffers whose size and contents follow from the problem alone, each taken as an array of its own type. `misfits`
 * are faults unless the buffer's variable turns out to have members of other types.
 */
export function planDataset(
  { buffers, verify }: TaskSpec,
  scope: Scope,
  blobs: BlobFiles,
): { dataset: Dataset; misfits: { name: string; fault: InvalidJob }[] } {
  const misfits: { name: string; fault: InvalidJob }[] = [];
  const entries = mapAll(Object.entries(buffers), ([name, buffer]): [string, SharedBuffer][] => {
    checkFields(name, buffer);
    if (buffer.value !== undefined || buffer.scratch || buffer.sampler) return [];
    const onMisfit = (fault: InvalidJob): void => void misfits.push({ name, fault });
    const { contents, context } = planContents(name, buffer, { scope, slots: scope.slots, blobs, onMisfit });
    if (!isOutput(buffer)) return [[name, { contents }]];
    if (SCALARS[contents.type].bounds && (buffer.atol || buffer.rtol)) onMisfit(integerTolerance(name, buffer));
    if (buffer.unordered) checkUnordered(name, buffer, contents);
    const check = {
      stated: { atol: buffer.atol ?? verify?.atol, rtol: buffer.rtol ?? verify?.rtol },
      ...(buffer.unordered && { unordered: true }),
      ...(buffer.expect && planExpected(buffer.expect, context)),
    };
    return [[name, { contents, check }]];
  });
  return { dataset: Object.fromEntries(entries.flat()), misfits };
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

export function integerTolerance(name: string, { atol }: BufferSpec): InvalidJob {
  return invalid(bufferPointer(name, atol ? 'atol' : 'rtol'), 'Integers must be equal. Remove this tolerance.');
}

function checkUnordered(name: string, { texture, expect }: BufferSpec, contents: Contents): void {
  const refuse = (cause: string): never => {
    throw invalid(bufferPointer(name, 'unordered'), cause);
  };
  if (texture) refuse("A texture's texels keep their places. Remove this field.");
  if (expect?.host) refuse('A host function looks for each element in its place. Remove this field.');
  const bytes = bufferBytes(contents);
  if (bytes > LIMITS.unorderedBytes)
    refuse(`The buffer has ${bytes} bytes, and an unordered one may have ${LIMITS.unorderedBytes}. Shorten it.`);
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

type Where = Pick<FillContext, 'scope' | 'slots' | 'blobs' | 'reads' | 'onMisfit'>;

export function planContents(
  name: string,
  buffer: BufferSpec,
  where: Where,
): { contents: Contents; context: FillContext } {
  const shape = planShape(name, buffer, where);
  const context = { ...where, bufferName: name, ...shape };
  return { contents: { ...shape, source: resolveFill(buffer.fill, 'fill', context) }, context };
}

function planShape(
  name: string,
  { type = 'u32', length = 0, texture }: BufferSpec,
  where: Where,
): Omit<Contents, 'source'> {
  if (!texture) return { type, length: extent('length', length, bufferPointer(name, 'length'), where) };
  const pointer = bufferPointer(name, 'texture');
  const sides = mapAll(texture.size, (side, axis) => extent('size', side, below(pointer, 'size', axis), where));
  const mipLevels = extent('number of levels', texture.mipLevels ?? 1, below(pointer, 'mipLevels'), where);
  const shape = shapeOf(texture, sides, mipLevels, pointer);
  return { type: texelOf(texture.format).type, length: elementCount(shape), texture: shape };
}

/** NaN while it waits on a device's limits. */
function extent(what: string, spec: ExpressionSpec, pointer: string, { scope, slots, reads }: Where): number {
  const expression = scope.compile(spec, pointer);
  for (const slot of expression.reads) reads?.add(slot);
  if (!scope.canEvaluate(expression)) return Number.NaN;
  const value = expression.number(slots);
  if (Number.isSafeInteger(value) && value > 0) return value;
  throw expression.fault(`the ${what} is ${value}. It must be a whole number above 0; ceil() can help.`);
}

function checkFields(name: string, buffer: BufferSpec): void {
  const refuse = (fields: (keyof BufferSpec)[], reason: string): void => {
    const found = fields.find((field) => buffer[field] !== undefined && buffer[field] !== false);
    if (found) throw invalid(bufferPointer(name, found), reason);
  };
  if (!isOutput(buffer)) refuse(['atol', 'rtol'], 'Only an output has a tolerance. Remove this, or add "output".');
  if (!isOutput(buffer)) refuse(['unordered'], 'Only an output is compared. Remove this, or add "output".');
  if (!buffer.scratch) refuse(['levels'], 'Only scratch memory has levels. Remove this, or add "scratch".');
  if (buffer.sampler) {
    const others = (Object.keys(buffer) as (keyof BufferSpec)[]).filter((field) => field !== 'sampler');
    refuse(others, 'A sampler holds no data. Remove this field.');
    checkSampler(buffer.sampler, bufferPointer(name, 'sampler'));
    return;
  }
  if (buffer.texture) refuse(['type', 'length', 'value'], 'A texture has a format and a size. Remove this field.');
  if (buffer.texture && isDepth(buffer.texture.format))
    refuse(['output', 'expect', 'unordered'], 'A compute shader cannot write a depth texture. Remove this field.');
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
  if (buffer.texture) return;
  for (const field of ['type', 'length'] as const) {
    if (buffer[field] === undefined) throw invalid(bufferPointer(name, field), `Give a ${field}, or else a value.`);
  }
}
