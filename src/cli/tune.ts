import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { hasEnded, type Job } from '../job/job.js';
import type { Trial } from '../job/trial.js';
import type { Page } from '../store/page.js';
import { callApi } from './api.js';
import { ProgressBar } from './progress-bar.js';
import { formatReport } from './report.js';
import { say } from './terminal.js';

const REDRAW_SECONDS = 0.2;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM'] as const;
const SHOWN = { leaders: 10, failures: 8 };

export interface TuneOptions {
  url?: string;
  temporary?: boolean;
  json?: boolean;
}

export async function tune(file: string, options: TuneOptions): Promise<void> {
  const body = await readFile(file);
  await withService(options, async (url) => {
    const headers = { 'content-type': 'application/json' };
    const job = await follow(url, await callApi<Job>(url, '/v1/jobs', { method: 'POST', headers, body }));
    console.log(options.json ? JSON.stringify(job, null, 2) : await describe(url, job));
    if (job.status !== 'succeeded') process.exitCode = 1;
  });
}

async function withService({ url, temporary }: TuneOptions, use: (url: string) => Promise<void>): Promise<void> {
  if (url) return use(url);
  const [{ startService }, { readSettings }] = await Promise.all([
    import('../service/service.js'),
    import('../service/settings.js'),
  ]);
  const dataDir = temporary ? await mkdtemp(join(tmpdir(), 'wgtune-')) : undefined;
  try {
    const overrides = { HOST: '127.0.0.1', PORT: 0, WGTUNE_API_KEYS: undefined, WGTUNE_LOG_LEVEL: 'error' as const };
    const service = await startService(
      readSettings({ ...overrides, ...(dataDir && { WGTUNE_DATA_DIR: dataDir, WGTUNE_DATABASE_URL: undefined }) }),
      say,
    );
    await use(service.url).finally(service.stop);
  } finally {
    if (dataDir) await rm(dataDir, { recursive: true, force: true });
  }
}

/** Shows progress until the job ends. Ctrl-C or SIGTERM cancels it; a second one ends the command at once. */
async function follow(url: string, posted: Job): Promise<Job> {
  const bar = new ProgressBar(process.stderr);
  const cancel = (): void => void callApi(url, `/v1/jobs/${posted.id}/cancel`, { method: 'POST' }).catch(() => {});
  for (const signal of STOP_SIGNALS) process.once(signal, cancel);
  try {
    let job = posted;
    while (!hasEnded(job.status)) {
      job = await callApi<Job>(url, `/v1/jobs/${job.id}?wait=${REDRAW_SECONDS}`);
      bar.update(job);
    }
    return job;
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, cancel);
    bar.clear();
  }
}

async function describe(url: string, job: Job): Promise<string> {
  const leaders = await callApi<Page<Trial>>(
    url,
    `/v1/jobs/${job.id}/trials?status=ok&sort=time&limit=${SHOWN.leaders}`,
  );
  const failed = await callApi<Page<Trial>>(url, `/v1/jobs/${job.id}/failures?limit=${SHOWN.failures}`);
  return formatReport(job, leaders.items, failed.items);
}
