import { expect, test } from 'vitest';
import { Project } from '../support/project.js';

const shader = (statement: string) => `@group(0) @binding(0) var<storage, read_write> y: array<u32>;
@compute @workgroup_size(WG) fn main(@builtin(global_invocation_id) id: vec3u) {
  ${statement}
}`;

const FILES = {
  'job.yaml': `
name: passes
problem: { N: 64 }
buffers:
  y: { type: u32, length: N, expect: { expression: 3 * (i + 5) } }
engines:
  - name: passes
    prelude: shared/prelude.wgsl
    source: count.wesl
    parameters: { WG: [32] }
    dispatches:
      - workgroups: [N / WG]
      - source: passes/scale.wgsl
        dispatches:
          - { workgroups: [N / WG], overrides: { FACTOR: 3 } }
timing: { strategy: fixed-average, iterations: 1 }
verify: { audit: false }
`,
  'shared/prelude.wgsl': '\uFEFF#include "first.wgsl"\r\nalias Count = u32;\r\n',
  'shared/first.wgsl': 'const FIRST = 5u;',
  'lib/math.wesl': 'fn plus(a: u32, b: u32) -> u32 { return a + b; }',
  'count.wesl': `import package::lib::math::plus;\n${shader('y[id.x] = plus(id.x, FIRST);')}`,
  'passes/scale.wgsl': `override FACTOR: Count;\n${shader('y[id.x] *= FACTOR;')}`,
};

test("a prelude and a dispatch's source are read from files, and --out writes each source", async () => {
  const project = await Project.with(FILES);
  const ended = await project.run('tune', './job.yaml', '--temporary', '--out', './tuned.wgsl');
  expect(ended.code, ended.stdout + ended.stderr).toBe(0);
  expect(await project.read('tuned.wgsl')).toMatch(/FIRST = 5u.*workgroup_size\(32\).*a \+ b/s);
  expect(await project.read('tuned.scale.wgsl')).toMatch(
    /FIRST = 5u.*override FACTOR: Count = 3;.*workgroup_size\(32\)/s,
  );
});

test.each([
  ['passes/scale.wgsl', 'y[id.x] *= FACTOR;', /passes\/scale.wgsl\D+4\b/],
  ['count.wesl', 'y[id.x] = plus', /count.wesl\D+4\b/],
  ['shared/prelude.wgsl', 'u32', /shared\/prelude.wgsl\D+2\b/],
])('a fault in %s is placed there', async (file, text, place) => {
  const project = await Project.with({ ...FILES, [file]: FILES[file].replace(text, `missing ${text}`) });
  const { stdout, stderr } = await project.run('tune', './job.yaml', '--temporary');
  expect(stdout + stderr).toMatch(place);
});
