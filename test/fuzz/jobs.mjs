import { readdirSync, readFileSync } from 'node:fs';
import { packagePath } from '../../dist/util/package.js';
import { Random } from '../../dist/util/random.js';
import { mutateJson } from './mutate.mjs';

const HANG_MS = 30_000;

export const MATRIX = `%%MatrixMarket matrix coordinate real symmetric
% a comment
4 4 7
1 1 4.0
2 1 -1
2 2 4e0
3 2 -1.0D0
3 3 4
4 3 -.5
4 4 +4
`;

export const DIRECTIVES = `struct Inner { @size(16) scale: f32, turn: mat2x2f }
alias Pair = array<Inner, COUNT * 2>;
const COUNT = 1u;
struct Level { first: u32, @align(16) pair: Pair }
@group(0) @binding(0) var<storage, read_write> y: array<u32>;
@group(0) @binding(COUNT) var<storage, read> level: Level;
@group(0) @binding(2) var<storage, read_write> state: array<u32>;
override WG: u32 = 64; /* a /* nested */ comment */
@compute @workgroup_size(1) fn seed() { state[0] = 1; }
@compute @workgroup_size(WG) fn main(@builtin(global_invocation_id) id: vec3u) {
  {{for i in 0..UNROLL}}
  {{if i % 2 == 0}}
  y[level.first + {{i}}] += state[0];
  {{else if N > 64}}
  let skip{{i}} = {{starts[i] * 2}};
  {{else}}
  {{end}}
  {{end}}
}`;

const INNER = { scale: 'N / 2', turn: [1, 0, 0, 1] };
const LEVELS = {
  name: 'levels',
  source: DIRECTIVES,
  parameters: { WG: { from: 32, to: 128, factor: 2 }, UNROLL: { from: 1, to: 3, step: 1 } },
  derived: { SPAN: 'WG * UNROLL' },
  restrictions: ['32 <= SPAN <= limits.maxComputeInvocationsPerWorkgroup', 'WG <= N'],
  default: { WG: 32, UNROLL: 2 },
  dispatches: [
    { entryPoint: 'seed', setup: true, workgroups: [1] },
    { entryPoint: 'main', repeat: 3, workgroups: ['starts[r + 1] - starts[r]', 1], bind: { y: 'out' } },
  ],
};
const FEATURES = {
  name: 'features',
  problem: { N: 64, TYPE: 'u32' },
  tables: { starts: [0, 1, 5, 12] },
  buffers: {
    out: {
      type: 'u32',
      length: 'N',
      fill: { random: { min: 0, max: 9, seed: 7 } },
      expect: { expression: 'i * UNROLL' },
    },
    level: { value: { first: 'starts[r]', pair: [INNER, INNER] } },
    state: { type: 'u32', length: 'SPAN', scratch: true },
  },
  parts: [
    { name: 'sizes', cases: [{ N: 64 }, { N: 128 }], engines: [LEVELS], throughput: { bytes: '4 * N', flops: 'N' } },
    {
      name: 'listed',
      buffers: { out: { type: 'u32', length: 2, fill: { base64: 'AAAAAAAAAAA=' }, expect: { values: [1, 2] } } },
      engines: [LEVELS],
      verify: { atol: 0, rtol: 0 },
    },
  ],
  timing: { strategy: 'halt', minRuns: 2, maxRuns: 9 },
  search: { strategy: 'random', maxTrials: 4, seed: 1 },
  labels: { team: 'a' },
  priority: 1,
  maxScratchBytes: 4096,
};

export const JOB_FILES = ['test/jobs', 'examples'].flatMap((folder) =>
  readdirSync(packagePath(folder))
    .filter((file) => file.endsWith('.json'))
    .sort()
    .map((file) => JSON.parse(readFileSync(packagePath(`${folder}/${file}`), 'utf8'))),
);

async function post(url, type, body) {
  const signal = AbortSignal.timeout(HANG_MS);
  const response = await fetch(url, { method: 'POST', headers: { 'content-type': type }, body, signal });
  return { status: response.status, reply: await response.json() };
}

async function validJobs(url) {
  const { id: blob } = (await post(`${url}/v1/blobs`, 'application/octet-stream', MATRIX)).reply;
  const workloads = [
    { name: 'gemm', m: 32, n: 24, k: 16, type: 'f32', transA: true, lda: 40, alpha: 2, beta: 1 },
    {
      name: 'rng',
      generators: ['xorwow'],
      types: ['u32'],
      distributions: ['poisson'],
      lambdas: [10],
      threads: [64],
      blocks: [2],
      minGridSize: 0,
      bytes: 4096,
      seed: '0x1f',
      offset: 3,
    },
    { name: 'sparse-preconditioner', kind: 'ilu0', blockSize: 2, matrix: { grid: [3, 2, 2] } },
    { name: 'sparse-preconditioner', kind: 'dilu', blockSize: 1, matrix: { blob } },
  ];
  const jobs = [...JOB_FILES, FEATURES, ...workloads.map((workload) => ({ workload }))];
  for (const job of jobs) {
    const { status, reply } = await post(`${url}/v1/jobs`, 'application/json', JSON.stringify(job));
    if (status !== 202) throw new Error(`A job to be mutated is not valid. ${reply.detail}`);
  }
  // It has the most fields, so it gets more turns.
  return [...jobs, FEATURES, FEATURES, FEATURES];
}

/** Posts mutated jobs to a service, one at a time. A crash or a hang is the last fault. */
export async function postMutations(url, count, seed) {
  const [jobs, random] = [await validJobs(url), new Random(seed)];
  const outcome = { accepted: 0, refused: 0, faults: [], slowest: { ms: 0 } };
  for (let index = 0; index < count; index++) {
    const input = mutateJson(jobs, random);
    const startMs = performance.now();
    try {
      const { status, reply } = await post(`${url}/v1/jobs`, 'application/json', input);
      if (status >= 500) outcome.faults.push({ index, input, cause: reply.detail });
      else outcome[status === 202 ? 'accepted' : 'refused']++;
    } catch (error) {
      outcome.faults.push({ index, input, cause: `No reply: ${error.message}` });
      break;
    }
    const ms = performance.now() - startMs;
    if (ms > outcome.slowest.ms) outcome.slowest = { ms, index, input };
  }
  return outcome;
}
