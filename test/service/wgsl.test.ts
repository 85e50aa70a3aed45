import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import type { EngineSpec } from '../../src/spec/job/engine-spec.js';
import type { JobSpec } from '../../src/spec/job/job-spec.js';
import { packagePath } from '../../src/util/package.js';
import { analyse } from '../../src/wgsl/semantics/analyse.js';
import { scalarOf, spell } from '../../src/wgsl/semantics/types.js';
import { parse } from '../../src/wgsl/syntax/parse.js';
import { walk } from '../../src/wgsl/syntax/tree.js';
import { CONSTANTS, EVERY_CONSTRUCT } from '../fuzz/wgsl.mjs';
import { statusBy, trialOf } from '../support/replies.js';
import { sharedService } from '../support/service.js';

const service = sharedService();

/** As text, since parsing it would lose a zero's sign. */
const fileText = (name: string): string => readFileSync(packagePath(`test/jobs/wgsl/${name}.json`), 'utf8');

/** An engine whose `body` must write 7 to y[0]. `header` starts on line 1. */
function seven(name: string, header: string, body: string, changes: Partial<EngineSpec> = {}): EngineSpec {
  const binding = '@group(0) @binding(0) var<storage, read_write> y: array<f32>;';
  const source = `${header}\n${binding}\n@compute @workgroup_size(1) fn main() {\n${body}\n}`;
  return { name, source, dispatches: [{ workgroups: [1] }], ...changes };
}

function sevens(engines: EngineSpec[], changes: Partial<JobSpec> = {}): JobSpec {
  const buffers = { y: { type: 'f32', length: 1, expect: { constant: 7 } } } as const;
  return { name: 'sevens', buffers, engines, timing: { strategy: 'halt', maxRuns: 1 }, ...changes };
}

async function expectAllOk(spec: JobSpec | string): Promise<void> {
  const { job, trials } = await service.run(spec);
  expect(trials.filter(({ status }) => status !== 'ok')).toEqual([]);
  expect(job.status).toBe('succeeded');
}

test.each([
  ...['param-f16', 'param-vec4', 'param-workgroup', 'count-ceil', 'count-vec-member', 'count-alias-float'],
  ...['lrm-blank', 'i32-min', 'negative-zero'],
])('every config of %s is right', (name) => expectAllOk(fileText(name)));

describe('the compiler agrees with the analysis', () => {
  test('on the type and value of each constant', async () => {
    const module = parse(CONSTANTS.map((text, index) => `const c${index} = ${text};`).join(''));
    const analysis = analyse(module);
    const checks = module.items.map(({ initializer }, index) => {
      const [type, value] = [analysis.typeOf(initializer), analysis.valueOf(initializer)];
      const scalar = scalarOf(type)?.name ?? '';
      const parts = [value].flat().map((part, axis) => {
        const own = `c${index}${type.kind === 'vector' ? `[${axis}]` : ''}`;
        return typeof part === 'number'
          ? `abs(f32(${own}) - (${part})) <= ${1e-6 * Math.abs(part)}`
          : `${own} == ${part}`;
      });
      // Only an abstract number converts to f16, and a pointer's type shows what it became by itself.
      const typing = `var v = c${index}${scalar === 'abstract-int' ? ' % 2' : ''}; let p: ptr<function, ${spell(type)}> = &v;`;
      const abstract = scalar.startsWith('abstract') ? `_ = c${index} * 0 * 1h;` : '';
      return `{ const c${index} = ${CONSTANTS[index]}; const_assert ${parts.join(' && ')}; ${typing} ${abstract} }`;
    });
    await expectAllOk(sevens([seven('constants', 'enable f16;', `${checks.join('\n')}\ny[0] = 7;`)]));
  });

  test('on the type of each local, in a shader with every construct', async () => {
    const module = parse(EVERY_CONSTRUCT);
    const locals = [];
    walk(module, (node) => void (node.kind === 'let' && locals.push(node)));
    const source = locals.reduceRight((text, local) => {
      const typed = `: ${spell(analyse(module).typeOfDeclared(local))}`;
      return text.slice(0, local.name.end) + typed + text.slice(local.name.end);
    }, EVERY_CONSTRUCT);
    expect(locals.length).toBeGreaterThan(4);
    await expectAllOk(sevens([seven('all', '', '', { source })]));
  });
});

