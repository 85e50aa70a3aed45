// Times the validation of jobs that are as awkward as the limits allow.
// Usage: node bench/validation.mjs [part of a name]

import { admit } from '../dist/plan/job/admit.js';
import { JobPlan } from '../dist/plan/job/job-plan.js';
import { InvalidJob } from '../dist/spec/invalid.js';

const MAIN = '@compute @workgroup_size(1) fn main() {}';
const SOURCE_CHARACTERS = 1_000_000;

const list = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const named = (count, prefix, value) => Object.fromEntries(list(count, (index) => [`${prefix}${index}`, value]));
const filled = (unit, characters = SOURCE_CHARACTERS) => unit.repeat(characters / unit.length);
const inMain = (body) => `@compute @workgroup_size(1) fn main() { _ = N; ${body} }`;
const engines = (count, fields) =>
  list(count, (index) => ({ name: `e${index}`, source: MAIN, dispatches: [{ workgroups: [1] }], ...fields }));
const cases = list(1024, (N) => ({ N }));
const variable = (name, type) => `@group(0) @binding(0) var<storage> ${name}: ${type};`;

const JOBS = {
  'a 1 MB source': () => ({ engines: engines(1, { source: inMain(filled('a=b;')) }) }),
  'four 1 MB sources': () => ({ engines: engines(4, { source: inMain(filled('a=b;')) }) }),
  'a loop that unrolls to 2 MB': () => ({
    engines: engines(1, { source: inMain('{{for i in 0..500000}}a=b;{{end}}') }),
  }),
  'four such loops': () => ({ engines: engines(4, { source: inMain('{{for i in 0..500000}}a=b;{{end}}') }) }),
  '1 MB of loops under 512 names': () => ({
    problem: named(256, 'p', 1),
    engines: engines(1, { derived: named(256, 'd', 1), source: filled('{{for i in 0..1}}{{end}}') + MAIN }),
  }),
  '4,096 entry points that share a function': () => ({
    engines: engines(1, {
      source: `fn f() { ${filled('a=b;', 800_000)} }${list(4096, (index) => `@compute fn m${index}() { f(); }`).join('')}`,
      dispatches: list(4096, (index) => ({ entryPoint: `m${index}`, workgroups: [1] })),
    }),
  }),
  '256 variables of one large struct': () => ({
    buffers: named(256, 'v', { type: 'u32', length: 1 }),
    engines: engines(1, {
      source: `struct S { ${filled('a:u32,', 900_000)} }${list(256, (index) => variable(`v${index}`, 'S')).join('')}${inMain(list(256, (index) => `_ = v${index};`).join(''))}`,
    }),
  }),
  '4,096 binds in a broken source': () => ({
    buffers: { x: { type: 'u32', length: 1 } },
    engines: engines(1, {
      source: `${MAIN} const c = ${filled('1+')}1 @group(0) var<storage> hidden: u32;`,
      dispatches: list(4096, () => ({ workgroups: [1], bind: { hidden: 'x' } })),
    }),
  }),
  '1,024 cases of a source in 100,000 lines': () => ({
    cases,
    engines: engines(1, { source: [MAIN, ...list(100_000, () => '// a line')] }),
  }),
  '1,024 cases of 1,024 dispatches': () => ({
    cases,
    engines: engines(1, { dispatches: list(1024, () => ({ workgroups: ['ceil((N + 1) / 64)'] })) }),
  }),
  '1,024 cases of 65,536 values': () => ({
    cases,
    engines: engines(1, { parameters: { K: { from: 1, to: 65_536 } } }),
  }),
  '1,024 cases of 65,536 restricted values': () => ({
    cases,
    engines: engines(1, { parameters: { K: { from: 1, to: 65_536 } }, restrictions: ['K > N'] }),
  }),
  '4,096 entry points that share 40,000 functions': () => ({
    engines: engines(1, {
      source:
        list(40_000, (index) => `fn f${index}(){f${index + 1}();}`).join('') +
        list(4096, (index) => `@compute fn m${index}(){f0();}`).join(''),
      dispatches: list(4096, (index) => ({ entryPoint: `m${index}`, workgroups: [1] })),
    }),
  }),
  '1,024 cases of 16 long expressions': () => ({
    cases,
    engines: engines(1, { derived: named(16, 'd', `max(${filled('N,', 4000)}N)`) }),
  }),
};

for (const [name, make] of Object.entries(JOBS).filter(([name]) => name.includes(process.argv[2] ?? ''))) {
  const job = { name, problem: { N: 1 }, ...make() };
  const [startMs, startCpu] = [performance.now(), process.cpuUsage()];
  let outcome = 'accepted';
  try {
    new JobPlan(await admit(job), new Map()).initialResult();
  } catch (error) {
    if (!(error instanceof InvalidJob)) throw error;
    outcome = `refused: ${error.message.slice(0, 80)}`;
  }
  const { user, system } = process.cpuUsage(startCpu);
  console.log(
    `${name}: ${Math.round(performance.now() - startMs)} ms (${Math.round((user + system) / 1000)} ms of CPU), ${outcome}`,
  );
}
