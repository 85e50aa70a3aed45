// Installs wgtune outside the checkout, from `npm pack` and from a git URL of HEAD, and uses each as its users do.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';

const IMPORTS = `
import { createRequire } from 'node:module';
await Promise.all(['wgtune', 'wgtune/client', 'wgtune/picker', 'wgtune/capture', 'wgtune/apply', 'wgtune/dist/util/package.js'].map((name) => import(name)));
for (const name of ['wgtune/package.json', 'wgtune/job.schema.json']) createRequire(import.meta.url)(name);
`;
const KERNEL = `
@group(0) @binding(0) var<storage, read_write> data: array<f32>;
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) { data[id.x] *= 2; }
`;

const root = fileURLToPath(new URL('..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'wgtune-package-'));

async function run(cwd, program, ...args) {
  return (await promisify(execFile)(program, args, { cwd })).stdout;
}

async function check(name, origin) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), '{ "private": true }');
  await run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', '--loglevel=error', origin);
  const installed = join(project, 'node_modules', 'wgtune');
  const read = (file) => JSON.parse(readFileSync(join(installed, file), 'utf8'));
  const wgtune = (...args) => run(project, join(project, 'node_modules', '.bin', 'wgtune'), ...args);
  const tune = async (job) => JSON.parse(await wgtune('tune', job, '--temporary', '--json')).status;

  assert.equal(await tune(join(installed, 'examples', 'transpose.json')), 'succeeded');
  writeFileSync(join(project, 'double.wgsl'), KERNEL);
  await wgtune('init', 'double.wgsl');
  assert.equal(await tune('double.yaml'), 'succeeded');
  assert.deepEqual(read('job.schema.json'), JSON.parse(await wgtune('schema')));
  await run(project, process.execPath, '--input-type=module', '--eval', IMPORTS);
  for (const { types } of Object.values(read('package.json').exports)) {
    if (types) assert.ok(existsSync(join(installed, types)), `${types} is not in the package`);
  }
  console.log(`Installed from ${name}, wgtune tunes and its client loads.`);
}

async function fromTarball() {
  const said = await run(root, 'npm', 'pack', '--loglevel=error', '--pack-destination', scratch);
  await check('tarball', join(scratch, said.trim().split('\n').at(-1)));
}

async function fromGit() {
  const commit = (await run(root, 'git', 'rev-parse', 'HEAD')).trim();
  await check('git', `git+${pathToFileURL(root).href.replace(/\/$/, '')}#${commit}`);
}

// Side by side, as most of an install is waiting. Both must end before their folder goes.
const outcomes = await Promise.allSettled([fromTarball(), fromGit()]);
rmSync(scratch, { recursive: true, force: true });
for (const { status, reason } of outcomes) if (status === 'rejected') throw reason;