test("a job's name hides none of WGSL's own, though the shader uses both", () =>
  expectAllOk(
    sevens([
      seven('function', '', 'y[0] = step(0.0, 1.0) - step;', { parameters: { step: [-6] } }),
      seven('space', 'var<workgroup> t: f32;', 't = workgroup; y[0] = t;', { parameters: { workgroup: [7] } }),
      seven('type', '', 'if vec4 { y[0] = vec4<f32>(7).x; } else { y[0] = 7; }', {
        parameters: { vec4: [true, false] },
      }),
      seven('alias', '', 'var a: storage = 7; y[0] = f32(a);', { parameters: { storage: ['u32', 'f32'] } }),
      seven('macro', '#if f16\nenable f16;\nalias T = f16;\n#else\nalias T = f32;\n#endif', 'y[0] = f32(T(7));', {
        parameters: { f16: [true, false] },
      }),
      seven('extension', '#if subgroups\nenable subgroups;\n#endif', 'y[0] = select(7.0, 7.0, subgroups);', {
        parameters: { subgroups: [true, false] },
      }),
    ]),
  ));

test('the lowest i32 arrives in every way', () => {
  const [parameters, check] = [{ X: [-(2 ** 31)] }, 'y[0] = select(0.0, 7.0, X + 2147483647i == -1);'];
  return expectAllOk(
    sevens([
      seven('override', 'override X = 1i;', check, { parameters }),
      seven('macro', '#define X 1i', check, { parameters }),
      seven('placeholder', '', check.replace('X', '{{X}}i'), { parameters }),
    ]),
  );
});

test('a number that does not fit its type is named, and costs only its config', async () => {
  const parameters = { OFF: [1.5, 7] };
  const engines = [
    seven('override', 'override OFF = 1i;', 'y[0] = f32(OFF);', { parameters }),
    seven('typed', 'const OFF: u32 = 1;', 'y[0] = f32(OFF);', { parameters }),
    seven('macro', '#define OFF 1u', 'y[0] = f32(OFF);', { parameters }),
    seven('placeholder', '', 'y[0] = f32({{OFF}}u);', { parameters }),
  ];
  const { trials } = await service.run(sevens(engines));
  for (const [index, { name }] of engines.entries()) {
    const own = trials.filter(({ engine }) => engine === name);
    expect(statusBy('OFF', own), name).toEqual({ 1.5: 'compile-error', 7: 'ok' });
    const message = expect.stringMatching(/1\.5.*whole number/);
    expect(own.find(({ error }) => error)?.error).toMatchObject({ message, line: index < 2 ? 1 : 4 });
  }
});

test('a whole number that is written with a point is a float, unless the shader needs an integer', () => {
  const engines = [
    seven('bare', '', 'y[0] = 6.5 + 1 / A;'),
    seven('placeholder', '', 'let half = 1 / {{A}}; y[0] = 6.5 + f32(half);'),
    seven('macro', '#define HALF (1 / P)', 'y[0] = 6.5 + HALF;', { parameters: { P: ['2.0'] } }),
    seven('both', '', 'var a: array<f32, N>; y[0] = 6.5 + 1 / A + a[1];'),
    seven('suffix', '', 'y[0] = f32({{N}}u + 3);'),
    seven('compared', '', 'for (var i = 0u; i < N; i++) { y[0] = f32(i + 4); }'),
    seven('passed', 'fn f(n: u32) -> u32 { return n; }', 'let n = N; y[0] = f32(f(u32(n)) + f(N) - 1);'),
    seven('whole', '', 'y[0] = 7 + 1 / W;'),
  ];
  const spec = sevens(engines, { problem: { A: '2.0', N: '4.0', W: 2 } });
  return expectAllOk(JSON.stringify(spec).replace(/"(\d\.0)"/g, '$1'));
});

