import type { Device } from '../job/device.js';
import type { Job } from '../job/job.js';
import type { Recommendation } from '../job/lookups.js';
import type { Page } from '../store/page.js';
import { callApi } from './api.js';
import { READ_ONLY, withService } from './connect.js';
import { parseAssignment } from './job-file/overrides.js';
import { formatConfig, formatTime } from './report.js';
import { oneLine, printJson, say, table } from './terminal.js';

interface Flags {
  url?: string;
  json?: boolean;
}

type Filters = Partial<Record<'status' | 'name' | 'label' | 'limit' | 'cursor', string>>;
type Query = Record<string, string | undefined>;

function read<T>(flags: Flags, path: string, query: Query): Promise<T> {
  const given = Object.entries(query).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return withService(flags, READ_ONLY, (url) => callApi<T>(url, `${path}?${new URLSearchParams(given)}`));
}

export async function jobs({ url, json, ...query }: Flags & Filters): Promise<void> {
  const page = await read<Page<Job>>({ url }, '/v1/jobs', query);
  if (json) return printJson(page);
  if (page.items.length === 0) return say('No job was found.');
  const rows = page.items.map(({ id, name, status, createdAt, device, progress, best, parts }) => [
    id,
    name,
    status,
    createdAt.slice(0, 16).replace('T', ' '),
    device?.name ?? '',
    `${progress.done}`,
    best ? `${formatTime(best.timeMs)}  ${best.engine} ${formatConfig(best.config)}` : parts ? 'by part' : '',
  ]);
  console.log(table([['id', 'name', 'status', 'posted (UTC)', 'device', 'trials', 'best'], ...rows]).join('\n'));
  if (page.nextCursor) say(`There are older jobs. Go on with --cursor ${page.nextCursor}`);
}

export async function best(
  name: string,
  assignments: string[],
  { url, json, device, part }: Flags & { device?: string; part?: string },
): Promise<void> {
  const problem = JSON.stringify(Object.fromEntries(assignments.map(parseAssignment)));
  const found = await read<Recommendation>({ url }, '/v1/best', { name, problem, device, part });
  if (json) return printJson(found);
  const match = found.match === 'exact' ? '' : ' (the nearest that was tuned)';
  console.log(oneLine(`${found.engine} ${formatConfig(found.config)}`));
  const facts = [
    ['time', formatTime(found.timeMs)],
    ['problem', formatConfig(found.problem) + match],
    ['device', found.device],
    ['job', found.jobId],
  ];
  console.log(table(facts).join('\n'));
}

export async function devices({ url, json }: Flags): Promise<void> {
  const page = await read<Page<Device>>({ url }, '/v1/devices', { limit: '1000' });
  if (json) return printJson(page);
  if (page.items.length === 0) return say('No device has run yet. "wgtune doctor" lists those of this machine.');
  const rows = page.items.map(({ id, name, software, online, driver }) => [
    id,
    name,
    software ? 'software' : 'GPU',
    online ? 'online' : 'offline',
    driver,
  ]);
  console.log(table([['id', 'name', 'kind', 'worker', 'driver'], ...rows]).join('\n'));
}
