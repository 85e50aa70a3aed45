// Has a release write a store, and records that store with the release's own replies about it.
// Usage: node test/released/record.mjs <a built checkout of the release>
// A recording is never made again: it stands for the data that the release's users have.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import Libsql from 'libsql';
import { until } from '../chaos/until.mjs';

const release = process.argv[2];
const { version } = JSON.parse(readFileSync(join(release, 'package.json'), 'utf8'));
const out = fileURLToPath(new URL(version, import.meta.url));
assert(!existsSync(out), `Release ${version} is recorded already.`);
const dataDir = mkdtempSync(join(tmpdir(), 'wgtune-record-'));

const SQUARE = 'y[i] = x[i] * x[i];';
const Y = { type: 'f32', length: 'N', expect: { expression: 'pow(i + 1, 2)' } };

function engine(name, body, changes) {
  const source = `@group(0) @binding(0) var<storage, read> x: array<f32>;
@group(0) @binding(1) var<storage, read_write> y: array<f32>;
@compute @workgroup_size(64) fn main(@builtin(local_invocation_index) i: u32) { if (i < N) { ${body} } }`;
  return { name, source, dispatches: [{ workgroups: [1] }], ...changes };
}

const variants = (to) =>
  engine('variants', `_ = K; ${SQUARE}`, { parameters: { K: { from: 1, to } }, default: { K: 1 } });
const WRONG = engine('wrong', 'y[i] = x[i];');

function job(name, changes) {
  const buffers = { x: { type: 'f32', length: 'N', fill: { expression: 'i + 1' } }, y: Y };
  const timing = { strategy: 'fixed-average', iterations: 2 };
  return { name, problem: { N: 4 }, buffers, engines: [variants(2)], timing, keepOutputs: true, ...changes };
}

async function withService(workers, use) {
  const settings = { PORT: '0', WGTUNE_DATA_DIR: dataDir, WGTUNE_MACHINE: 'recorded', WGTUNE_WORKERS: workers };
  const env = { PATH: process.env.PATH, HOME: process.env.HOME, ...settings };
  const child = spawn(process.execPath, [join(release, 'dist/cli/main.js'), 'serve'], { env });
  let log = '';
  child.stderr.on('data', (text) => {
    log += text;
  });
  try {
    const url = await until('it listens', () => /listening on (http:[^\s,]+),/.exec(log)?.[1]);
    const ask = async (path, init) => {
      const response = await fetch(url + path, init);
      assert(response.ok, `${path} gave ${response.status}`);
      return response;
    };
    const get = async (path) => (await ask(path)).json();
    const send = async (path, headers, body) => (await ask(path, { method: 'POST', headers, body })).json();
    const post = async (spec) => {
      const headers = { 'content-type': 'application/json', 'idempotency-key': spec.name };
      posted[spec.name] = { id: (await send('/v1/jobs', headers, JSON.stringify(spec))).id, spec };
      return posted[spec.name].id;
    };
    const withBlob = async (...values) => {
      const { id } = await send('/v1/blobs', { 'content-type': 'application/octet-stream' }, Float32Array.from(values));
      return { x: { type: 'f32', length: 'N', fill: { blob: id } }, y: Y };
    };
    await use({ ask, get, send, post, withBlob });
  } finally {
    child.kill();
    await once(child, 'close');
  }
}

/** By name, which is also each job's Idempotency-Key. */
const posted = {};
const replies = {};

await withService('1', async ({ get, post, withBlob }) => {
  const faulty = [
    WRONG,
    engine('typo', 'y[i] = z;'),
    engine('huge', SQUARE, { dispatches: [{ workgroups: [70_000] }] }),
  ];
  const parts = ['first', 'second'].map((name) => ({ name, engines: [variants(2)] }));
  for (const spec of [
    job('mixed', {
      buffers: await withBlob(1, 2, 3, 4),
      engines: [variants(3), ...faulty],
      timing: {},
      labels: { team: 'größe' },
    }),
    job('cases', { cases: [{ N: 2 }, { N: 3 }] }),
    job('reused', { cases: [{ N: 2 }, { N: 3 }] }),
    job('parts', { engines: undefined, parts }),
    job('failed', { engines: [WRONG] }),
  ]) {
    await get(`/v1/jobs/${await post(spec)}?wait=100`);
  }
  const timing = { strategy: 'halt', minSeconds: 0.1 };
  const id = await post(job('interrupted', { engines: [variants(6)], timing }));
  while ((await get(`/v1/jobs/${id}`)).progress.done === 0);
});

await withService('0', async ({ ask, get, send, post, withBlob }) => {
  await send(`/v1/jobs/${await post(job('cancelled'))}/cancel`);
  await post(job('queued', { buffers: await withBlob(-1, -2, -3, -4), priority: 1 }));
  assert.equal((await get(`/v1/jobs/${posted.interrupted.id}`)).status, 'queued');

  const of = (name, ...leaves) => leaves.map((leaf) => `/v1/jobs/${posted[name].id}${leaf}`);
  const ended = Object.keys(posted).filter((name) => !['queued', 'interrupted'].includes(name));
  const paths = [
    ...Object.keys(posted).flatMap((name) => of(name, '', '/spec', '/trials', '/failures')),
    ...ended.flatMap((name) => of(name, '/events')),
    ...of('mixed', '/kernel', '/outputs/y', '/trials?sort=time', '/trials?format=t4'),
    ...of('cases', '/kernel', '/kernel?case=1', '/outputs/y', '/outputs/y?case=1', '/trials?case=1'),
    ...of('parts', '/kernel?part=second', '/outputs/y?part=second', '/trials?part=second'),
    ...['jobs', 'jobs?status=queued', 'jobs?label=team', 'failures', 'failures?group=cause', 'devices'].map(
      (path) => `/v1/${path}`,
    ),
    ...['mixed', 'cases', 'parts'].map((name) => `/v1/winners?name=${name}`),
    ...['mixed', 'mixed&device=all', 'cases&problem={"N":3}', 'cases&problem={"N":9}', 'parts&part=first'].map(
      (query) => `/v1/best?name=${query}`,
    ),
  ];
  for (const path of paths) {
    const response = await ask(path);
    if (path.includes('/outputs/')) replies[path] = [...new Float32Array(await response.arrayBuffer())];
    else replies[path] = await (path.endsWith('/events') ? response.text() : response.json());
  }
  replies['/metrics'] = (await (await ask('/metrics')).text()).match(/^wgtune_(trials|jobs_started)_total.*/gm);
});

mkdirSync(out);
// The copy holds the same rows, without the free pages and the write-ahead log.
const copy = join(dataDir, 'copy.db');
new Libsql(join(dataDir, 'wgtune.db')).prepare('vacuum into ?').run(copy);
writeFileSync(join(out, 'wgtune.db.gz'), gzipSync(readFileSync(copy)));
cpSync(join(dataDir, 'blobs'), join(out, 'blobs'), { recursive: true });
writeFileSync(join(out, 'replies.json.gz'), gzipSync(JSON.stringify({ posted, replies })));
rmSync(dataDir, { recursive: true });
