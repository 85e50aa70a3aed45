import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DawnRunners } from '../../src/hosts/node/dawn-runners.js';
import { localDevice } from '../../src/hosts/node/local-device.js';
import { planAudit } from '../../src/plan/audit/audit-plan.js';
import { admit } from '../../src/plan/job/admit.js';
import { JobPlan } from '../../src/plan/job/job-plan.js';
import { judgeFindings } from '../../src/tuner/audit/findings.js';
import { packagePath } from '../../src/util/package.js';

const METER = { addPhase() {}, addRuns() {}, addCompile() {} };

/** Audits a merged `add`, whose rewritten code `spoil` has changed in the comparison with its original. */
async function auditWith(spoil: (code: string) => string) {
  const folder = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
  const runners = new DawnRunners();
  const { adapter } = await runners.openBest(Promise.resolve(undefined), () => {});
  const device = localDevice(adapter, { id: 'test', blobFolder: folder, scratchFolder: folder, memoryBytes: 2 ** 30 });
  onTestFinished(async () => {
    device.close();
    await runners.close();
    rmSync(folder, { recursive: true, force: true });
  });
  const job = JSON.parse(readFileSync(packagePath('bench/kernels/plain/add.json'), 'utf8'));
  job.problem.N = 640;
  job.buffers.a.fill = { expression: 'i' };
  job.buffers.b.fill = { constant: 1 };
  job.buffers.c.expect = { expression: 'i + 1' };
  job.engines[0].default = { rw_merge_x: 4 };
  const spec = await admit(job, { describe: async () => new Map() });
  const [plan] = new JobPlan(spec, new Map(), device.info.limits).cases;
  const [{ kernel, defaultPoint }] = plan.engines;
  const audit = planAudit(kernel.plan(defaultPoint, device.info.limits), plan, device.info.limits);
  for (const { rewritten } of audit.twins) {
    rewritten.code = spoil(rewritten.code);
    rewritten.shaders = rewritten.shaders?.map(spoil);
  }
  const jobSession = device.openJob(METER, new AbortController().signal);
  const session = await jobSession.openCase({ dataset: plan.dataset, timing: spec.timing, plannedTrials: 1 });
  const judged = judgeFindings(await session.audit({ ...audit, timeMs: 1 }), audit);
  // The job's own data and its `expect` are back afterwards.
  expect(await session.captureOutputs(audit.config, [])).toEqual({ outputs: {} });
  await session.close();
  await jobSession.close();
  return judged;
}

test('a sound rewrite passes', async () => {
  expect(await auditWith((code) => code)).toMatchObject({ audit: { verdict: 'passed', warnings: [] } });
});

test.each([
  ['the tuned data', (code) => code.replaceAll(/a\[(id[\w.]+)\]/g, 'f32($1)'), /^With other data, it does not give/],
  ['a whole number of tiles', (code) => code.replace(/let extent = .*;/, 'let extent = covered;'), /a ragged grid/],
])('one that is right only for %s is a wrong result', async (_, spoil, message) => {
  const { hazard } = await auditWith(spoil);
  expect(hazard).toMatchObject({
    status: 'wrong-result',
    detail: { cause: 'mismatch', buffer: 'c', message: expect.stringMatching(message) },
  });
});
