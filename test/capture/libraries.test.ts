import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import type { Profile } from '../../src/capture/profile.js';
import { APPLICATIONS, replay, runCaptured, runPlainly } from '../support/applications.mjs';
import { chromiumVariables } from '../support/chromium.mjs';

/** Somewhat fewer than today's, since a library may join or split kernels. bench/capture.mjs runs all their jobs. */
const LEAST_KERNELS = { 'TensorFlow.js': 25, 'jax-js': 25, TypeGPU: 7, 'three.js': 7, 'ONNX Runtime Web': 15 };
const REPLAYED = 3;

beforeAll(async () => {
  for (const [name, value] of Object.entries(await chromiumVariables())) vi.stubEnv(name, value as string);
});
afterAll(() => void vi.unstubAllEnvs());

test.each(APPLICATIONS)(
  '$library computes the same when captured, and its jobs give its outputs',
  async (application) => {
    const out = mkdtempSync(join(tmpdir(), 'wgtune-test-'));
    onTestFinished(() => rmSync(out, { recursive: true }));
    const [plain, captured] = await Promise.all([runPlainly(application), runCaptured(application, out)]);
    expect(captured.checksum).toBe(plain.checksum);

    const { kernels, gaps }: Profile = captured.profile;
    expect(gaps).toEqual([]);
    expect(kernels.length).toBeGreaterThanOrEqual(LEAST_KERNELS[application.library]);
    expect(kernels.flatMap(({ sizes }) => sizes).filter(({ job }) => !job)).toEqual([]);
    // By name, as their order by time changes from run to run.
    const byName = kernels.toSorted((left, right) => left.name.localeCompare(right.name));
    const step = Math.ceil(kernels.length / REPLAYED);
    for (const { name, sizes } of byName.filter((_, index) => index % step === 0)) {
      expect(await replay(out, sizes[0]), name).toEqual({ timeMs: expect.any(Number), hazards: expect.any(Array) });
    }
  },
);
