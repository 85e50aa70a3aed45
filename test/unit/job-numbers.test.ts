import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { JobDocument } from '../../src/cli/job-file/document.js';
import { jobJson } from '../../src/client/job-json.js';

async function read(name: string, text: string) {
  const folder = await mkdtemp(join(tmpdir(), 'wgtune-test-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, name), text);
  return (await JobDocument.read(join(folder, name))).fields;
}

test.each([
  ['a.json', '{"problem": {"A": 2.0, "B": 2, "C": 2.5, "D": 1e3, "E": "2.0", "F": -1.00}}', ['A', 'F']],
  ['a.json', '{"parts": [{"cases": [{"A": 1}, {"A": 2.0}], "engines": [{"parameters": {"P": [1.0]}}]}]}', ['A', 'P']],
  ['a.yaml', 'x-shared: &shared\n  A: 2.0 # a float\nproblem:\n  <<: *shared\n  B: 2\n', ['A']],
  ['a.yaml', 'problem: {A: 2}\nbuffers: {u: {value: {A: 2.0}}}', undefined],
  ['a.yaml', 'problem: {A: 2.0}\nfloats: []', []],
])('in %s, %j has the floats %j', async (name, text, floats) => {
  expect((await read(name, text)).floats).toEqual(floats);
});

test.each(['a.json', 'a.yaml'])('a negative zero in %s is posted with its sign', async (name) => {
  expect(jobJson(await read(name, '{"values": [-0.0, 0, "-0"]}'))).toBe('{"values":[-0,0,"-0"]}');
});
