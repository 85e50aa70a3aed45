import type { JobSpec, WgtuneClient } from '../../client/index.js';
import type { Best, Job } from '../../spec/results/job.js';
import type { Trial } from '../../spec/results/trial.js';
import type { Config } from '../../spec/schema.js';
import { type Chosen, type ConfigMatrix, configKey, configMatrix } from '../../util/config-matrix.js';
import { messageOf } from '../../util/errors.js';
import { allFinished } from '../../util/promises.js';
import { formatConfig } from '../format.js';
import { say } from '../terminal.js';

const MEASURING_LABEL = 'wgtune-across-devices';
/** For each search: how many best single configs in turn are audited, while each proves unsafe. */
const MOST_AUDITED = 8;

/** What is tuned by itself: a job, or one of its parts or cases. */
interface Search {
  part?: string;
  case?: number;
  problem: Config;
}

/** `devices` and `winners` are in the order of the jobs, as each row's cells are. */
export interface DeviceComparison extends Search, ConfigMatrix {
  devices: string[];
  winners: (Best | null)[];
}

interface Context {
  client: WgtuneClient;
  measure(spec: JobSpec): Promise<Job>;
  signal: AbortSignal;
}

export function deviceNameOf({ device, requestedDevice }: Job): string {
  return device?.name ?? requestedDevice ?? '';
}

/** What is known of one device. */
interface Column {
  job: Job;
  trials: Trial[];
  /** Jobs that ran one config alone there. */
  singles: Job[];
}

/**
 * Compares the jobs of several devices. It first measures each one's winner wherever a search has passed it by, and
 * audits a best single config that won nowhere.
 */
export async function compareDevices(jobs: Job[], context: Context): Promise<DeviceComparison[]> {
  const columns = await Promise.all(
    jobs.map(async (job): Promise<Column> => ({ job, trials: await trialsOf(context.client, job), singles: [] })),
  );
  const searches = searchesOf(jobs.find(({ status }) => status === 'succeeded'));
  const first = searches.map((search) => compare(columns, search));
  const fillGaps = async (column: Column, index: number): Promise<void> => {
    for (const { rows, winners, ...search } of first) {
      for (const row of winners[index] ? rows : []) {
        const isKnown = column.trials.filter(isOf(search)).some((trial) => configKey(trial) === configKey(row));
        if (!isKnown) await measure(column, search, row, context);
      }
    }
  };
  await allFinished(columns.map(fillGaps));
  for (const search of searches) await auditCommon(columns, search, context);
  return searches.map((search) => compare(columns, search));
}

function compare(columns: Column[], search: Search): DeviceComparison {
  const devices = columns.map(({ job, trials, singles }) => ({
    winner: winnerOf(job, search),
    isSoftware: job.device?.software,
    trials: trials.filter(isOf(search)),
    singles: singles.flatMap((single) => winnerOf(single, search) ?? []),
  }));
  const [names, winners] = [columns.map(({ job }) => deviceNameOf(job)), devices.map(({ winner }) => winner ?? null)];
  return { ...search, devices: names, winners, ...configMatrix(devices) };
}

async function auditCommon(columns: Column[], search: Search, context: Context): Promise<void> {
  const tried = new Set<string>();
  while (tried.size < MOST_AUDITED) {
    const { common, winners } = compare(columns, search);
    if (!common || common.audited || tried.has(configKey(common))) return;
    tried.add(configKey(common));
    const auditing = columns.filter((_, index) => winners[index]?.audit && common.cells[index]?.status === 'ok');
    await allFinished(auditing.map((column) => measure(column, search, common, context)));
  }
}

function isOf(search: Pick<Search, 'part' | 'case'>): (trial: Trial) => boolean {
  return (trial) => trial.part === search.part && (trial.case ?? 0) === (search.case ?? 0);
}

function searchesOf(job: Job | undefined): Search[] {
  if (!job) return [];
  const tasks = job.parts?.map(({ name, cases }) => ({ part: name, cases })) ?? [{ part: undefined, cases: job.cases }];
  return tasks.flatMap(
    ({ part, cases }): Search[] =>
      cases?.map(({ problem }, index) => ({ part, case: index, problem })) ?? [{ part, problem: job.problem }],
  );
}

function winnerOf(job: Job, search: Search): Best | undefined {
  const task = job.parts ? job.parts.find(({ name }) => name === search.part) : job;
  if (!task || job.status !== 'succeeded') return undefined;
  return search.case === undefined ? task.best : task.cases?.[search.case]?.best;
}

async function trialsOf(client: WgtuneClient, job: Job): Promise<Trial[]> {
  const trials: Trial[] = [];
  for await (const trial of client.trials(job.id)) trials.push({ ...trial, samplesMs: [] });
  return trials;
}

/** A job of one config teaches look-ups nothing, so the device's winner stands. */
async function measure(column: Column, search: Search, { engine, config }: Chosen, context: Context): Promise<void> {
  if (context.signal.aborted) return;
  const [{ job, trials }, { part }] = [column, search];
  const what = `${engine} ${formatConfig(config)} on ${deviceNameOf(job)}`;
  const pin = (engines: JobSpec['engines'] = []) =>
    engines.filter(({ name }) => name === engine).map((each) => ({ ...each, default: config }));
  say(`Measuring ${what}`);
  try {
    const { only: _only, callbackUrl: _callbackUrl, ...spec } = await context.client.spec(job.id);
    const parts = spec.parts
      ?.filter(({ name }) => name === part)
      .map((each) => ({ ...each, engines: pin(each.engines) }));
    const alone = { device: deviceNameOf(job), defaultOnly: true, keepOutputs: false, labels: [MEASURING_LABEL] };
    const pinned = { ...spec, ...alone, ...(parts ? { parts } : { engines: pin(spec.engines) }) };
    const ended = await context.measure(pinned);
    // The job was valid as a whole, so a restriction on this device's limits rules the config out.
    if (ended.error?.code === 'invalid-job' && search.case === undefined) {
      const outcome = { status: 'unsupported' as const, samplesMs: [], converged: false, compileMs: 0 };
      trials.push({ engine, config, part, ...outcome });
    } else if (ended.error && ended.progress.done === 0) throw new Error(ended.error.message);
    column.singles.push(ended);
    for (const trial of await trialsOf(context.client, ended)) {
      if (!trials.some((other) => isOf(trial)(other) && configKey(other) === configKey(trial))) trials.push(trial);
    }
  } catch (error) {
    say(`Could not measure ${what}: ${messageOf(error)}`);
  }
}
