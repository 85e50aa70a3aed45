import type { JobSpec, WgtuneClient } from '../../client/index.js';
import type { Best, Job } from '../../spec/results/job.js';
import type { Trial } from '../../spec/results/trial.js';
import type { Config } from '../../spec/schema.js';
import { at } from '../../util/collections.js';
import { type Chosen, type ConfigMatrix, configKey, configMatrix } from '../../util/config-matrix.js';
import { messageOf } from '../../util/errors.js';
import { allFinished } from '../../util/promises.js';
import { formatConfig } from '../format.js';
import { say } from '../terminal.js';

const MEASURING_LABEL = 'wgtune-across-devices';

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

/** Compares the jobs of several devices, after measuring each one's winner wherever a search has passed it by. */
export async function compareDevices(jobs: Job[], context: Context): Promise<DeviceComparison[]> {
  const trials = await Promise.all(jobs.map((job) => trialsOf(context.client, job)));
  const searches = searchesOf(jobs.find(({ status }) => status === 'succeeded'));
  const compare = (search: Search): DeviceComparison => {
    const winners = jobs.map((job) => winnerOf(job, search));
    const columns = winners.map((winner, index) => ({
      winner,
      isSoftware: at(jobs, index).device?.software,
      trials: at(trials, index).filter(isOf(search)),
    }));
    const devices = jobs.map(deviceNameOf);
    return { ...search, devices, winners: winners.map((winner) => winner ?? null), ...configMatrix(columns) };
  };
  const first = searches.map(compare);
  const fillGaps = async (job: Job, column: number): Promise<void> => {
    const known = at(trials, column);
    for (const { rows, winners, ...search } of first) {
      for (const row of winners[column] ? rows : []) {
        const isKnown = known.filter(isOf(search)).some((trial) => configKey(trial) === configKey(row));
        if (isKnown || context.signal.aborted) continue;
        for (const trial of await measured(job, search.part, row, context)) {
          const isSame = (other: Trial): boolean => isOf(trial)(other) && configKey(other) === configKey(trial);
          if (!known.some(isSame)) known.push(trial);
        }
      }
    }
  };
  await allFinished(jobs.map(fillGaps));
  return searches.map(compare);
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
  const task = job.parts?.find(({ name }) => name === search.part) ?? job;
  if (job.status !== 'succeeded') return undefined;
  return search.case === undefined ? task.best : task.cases?.[search.case]?.best;
}

async function trialsOf(client: WgtuneClient, job: Job): Promise<Trial[]> {
  const trials: Trial[] = [];
  for await (const trial of client.trials(job.id)) trials.push({ ...trial, samplesMs: [] });
  return trials;
}

/** A job of one config teaches look-ups nothing, so the device's winner stands. */
async function measured(job: Job, part: string | undefined, chosen: Chosen, context: Context): Promise<Trial[]> {
  const { engine, config } = chosen;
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
    if (ended.error && ended.progress.done === 0) throw new Error(ended.error.message);
    return await trialsOf(context.client, ended);
  } catch (error) {
    say(`Could not measure ${what}: ${messageOf(error)}`);
    return [];
  }
}
