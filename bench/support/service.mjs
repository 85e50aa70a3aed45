import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../../dist/util/package.js';

/** With these, no driver keeps compiled shaders on disk. A fresh service has none in memory either. */
export const NO_COMPILE_CACHE = { __GL_SHADER_DISK_CACHE: '0', MESA_SHADER_CACHE_DISABLE: 'true' };

/** Long enough for a GPU to drop its clock, so that each job starts as it would on a quiet service. */
export const IDLE_MS = 2500;

/** A fresh `wgtune serve` on an empty store. `cores` holds it, and all that it starts, to that many. */
export async function startService({ cores, env } = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), 'wgtune-bench-'));
  const pinned = cores ? ['taskset', '-c', `0-${cores - 1}`] : [];
  const [command, ...args] = [...pinned, process.execPath, packagePath('dist/cli/main.js'), 'serve'];
  const child = spawn(command, args, {
    env: { ...process.env, ...NO_COMPILE_CACHE, PORT: '0', WGTUNE_DATA_DIR: dataDir, WGTUNE_LOG_LEVEL: 'warn', ...env },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const url = await new Promise((resolve, reject) => {
    child.once('exit', () => reject(new Error('The service did not start.')));
    createInterface(child.stderr).on('line', (line) => {
      const address = /listening on ([^,]+)/.exec(line)?.[1];
      if (address) resolve(address);
      else if (!/^(No GPU|Using the software)/.test(line)) console.error(line);
    });
  });
  const call = async (path, init) => {
    const response = await fetch(url + path, init);
    const body = await response.json();
    if (!response.ok) throw new Error(body.detail);
    return body;
  };
  /** Posts a job, and gives it once it has ended in any way. */
  const finish = async (spec) => {
    const headers = { 'content-type': 'application/json' };
    let job = await call('/v1/jobs', { method: 'POST', headers, body: JSON.stringify(spec) });
    while (!job.finishedAt) job = await call(`/v1/jobs/${job.id}?wait=60`);
    return job;
  };
  while (env?.WGTUNE_WORKERS !== '0' && !(await fetch(`${url}/readyz`)).ok) await sleep(50);

  return {
    pid: child.pid,
    dataDir,
    url,
    call,
    finish,
    /** Posts a job and waits for its end. `seconds` is the time between the two, as the client sees it. */
    async run(spec) {
      const startMs = performance.now();
      const job = await finish(spec);
      if (job.status !== 'succeeded') throw new Error(`The job ${job.status}: ${job.error?.message}`);
      return { job, seconds: (performance.now() - startMs) / 1000 };
    },
    async fastestTrials(job, limit = 1000) {
      return (await call(`/v1/jobs/${job.id}/trials?status=ok&sort=time&limit=${limit}`)).items;
    },
    async stop() {
      child.kill();
      await once(child, 'exit');
      rmSync(dataDir, { recursive: true });
    },
  };
}

/** A fresh service that has run one small job of another kind, as any in use has, and whose GPU has since gone idle. */
export function withQuietService(options, use) {
  return withService(options, async (service) => {
    await service.run(JSON.parse(readFileSync(packagePath('test/jobs/saxpy.json'), 'utf8')));
    await sleep(IDLE_MS);
    return use(service);
  });
}

export async function withService(options, use) {
  const service = await startService(options);
  try {
    return await use(service);
  } finally {
    await service.stop();
  }
}