test('a negative zero keeps its sign in a constant and in a value', () => {
  const header = `@group(0) @binding(1) var<storage> a: array<u32>;
    @group(0) @binding(2) var<uniform> b: vec2f; @group(0) @binding(3) var<uniform> c: f32;`;
  const body = 'y[0] = f32((a[0] >> 31) + (bitcast<u32>(b.y) >> 30) + (bitcast<u32>(c) >> 29));';
  const spec = sevens([seven('zeros', header, body, { dispatches: [{ workgroups: [1], values: { c: 'ZERO' } }] })]);
  Object.assign(spec.buffers, { a: { type: 'f32', length: 1, fill: { constant: 'ZERO' } }, b: { value: [0, 'ZERO'] } });
  return expectAllOk(JSON.stringify(spec).replaceAll('"ZERO"', '-0.0'));
});

test("a local that hides a job's value is warned of, and one that carries it is not", async () => {
  const hidden = async (spec: JobSpec | string): Promise<string[]> => {
    const { id, warnings } = await service.post(spec);
    await service.finish(id);
    return warnings.filter(({ code }) => code === 'hidden-value').map(({ message }) => message);
  };
  expect(await hidden(fileText('name-shadowed-local'))).toEqual([
    expect.stringMatching(/Line 3 declares a local PER.*does not reach the shader/),
  ]);
  const [parameters, write] = [{ P: [7] }, 'y[0] = f32(P);'];
  const engines = [
    seven('let', '', `let P = 7u; ${write}`, { parameters }),
    seven('var', '', `var P = 7u; ${write}`, { parameters }),
    seven('twice', 'const P = 7u; const_assert P > 0;', `const P = 7u; ${write}`, { parameters }),
    seven('derived', '', 'const D = 7u; y[0] = f32(D);', { parameters, derived: { D: 'P' } }),
    seven('filled', '', `const P = {{P}}u; ${write}`, { parameters }),
    seven('converted', '', `let P = u32(P); ${write}`, { parameters }),
    seven('passed', `fn f(P: u32) { ${write} }`, 'f(P);', { parameters }),
  ];
  const named = (await hidden(sevens(engines))).map((message) => /"(\w+)"/.exec(message)?.[1]);
  expect(named).toEqual(['let', 'var', 'twice', 'derived']);
});

test('a subgroup size that the device lacks is unsupported', async () => {
  const { subgroupMinSize, subgroupMaxSize } = service.device.limits;
  const spec = JSON.parse(fileText('subgroup-size'));
  const [least, most] = [subgroupMinSize / 2, subgroupMaxSize * 2];
  spec.engines[0].parameters.SG = [least, subgroupMaxSize, most];
  spec.engines[0].workgroupSize = [most];
  const { trials } = await service.run(spec);
  expect(statusBy('SG', trials)).toEqual({ [least]: 'unsupported', [subgroupMaxSize]: 'ok', [most]: 'unsupported' });
  expect(trials.find(({ config }) => config.SG === most)?.error).toMatchObject({
    limit: 'subgroupMaxSize',
    requested: most,
  });
});

test("source that is not parsed still takes values, and gets the compiler's diagnostic on its own line", async () => {
  const engines = [seven('broken', 'const A = 1u;', 'y[0] = f32(A + B) +\n  ;', { parameters: { A: [1000], B: [6] } })];
  const { trials } = await service.run(sevens(engines));
  expect(trialOf(trials, 'broken')).toMatchObject({ status: 'compile-error', error: { line: 5, column: 3 } });
});
