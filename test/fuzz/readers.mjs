import { Scope } from '../../dist/space/scope.js';
import { InvalidJob } from '../../dist/spec/invalid.js';
import { LIMITS } from '../../dist/spec/limits.js';
import { Random } from '../../dist/util/random.js';
import { Files } from '../../dist/wgsl/preprocess/files.js';
import { entryPoints } from '../../dist/wgsl/reflect/attributes.js';
import { ReflectionError } from '../../dist/wgsl/reflect/error.js';
import { layoutOf } from '../../dist/wgsl/reflect/layout.js';
import { resourcesOf } from '../../dist/wgsl/reflect/resources.js';
import { ParseError, parseLeniently } from '../../dist/wgsl/syntax/parse.js';
import { Template } from '../../dist/wgsl/transform/template.js';
import { assemble } from '../../dist/workloads/sparse/assemble.js';
import { BadMatrix } from '../../dist/workloads/sparse/matrix.js';
import { readMatrixMarket } from '../../dist/workloads/sparse/matrix-market.js';
import { prepare } from '../../dist/workloads/sparse/prepare.js';
import { DIRECTIVES, JOB_FILES, MATRIX } from './jobs.mjs';
import { mutateText } from './mutate.mjs';
import { analyseAll, CONSTANTS, EVERY_CONSTRUCT } from './wgsl.mjs';

const scope = Scope.ofProblem({ N: 100, WG: 64, UNROLL: 3, TYPE: 'f32' }, undefined, { starts: [0, 1, 5, 12] });
const sources = JOB_FILES.flatMap(({ engines = [] }) => engines.map(({ source }) => [source].flat().join('\n')));

const constants = CONSTANTS.map((text, index) => `const c${index} = ${text};`);
const constantsByTens = constants.flatMap((_, index) =>
  index % 10 ? [] : constants.slice(index, index + 10).join('\n'),
);

const HEADER = `#pragma once
#ifndef WG // the default
#define WG 64u
#endif
#define AT(list, i) list[(i) * \\
  STRIDE]
#define JOIN(a, ...) a ## __VA_ARGS__
`;
const MACROS = `#include "lib/header.wgsl"
#include <lib/header.wgsl>
#if defined(TYPE_F32) && (N / 3 > 0x10 || !UNROLL) /* a comment */
#define STRIDE (UNROLL << 1)
#elif N % 2 ? -1 : ~0u
#error no stride
#else
#undef AT
#endif
fn JOIN(load, 4)(i: u32) -> TYPE { return AT(x, AT(y, i + {{N}})) * WG; }
`;

/** Each reader either gives a result or throws one of its `refusals`. */
export const READERS = {
  expression: {
    seeds: [
      'ceil(N / (WG * UNROLL))',
      '32 <= WG <= limits.maxComputeWorkgroupSizeX && !(N % 2 == 1)',
      "TYPE == 'f32' ? max(1, -N, 2.5e3) : pow(2, log2(WG))",
      "lambda p: not p['WG'] // 2 ** -UNROLL in [1, 2] or N not in range(0, 9, 2) and True",
      'int(math.sqrt(N)) if WG == N == 64 else -2 ** 2',
      'starts[UNROLL] - starts[min(UNROLL, 2) - 1]',
    ],
    refusals: [InvalidJob],
    // The schema refuses longer ones.
    read: (text) => scope.compile(text.slice(0, LIMITS.expressionCharacters), '').value(scope.slots),
  },
  WGSL: {
    seeds: sources.flatMap((source) => [source, DIRECTIVES]),
    refusals: [InvalidJob, ReflectionError],
    read(text) {
      const module = parseLeniently(new Template(text, scope, '').specialise(scope.slots).code.text);
      // A plan reflects only the entry points that are dispatched.
      for (const entryPoint of entryPoints(module).slice(0, 2)) {
        for (const { declaration } of resourcesOf(module, entryPoint)) layoutOf(module, declaration);
      }
    },
  },
  'WGSL tree': {
    seeds: [...sources, EVERY_CONSTRUCT, ...constantsByTens],
    refusals: [ParseError],
    read(text) {
      // This is enough to pass each limit on nesting, and bench/parser.mjs tries greater lengths by themselves.
      const module = parseLeniently(text.slice(0, 4096));
      analyseAll(module);
      const [first] = module.unparsed;
      if (first) throw new ParseError(first.reason, first.offset);
    },
  },
  preprocessor: {
    seeds: [MACROS, HEADER],
    refusals: [InvalidJob],
    read(text, random) {
      const [source, header] = random.pick([
        [text, HEADER],
        [MACROS, text],
      ]);
      const surroundings = { files: Files.of({ 'lib/header.wgsl': header }), parameters: [] };
      const { code } = new Template(source, scope, '', surroundings).specialise(scope.slots);
      code.placeOf(random.below(code.text.length + 1));
    },
  },
  'Matrix Market': {
    seeds: [
      MATRIX,
      MATRIX.replace('symmetric', 'general'),
      MATRIX.replace('real', 'pattern').replace(/^(\d \d) [^7].*$/gm, '$1'),
    ],
    refusals: [BadMatrix],
    read(text, random) {
      const [bytes, blockSize] = [Buffer.from(text), random.pick([1, 2])];
      const cut = Math.floor(random.next() * bytes.length);
      const entries = readMatrixMarket([bytes.subarray(0, cut), bytes.subarray(cut)], bytes.length, blockSize);
      prepare(assemble(entries, blockSize), random.pick(['dilu', 'ilu0']));
    },
  },
};

export function fuzzReader({ seeds, refusals, read }, count, seed) {
  const random = new Random(seed);
  const outcome = { accepted: 0, refused: 0, faults: [], slowest: { ms: 0 } };
  for (let index = 0; index < count; index++) {
    const input = mutateText(random.pick(seeds), random);
    const startMs = performance.now();
    try {
      read(input, random);
      outcome.accepted++;
    } catch (error) {
      if (refusals.some((refusal) => error instanceof refusal)) outcome.refused++;
      else outcome.faults.push({ index, input, cause: error.stack });
    }
    const ms = performance.now() - startMs;
    if (ms > outcome.slowest.ms) outcome.slowest = { ms, index, input };
  }
  return outcome;
}
