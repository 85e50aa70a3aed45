// Tunes a job with wgtune/client, and prints the best config: npx tsx tune.ts job.json
import { readFile } from 'node:fs/promises';
import { createClient, type JobSpec, WgtuneError } from 'wgtune/client';
import { pick } from 'wgtune/picker';

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

const spec: JobSpec = JSON.parse(await readFile(process.argv[2] ?? fail('Name a job file.'), 'utf8'));
const client = createClient({ baseUrl: process.env.WGTUNE_URL, apiKey: process.env.WGTUNE_API_KEY });
const stopper = new AbortController();
process.once('SIGINT', () => stopper.abort());

try {
  const job = await client.tune(spec, {
    signal: stopper.signal,
    onProgress: ({ progress }) => console.error(`${progress.done} of ${progress.planned} trials`),
  });
  if (job.status !== 'succeeded') fail(job.error?.message ?? job.status);
  console.log(JSON.stringify(job.best));

  // An application would ship this table as a file, and pass its adapter's info and its device's limits.
  const table = await client.winners({ name: job.name });
  const choice = pick(table, { problem: job.problem, info: { description: job.device?.name } });
  console.error(`Offline, the picker chooses ${JSON.stringify(choice?.config)}`);
} catch (error) {
  if (stopper.signal.aborted) fail('Cancelled.');
  if (error instanceof WgtuneError) fail(error.detail);
  throw error;
}
