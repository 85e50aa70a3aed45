// What translated WGSL calls. A reference is a list of scalars and an offset in it, and is marked if an index was past
// the end.
import { clamp, sum } from '../../../dist/util/collections.js';

/** Ends a run of a kernel that is faulty whatever its outputs. */
export class Fault extends Error {}

const FIT = { u32: (x) => x >>> 0, i32: (x) => x | 0, f32: Math.fround, bool: Number };

const OPERATORS = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b, scalar) => (scalar === 'f32' ? a * b : Math.imul(a, b)),
  '/': (a, b, scalar) => (b || scalar === 'f32' ? a / b : a),
  '%': (a, b) => a % b,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '<<': (a, b) => a << b,
  '>>': (a, b, scalar) => (scalar === 'u32' ? a >>> b : a >> b),
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
};

const ATOMICS = {
  atomicLoad: (old) => old,
  atomicStore: (_, given) => given,
  atomicAdd: OPERATORS['+'],
  atomicOr: OPERATORS['|'],
  atomicMin: Math.min,
  atomicMax: Math.max,
};

/** Textures are `rgba8unorm`, and are sampled at the nearest texel, clamped to the edge. */
const BUILTINS = {
  min: Math.min,
  max: Math.max,
  exp: (x) => Math.fround(Math.exp(x)),
  any: (flags) => Number(flags.some(Boolean)),
  dot: (left, right) => Math.fround(sum(left.map((x, index) => x * right[index]))),
  select: (otherwise, chosen, condition) => (condition ? chosen : otherwise),
  textureDimensions: ({ size }) => size,
  textureSampleLevel({ size, memory }, _sampler, position) {
    const [x, y] = size.map((side, axis) => clamp(Math.floor(position[axis] * side), 0, side - 1));
    return memory.slice(4 * (y * size[0] + x), 4 * (y * size[0] + x + 1)).map((byte) => byte / 255);
  },
  textureStore({ size, memory }, [x, y], color) {
    if (x >= size[0] || y >= size[1]) throw new Fault('writes past the end');
    memory.splice(4 * (y * size[0] + x), 4, ...color.map((channel) => Math.round(255 * clamp(channel, 0, 1))));
  },
};

/** `pastTheEnd` is what a read there gives: `zero`, or the `first` or `last` element. WGSL allows all three. */
export function operations({ pastTheEnd, maxIterations }) {
  const op = {
    iterations: 0,
    countIteration() {
      if (++op.iterations > maxIterations) throw new Fault('does not end');
    },
    element([memory, offset, isOutside], index, stride, count = memory.length / stride) {
      if (index >= 0 && index < count) return [memory, offset + index * stride, isOutside];
      return [memory, offset + (pastTheEnd === 'last' ? count - 1 : 0) * stride, true];
    },
    member: ([memory, offset, isOutside], within) => [memory, offset + within, isOutside],
    load([memory, offset, isOutside], width) {
      if (isOutside && pastTheEnd === 'zero') return width ? Array(width).fill(0) : 0;
      return width ? memory.slice(offset, offset + width) : memory[offset];
    },
    store([memory, offset, isOutside], given) {
      if (isOutside) throw new Fault('writes past the end');
      if (Array.isArray(given)) memory.splice(offset, given.length, ...given);
      else memory[offset] = given;
    },
    copy: (given) => (Array.isArray(given) ? [...given] : [given]),
    atomic(name, scalar, target, given) {
      const old = op.load(target, 0);
      if (name !== 'atomicLoad') op.store(target, FIT[scalar](ATOMICS[name](old, given)));
      return old;
    },
    binary(operator, scalar, left, right) {
      if (typeof left === 'number' && typeof right === 'number')
        return FIT[scalar](OPERATORS[operator](left, right, scalar));
      const list = Array.isArray(left) ? left : right;
      return list.map((_, index) => op.binary(operator, scalar, left[index] ?? left, right[index] ?? right));
    },
    construct(scalars, isScalar, given) {
      const parts = given.flat();
      const made = scalars.map((scalar, index) => FIT[scalar](parts[index] ?? parts[0] ?? 0));
      return isScalar ? made[0] : made;
    },
    builtin: (name, given) => BUILTINS[name](...given),
  };
  return op;
}
