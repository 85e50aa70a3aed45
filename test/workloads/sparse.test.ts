import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { wholeText } from '../../src/spec/job/engine-spec.js';
import { JobSpec } from '../../src/spec/job/job-spec.js';
import type { Trial } from '../../src/spec/results/trial.js';
import { packagePath } from '../../src/util/package.js';
import { engine, squares } from '../support/jobs.js';
import { sharedService } from '../support/service.js';
import { GENERAL, inMixedUnits, lopsided, tabulate, toText } from '../unit/matrices.js';

const PARTS = ['reorder', 'factorise', 'lower-solve', 'upper-solve'];
const SIZES = Array.from({ length: 16 }, (_, index) => 64 * (index + 1));

const service = sharedService();

function jobFor(fields: object): JobSpec {
  return { workload: { name: 'sparse-preconditioner', ...fields } } as JobSpec;
}

async function upload(text: string): Promise<{ blob: string }> {
  const { body } = await service.http.post('/v1/blobs').type('application/octet-stream').send(Buffer.from(text));
  return { blob: body.id };
}

/** The expanded job, cut down to one size. It waits for a device that does not exist, so only the copy runs. */
async function expanded(fields: object): Promise<JobSpec> {
  const { id } = await service.post({ ...jobFor(fields), device: 'no such device' });
  await service.cancel(id);
  const { device: _, ...spec } = await service.get(`/v1/jobs/${id}/spec`, JobSpec);
  for (const part of spec.parts) part.engines[0].parameters = { WG: [64] };
  return spec;
}

async function statuses(spec: JobSpec): Promise<Record<string, string>> {
  const { trials } = await service.run(spec);
  return Object.fromEntries(trials.map(({ part, status }) => [part, status]));
}

function expectSweep(trials: Trial[], winner: unknown): void {
  const { maxComputeInvocationsPerWorkgroup: most } = service.device.limits;
  const bySize = trials.toSorted((a, b) => Number(a.config.WG) - Number(b.config.WG));
  expect(bySize.map(({ config, status }) => [config.WG, status])).toEqual(
    SIZES.map((size) => [size, size <= most ? 'ok' : 'unsupported']),
  );
  const timed = bySize.filter(({ status }) => status === 'ok');
  for (const { samplesMs, timeMs } of timed) expect([samplesMs.length, timeMs]).toEqual([2, Math.min(...samplesMs)]);
  expect(winner).toBe(timed.toSorted((a, b) => a.timeMs - b.timeMs)[0].config.WG);
}

const ALL_OK = Object.fromEntries(PARTS.map((part) => [part, 'ok']));

describe('the sparse-preconditioner workload', () => {
  test("sweeps each stage as OPM does, and passes the host's check", async () => {
    const { job, trials } = await service.run(jobFor({ kind: 'dilu', blockSize: 2, matrix: { grid: [5, 4, 3] } }));
    expect(job).toMatchObject({ status: 'succeeded', verification: 'expected' });
    expect(job.warnings.filter(({ code }) => /check|mismatch|unused/.test(code))).toEqual([]);
    expect(job.parts.map(({ name }) => name)).toEqual(PARTS);
    for (const { name, best } of job.parts) {
      expectSweep(
        trials.filter(({ part }) => part === name),
        best.config.WG,
      );
    }
    const { body } = await service.http.get(`/v1/jobs/${job.id}/kernel?part=upper-solve`).expect(200);
    expect(body.dispatches).toHaveLength(5 + 4 + 3 - 2);
  });

  test.each([
    ['dilu', 1],
    ['dilu', 7],
    ['ilu0', 1],
    ['ilu0', 4],
  ])('runs %s with blocks of %i on a lopsided file in mixed units', async (kind, blockSize) => {
    const matrix = await upload(toText(inMixedUnits(lopsided(40, blockSize))));
    expect(await statuses(await expanded({ kind, blockSize, matrix }))).toEqual(ALL_OK);
  });

  test('folds a level that one dimension of the grid cannot hold', async () => {
    // Two levels of 200 rows, on a device that is said to launch 3 workgroups in x.
    const matrix = await upload(toText(tabulate(400, (y, x) => (y === x ? 4 : Number(Math.abs(y - x) === 200)))));
    const spec = JSON.stringify(await expanded({ matrix }));
    const narrow = spec.replaceAll('limits.maxComputeWorkgroupsPerDimension', '3');
    expect(narrow).not.toBe(spec);
    expect(await statuses(JSON.parse(narrow))).toEqual(ALL_OK);
  });

  test.each([
    ['dilu', ['-1.0, multiplier', '-0.99, multiplier']],
    ['ilu0', ['at < walked.y', 'at + 1u < walked.y']],
  ])('catches a broken shader in each stage of %s', async (kind, inFactorise) => {
    const spec = await expanded({ kind, blockSize: 3, matrix: await upload(toText(inMixedUnits(lopsided(40, 3)))) });
    const faults = [
      ['block < row.end', 'block + 1u < row.end'],
      inFactorise,
      ['rest, -1.0', 'rest, -0.99'],
      ['block[y * BLOCK_SIZE + x]', 'block[x * BLOCK_SIZE + y]'],
    ];
    for (const [index, [right, wrong]] of faults.entries()) {
      const [stage] = spec.parts[index].engines;
      stage.source = wholeText(stage.source).replace(right, wrong);
    }
    expect(await statuses(spec)).toEqual(Object.fromEntries(PARTS.map((part) => [part, 'wrong-result'])));
  });

  test('refuses a bad matrix with a pointer and its place', async () => {
    const refusals: [object, string, RegExp][] = [
      [await upload(`${GENERAL}\n2 2 2\n1 1 1\n`), 'blob', /Line 3: the file ends/],
      [await upload(`${GENERAL}\n2 2 2\n1 1 1\n2 1 1\n`), 'blob', /missing from row 2/],
      [{ blob: '0'.repeat(64) }, 'blob', /POST \/v1\/blobs/],
      [{ grid: [1000, 1000, 1000] }, 'grid', /limit/],
    ];
    for (const [matrix, field, message] of refusals) {
      const { body } = await service.send(jobFor({ matrix })).expect(400);
      expect(body.errors).toEqual([{ pointer: `/workload/matrix/${field}`, message: expect.stringMatching(message) }]);
    }
  });
});

test("the manual's recipe sweeps a user's own kernel", async () => {
  // The recipe's assignments are read here, so that the test needs no jq.
  const [, filter] = readFileSync(packagePath('docs/sparse.md'), 'utf8').match(/^jq '(.*)' job\.json$/m);
  const recipe = Object.fromEntries(
    filter.split(' | ').map((assignment) => {
      const [path, value] = assignment.split(' = ');
      return [path, JSON.parse(value.replace(/(\w+):/g, '"$1":'))];
    }),
  );
  const own = engine('own', undefined, {
    source: wholeText(engine('own').source).replace('@workgroup_size(64)', '@workgroup_size(WG)'),
    dispatches: [{ workgroups: ['ceil(N / WG)'] }],
    parameters: { WG: recipe['.engines[].parameters.WG'] },
  });
  const { job, trials } = await service.run(
    squares({ engines: [own], search: recipe['.search'], timing: recipe['.timing'] }),
  );
  expectSweep(trials, job.best.config.WG);
  const { timing, search } = await expanded({ matrix: { grid: [2, 2, 2] } });
  expect({ timing, search }).toMatchObject({ timing: recipe['.timing'], search: recipe['.search'] });
});
