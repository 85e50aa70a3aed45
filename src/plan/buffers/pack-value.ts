import type { Contents } from '../../data/contents.js';
import { SCALARS, unrepresentable, wholeWords } from '../../data/scalars.js';
import { below, invalid } from '../../spec/invalid.js';
import type { ExpressionSpec } from '../../spec/job/buffer-spec.js';
import { LIMITS } from '../../spec/limits.js';
import { own, range } from '../../util/collections.js';
import { quote, suggest } from '../../util/suggest.js';
import type { Layout } from '../../wgsl/reflect/layout.js';

/** Gives a leaf's number, or undefined where that needs a device. */
export type EvaluateLeaf = (spec: ExpressionSpec, pointer: string) => number | undefined;

/** Members that exist only to take up room may be left out. */
const PADDING = /^_|^pad(?:ding)?[_\d]*$|_pad(?:ding)?\d*$/i;

/** As in a fill's `values`. */
const NON_FINITE = new Set<unknown>(['NaN', 'Infinity', '-Infinity']);

/** Lays a `value` out as WGSL lays out the variable that it is bound to. */
export function packValue(value: unknown, layout: Layout, pointer: string, evaluate: EvaluateLeaf): Contents {
  const packer = new Packer(evaluate);
  packer.place(value, layout, 0, pointer);
  const bytes = wholeWords(Math.max(layout.size, packer.end));
  if (bytes > LIMITS.valueBytes) {
    throw invalid(
      pointer,
      `The variable takes ${bytes} bytes, and a value may have ${LIMITS.valueBytes}. Give a type and a length.`,
    );
  }
  const memory = new ArrayBuffer(bytes);
  for (const { layout, offset, number } of packer.leaves) new SCALARS[layout.type].view(memory, offset, 1)[0] = number;
  return { type: 'u32', length: bytes / 4, source: { kind: 'base64', base64: Buffer.from(memory).toString('base64') } };
}

class Packer {
  readonly leaves: { layout: Layout & { kind: 'scalar' }; offset: number; number: number }[] = [];
  end = 0;

  constructor(private readonly evaluate: EvaluateLeaf) {}

  place(value: unknown, layout: Layout, offset: number, pointer: string): void {
    if (layout.kind === 'scalar') this.scalar(value, layout, offset, pointer);
    else if (layout.kind === 'sequence') this.sequence(value, layout, offset, pointer);
    else this.struct(value, layout, offset, pointer);
  }

  private scalar(value: unknown, layout: Layout & { kind: 'scalar' }, offset: number, pointer: string): void {
    if (typeof value === 'object') throw invalid(pointer, `The shader has one ${layout.type} here. Give a number.`);
    const number = NON_FINITE.has(value) ? Number(value) : (this.evaluate(value as ExpressionSpec, pointer) ?? 0);
    const misfit = unrepresentable(layout.type, number);
    if (misfit) throw invalid(pointer, misfit);
    this.leaves.push({ layout, offset, number });
  }

  private sequence(value: unknown, layout: Layout & { kind: 'sequence' }, offset: number, pointer: string): void {
    const { element, stride, count } = layout;
    const items = Array.isArray(value) ? regroup(value, layout) : [];
    if (items.length === 0 || items.length !== (count ?? items.length)) {
      const width = element.kind === 'sequence' && scalarsIn(element);
      const flat = width ? `, or a flat one with ${width} numbers for each` : '';
      throw invalid(
        pointer,
        `The shader has ${count ?? 'one or more'} elements here. Give a list of that many${flat}.`,
      );
    }
    for (const [index, item] of items.entries())
      this.place(item, element, offset + index * stride, below(pointer, index));
    this.end = Math.max(this.end, offset + items.length * stride);
  }

  private struct(value: unknown, { members }: Layout & { kind: 'struct' }, offset: number, pointer: string): void {
    const names = members.map(({ name }) => name);
    if (typeof value !== 'object' || value === null || Array.isArray(value)) {
      throw invalid(pointer, `The shader has a struct here. Give an object with ${names.join(', ')}.`);
    }
    const known = new Set(names);
    const unknown = Object.keys(value).find((key) => !known.has(key));
    if (unknown !== undefined) {
      throw invalid(below(pointer, unknown), `The struct has no member ${quote(unknown)}. ${suggest(unknown, names)}`);
    }
    for (const member of members) {
      const given = own(value as Record<string, unknown>, member.name);
      const place = below(pointer, member.name);
      if (given !== undefined) this.place(given, member.layout, offset + member.offset, place);
      else if (!PADDING.test(member.name))
        throw invalid(place, `The struct's member ${quote(member.name)} is missing. Add it.`);
    }
  }
}

/** Undefined where there is a struct inside. */
function scalarsIn(layout: Layout): number | undefined {
  if (layout.kind !== 'sequence') return layout.kind === 'scalar' ? 1 : undefined;
  const each = scalarsIn(layout.element);
  return each && layout.count && each * layout.count;
}

/** A matrix, or an array of vectors, matrices or arrays, may come as one flat list. */
function regroup(items: unknown[], { element }: Layout & { kind: 'sequence' }): unknown[] {
  const width = element.kind === 'sequence' ? scalarsIn(element) : undefined;
  if (!width || items.some((item) => typeof item === 'object')) return items;
  if (items.length % width !== 0) return [];
  return range(items.length / width).map((index) => items.slice(index * width, (index + 1) * width));
}
