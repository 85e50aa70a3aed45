import { crc32 } from 'node:zlib';
import { bufferBytes, type Contents, dataBytes, type Source } from '../../data/contents.js';
import { INDEX_NAME, TEXEL_NAMES } from '../../data/expression-fill.js';
import { DEFAULT_RANDOM_MAX } from '../../data/member-fill.js';
import { type ElementType, SCALARS, toScalar, unrepresentable } from '../../data/scalars.js';
import type { Slots } from '../../formula/operators.js';
import type { Scope } from '../../space/scope.js';
import { below, type InvalidJob, invalid, missingBlob } from '../../spec/invalid.js';
import type { Fill, Scalar } from '../../spec/job/buffer-spec.js';
import type { TextureShape } from '../../spec/job/texture-spec.js';
import { resolveHostCall } from './host-calls.js';
import { NEGATIVE_ZERO } from './negative-zeros.js';

/** The blobs that a job names, as local files. */
export type BlobFiles = ReadonlyMap<string, { path: string; bytes: number }>;

export interface FillContext {
  bufferName: string;
  type: ElementType;
  texture?: TextureShape;
  /** NaN while it depends on a device that is not yet known. */
  length: number;
  scope: Scope;
  slots: Slots;
  blobs: BlobFiles;
  /** Gains the slots that the contents depend on. */
  reads?: Set<number>;
  /** Takes, in place of a throw, a number that does not fit the buffer's type, as it may yet fit a struct's member. */
  onMisfit?(fault: InvalidJob): void;
}

const BASE64 = /^[\w+/\s-]*={0,2}$/;

/** Checks a fill against its buffer, and settles everything that it leaves open. */
export function resolveFill(fill: Fill | undefined, role: 'fill' | 'expect', context: FillContext): Source {
  if (!fill) return { kind: 'zeros' };
  const place = below('/buffers', context.bufferName, role, Object.keys(fill)[0] ?? '');
  if (fill.host && context.texture) throw invalid(place, 'Host functions serve buffers only, not textures.');
  if (fill.host) return resolveHostCall(fill.host, role, context, place);
  if (fill.npy) throw new Error(`${place} was not converted when the job was admitted.`);
  if (fill.random) return random(fill.random, context, place);
  if (fill.values) return values(fill.values, context, place);
  if (fill.base64 !== undefined) return base64(fill.base64, context, place);
  if (fill.blob !== undefined) return blob(fill.blob, context, place);
  const isIndexed = fill.expression !== undefined;
  const spec = fill.expression ?? fill.constant ?? 0;
  const scope = context.scope.child();
  const texelNames = context.texture ? TEXEL_NAMES.filter((name) => !scope.names.has(name)) : [];
  const indexNames = isIndexed ? [INDEX_NAME, ...texelNames] : [];
  for (const name of indexNames) scope.bind(name, 0);
  const expression = scope.compile(spec, place);
  for (const slot of expression.reads) context.reads?.add(slot);
  const first = expression.number([...context.slots, ...indexNames.map(() => 0)]);
  if (scope.canEvaluate(expression)) assertFits(context, first, place);
  if (!isIndexed && Object.is(first, -0)) return { kind: 'constant', value: NEGATIVE_ZERO };
  if (!isIndexed) return first === 0 ? { kind: 'zeros' } : { kind: 'constant', value: toScalar(first) };
  return { kind: 'expression', expression: spec, scope: scope.valuesFor(expression, context.slots), pointer: place };
}

function assertFits({ type, onMisfit }: FillContext, value: number, pointer: string): void {
  const misfit = unrepresentable(type, value);
  if (!misfit) return;
  if (!onMisfit) throw invalid(pointer, misfit);
  onMisfit(invalid(pointer, misfit));
}

function random(given: NonNullable<Fill['random']>, context: FillContext, pointer: string): Source {
  const defaultMax = DEFAULT_RANDOM_MAX[SCALARS[context.type].bounds ? 'integer' : 'float'];
  // A seed from the name keeps two unseeded inputs from being equal, which would hide a kernel that swaps them.
  const { min = 0, max = defaultMax, seed = crc32(context.bufferName) } = given;
  assertFits(context, min, below(pointer, 'min'));
  assertFits(context, max, below(pointer, 'max'));
  if (max < min) throw invalid(below(pointer, 'max'), `max (${max}) is under min (${min}). Give a larger max.`);
  return { kind: 'random', min, max, seed };
}

function values(given: Scalar[], context: FillContext, pointer: string): Source {
  const { type, length } = context;
  if (given.length !== length && !Number.isNaN(length)) {
    throw invalid(pointer, `There are ${given.length} values, but the buffer's length is ${length}. Make them equal.`);
  }
  const misfitAt = given.findIndex((value) => unrepresentable(type, Number(value)));
  if (misfitAt >= 0) assertFits(context, Number(given[misfitAt]), below(pointer, misfitAt));
  return { kind: 'values', values: given };
}

function base64(text: string, context: FillContext, pointer: string): Source {
  if (!BASE64.test(text.trimEnd())) throw invalid(pointer, 'This is not base64. Encode the little-endian bytes.');
  assertBytes(Buffer.from(text, 'base64').length, context, pointer);
  return { kind: 'base64', base64: text };
}

function blob(id: string, context: FillContext, pointer: string): Source {
  const file = context.blobs.get(id);
  if (!file) throw missingBlob(pointer, id);
  assertBytes(file.bytes, context, pointer);
  return { kind: 'blob', id };
}

function assertBytes(bytes: number, shape: Omit<Contents, 'source'>, pointer: string): void {
  if (Number.isNaN(shape.length) || bytes === dataBytes(shape) || bytes === bufferBytes(shape)) return;
  const needed = `${shape.length} ${shape.type} values take ${dataBytes(shape)}`;
  throw invalid(
    pointer,
    `The data has ${bytes} bytes, but ${needed}. Correct the ${shape.texture ? 'size, the format' : 'length, the type'} or the data.`,
  );
}
