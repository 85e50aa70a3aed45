import type { JobStatus, WinnerTable } from '../client/index.js';
import { describeRequirements } from '../plan/target/requirements.js';
import { quote } from '../util/suggest.js';
import { ask } from './connect.js';
import { writeText } from './files.js';
import { formatConfig, formatTime } from './format.js';
import { parseAssignment } from './job-file/overrides.js';
import { oneLine, printJson, say, table } from './terminal.js';

interface Flags {
  url?: string;
  json?: boolean;
}

interface Filters {
  status?: JobStatus;
  name?: string;
  label?: string;
  limit?: number;
  cursor?: string;
}

const LARGEST_PAGE = 1000;

export async function jobs({ url, json, ...query }: Flags & Filters): Promise<void> {
  const page = await ask(url, (client) => client.call((api) => api.GET('/v1/jobs', { params: { query } })));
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
  { url, json, device, part, type }: Flags & { device?: string; part?: string; type?: string[] },
): Promise<void> {
  const problem = Object.fromEntries(assignments.map(parseAssignment));
  const types = type && Object.fromEntries(type.map(parseType));
  const found = await ask(url, (client) => client.best({ name, problem, types, device, part }));
  if (json) return printJson(found);
  const match = found.match === 'exact' ? '' : ' (the nearest that was tuned)';
  console.log(oneLine(`${found.engine} ${formatConfig(found.config)}`));
  const facts = [
    ['time', formatTime(found.timeMs)],
    ['problem', formatConfig(found.problem) + match],
    ['types', formatConfig(found.types ?? {})],
    ['verification', found.verification ?? ''],
    ['hazard', found.hazard ? `${found.hazard}: it is not safe to ship` : ''],
    ['audited', found.audited === false ? 'no' : ''],
    ['requires', found.requires ? describeRequirements(found.requires) : ''],
    ['device', found.device],
    ['job', found.jobId],
  ];
  console.log(table(facts.filter(([, value]) => value)).join('\n'));
}

function parseType(assignment: string): [string, string] {
  const [, buffer, type] = /^(.+)=([^=]+)$/.exec(assignment) ?? [];
  if (buffer && type) return [buffer, type];
  throw new Error(`--type takes BUFFER=TYPE, such as y=f32, and not ${quote(assignment)}.`);
}

export async function winners(
  name: string,
  { url, device, out }: Flags & { device?: string; out?: string },
): Promise<void> {
  const found = await ask(url, (client) => client.winners({ name, device }));
  return out === undefined ? printJson(found) : winnersTo(out, found);
}

export async function winnersTo(out: string, found: WinnerTable): Promise<void> {
  await writeText(out, `${JSON.stringify(found)}\n`);
  say(`Wrote ${out}: ${found.winners.length} winner(s) on ${found.devices.length} model(s) of device`);
}

export async function devices({ url, json }: Flags): Promise<void> {
  const page = await ask(url, (client) =>
    client.call((api) => api.GET('/v1/devices', { params: { query: { limit: LARGEST_PAGE } } })),
  );
  if (json) return printJson(page);
  if (page.items.length === 0) return say('No device has run yet. "wgtune doctor" lists those of this machine.');
  const rows = page.items.map(({ id, name, software, online, paused, driver }) => [
    id,
    name,
    software ? 'software' : 'GPU',
    paused ?? (online ? 'online' : 'offline'),
    driver,
  ]);
  console.log(table([['id', 'name', 'kind', 'worker', 'driver'], ...rows]).join('\n'));
}
