import { dataBytes } from '../../data/contents.js';
import { childrenOf, type DataLayout } from '../../data/layout.js';
import { SCALARS } from '../../data/scalars.js';
import { levelsOf, MAX_MIP_LEVELS } from '../../data/texture-formats.js';
import { KINDS } from './compare.wgsl.js';
import type { Comparison } from './comparison.js';
import type { Rule } from './rules.js';

// The structs of compare.wgsl, as words.

/** Keeps rounding from making a tolerance of one step a little less than that. */
const STEP_SLACK = 1e-3;
const NO_RULE = [KINDS.padding, 32, 0, 0, 0, 0, 0];
const MAX_WORD = 2 ** 32 - 1;

/** The bytes between the places where a scalar may start. */
export function stepBytes({ rules }: Comparison): number {
  return Math.min(...[...rules.keys()].map(({ size }) => size));
}

export function packOutput(comparison: Comparison): Uint32Array<ArrayBuffer> {
  const { contents, nanMayMatch, rules } = comparison;
  const step = stepBytes(comparison);
  const levels = contents.texture ? levelsOf(contents.texture) : [];
  const length = Math.floor(dataBytes(contents) / step);
  const [rule] = rules.values();
  const head = [length, 8 * step, levels.length, Number(nanMayMatch), ...packRule(rule as Rule), 0];
  const words = new Uint32Array(head.length + 4 * MAX_MIP_LEVELS);
  const levelBytes = levels.flatMap((level) => [
    level.offset,
    level.paddedOffset,
    level.rowBytes,
    level.paddedRowBytes - level.rowBytes,
  ]);
  words.set([...head, ...levelBytes.map((bytes) => bytes / step)]);
  return words;
}

export function packNodes(comparison: Comparison): Uint32Array<ArrayBuffer> {
  const step = stepBytes(comparison);
  const nodes: DataLayout[] = [comparison.layout];
  const words: number[] = [];
  for (const node of nodes) {
    const children = childrenOf(node);
    const extent = [node.offset, node.size, 'stride' in node ? node.stride : node.size];
    words.push(...extent.map((bytes) => Math.min(MAX_WORD, bytes / step)), nodes.length, children.length);
    words.push(...('type' in node ? packRule(comparison.rules.get(node) as Rule) : NO_RULE));
    nodes.push(...children);
  }
  return Uint32Array.from(words);
}

function packRule({ type, atol, rtol, floor, floorAtZero, nearError }: Rule): number[] {
  const { bytes, bounds, norm } = SCALARS[type];
  const integer = bounds && (bounds[0] < 0 ? 'signed' : 'unsigned');
  const fraction = norm && (norm.least < 0 ? 'snorm' : 'unorm');
  const floats = Float32Array.of(norm ? atol * norm.scale + STEP_SLACK : atol, rtol, floor, floorAtZero, nearError);
  return [KINDS[integer ?? fraction ?? (type as 'f32' | 'f16')], 8 * bytes, ...new Uint32Array(floats.buffer)];
}
