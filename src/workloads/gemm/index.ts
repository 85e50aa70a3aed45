import { readFileSync } from 'node:fs';
import { type Static, Type } from '@sinclair/typebox';
import { below, invalid, mapAll } from '../../spec/invalid.js';
import type { BufferSpec } from '../../spec/job/buffer-spec.js';
import { Choice, Closed } from '../../spec/schema.js';
import { at } from '../../util/collections.js';
import type { Expansion, Workload } from '../workload.js';
import { ENGINES } from './engines.js';
import { Shape } from './shape.js';
import { storageOf } from './storage.js';

const SuiteFields = {
  suite: Choice(['deepbench'], { description: "In place of a shape: DeepBench's, as cases." }),
  set: Choice(['training', 'inference-server', 'inference-device'], { description: 'With suite: only this set.' }),
  stride: Type.Integer({ minimum: 1, description: 'With suite: only every so many shapes, from the first.' }),
};
const Fields = Type.Partial(Closed({ ...Shape.properties, ...SuiteFields }));
type Fields = Static<typeof Fields>;

const DEFAULTS = {
  type: 'f32',
  transA: false,
  transB: false,
  transC: false,
  columnMajor: false,
  alpha: 1,
  beta: 0,
} as const;
const LEADING = ['lda', 'ldb', 'ldc'] as const;
const FREE_IN_A_SUITE = ['suite', 'set', 'stride', 'type', 'alpha', 'beta'];
const SEARCH = { shape: { maxTrials: 400, maxSeconds: 13 }, suite: { maxTrials: 64 } };
/** Far past what any device holds. */
const MOST_ELEMENTS = 2 ** 40;
/** Filling a larger C costs seconds, and the kernel that would read it is the same as for a small one. */
const MOST_POISONED = 2 ** 22;

export const gemm: Workload<typeof Fields> = {
  description: 'C = alpha * op(A) * op(B) + beta * C, in f32 or f16, in any layout.',
  fields: Fields,
  hostArguments: { gemm: Shape },
  problemOf: completeShape,
  problemDefaults: {
    // The sizes have no default, and without one of them nothing else is filled in.
    m: 'm',
    n: 'n',
    k: 'k',
    ...Object.fromEntries(Object.entries(DEFAULTS).map(([name, value]) => [name, JSON.stringify(value)])),
    lda: 'transA == columnMajor ? k : m',
    ldb: 'transB == columnMajor ? n : k',
    ldc: 'transC == columnMajor ? n : m',
  },
  expand(fields): Expansion {
    const shapes = fields.suite ? suiteShapes(fields) : [completeShape(fields)];
    const problem = at(shapes, 0);
    const varying = ({ m, n, k, transA, transB, lda, ldb, ldc }: Shape) => ({ m, n, k, transA, transB, lda, ldb, ldc });
    return {
      problem,
      cases: fields.suite && shapes.map(varying),
      buffers: buffersFor(problem),
      engines: ENGINES.filter(({ suits }) => shapes.some(suits)).map(({ spec }) => spec),
      throughput: { flops: '2 * m * n * k' },
      search: SEARCH[fields.suite ? 'suite' : 'shape'],
    };
  },
};

function completeShape(fields: Fields): Shape {
  const stray = Object.keys(SuiteFields).find((field) => field in fields);
  if (stray) throw invalid(below('/workload', stray), `${stray} picks shapes from a suite. Give suite, or remove it.`);
  mapAll(['m', 'n', 'k'] as const, (size) => {
    if (!fields[size]) throw invalid(below('/workload', size), `Give ${size}, or else "suite": "deepbench".`);
  });
  const sized = { m: 0, n: 0, k: 0, ...DEFAULTS, ...fields };
  const stored = storageOf(sized);
  const [lda = 0, ldb = 0, ldc = 0] = mapAll(LEADING, (name) => {
    const { lines, width, linesAreRows } = stored[name];
    if (lines * (fields[name] ?? width) > MOST_ELEMENTS) {
      throw invalid(
        name === 'ldb' ? '/workload/n' : '/workload/m',
        `A matrix would have over ${MOST_ELEMENTS} elements. Give smaller sizes.`,
      );
    }
    if ((fields[name] ?? width) >= width) return fields[name] ?? width;
    const line = linesAreRows ? 'row' : 'column';
    throw invalid(
      below('/workload', name),
      `${name} is ${fields[name]}, but a ${line} has ${width} elements. Give at least that.`,
    );
  });
  return { ...sized, lda, ldb, ldc };
}

function suiteShapes(fields: Fields): Shape[] {
  const fixed = Object.keys(fields).find((field) => !FREE_IN_A_SUITE.includes(field));
  if (fixed) throw invalid(below('/workload', fixed), `The suite gives each shape its own ${fixed}. Remove it.`);
  const { suite: _suite, set, stride = 1, ...common } = fields;
  const sets: Record<string, number[][]> = JSON.parse(
    readFileSync(new URL('deepbench.json', import.meta.url), 'utf8'),
  ).sets;
  return (set ? (sets[set] ?? []) : Object.values(sets).flat())
    .filter((_, index) => index % stride === 0)
    .map(([m, n, k, transA, transB]) =>
      completeShape({ ...common, m, n, k, transA: !!transA, transB: !!transB, columnMajor: true }),
    );
}

function buffersFor({ type, beta }: Shape): Record<string, BufferSpec> {
  const random = (seed: number) => ({ random: { min: -1, max: 1, seed } });
  // Under beta 0, a NaN in C shows a kernel that reads it all the same, or skips an element, or writes the padding.
  const poison = { constant: `m * n <= ${MOST_POISONED} || ldc > (transC == columnMajor ? n : m) ? NaN : 0` };
  const names = Object.keys(Shape.properties);
  return {
    a: { type, length: 'lda * (transA == columnMajor ? m : k)', fill: random(1) },
    b: { type, length: 'ldb * (transB == columnMajor ? k : n)', fill: random(2) },
    c: {
      type,
      length: 'ldc * (transC == columnMajor ? m : n)',
      fill: beta === 0 ? poison : random(3),
      expect: { host: { function: 'gemm', arguments: Object.fromEntries(names.map((name) => [name, name])) } },
    },
    partial: { type: 'f32', length: '4 * QUADS * SPLIT', scratch: true },
  };
}
