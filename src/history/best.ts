import { isDeepStrictEqual } from 'node:util';
import { allows, type Rules } from '../plan/shipping/rules.js';
import { unionOf } from '../plan/target/requirements.js';
import type { Device } from '../spec/results/device.js';
import { weakestOf } from '../spec/results/job.js';
import type { Recommendation } from '../spec/results/lookups.js';
import type { Trial } from '../spec/results/trial.js';
import type { Config } from '../spec/schema.js';
import { trialsOf } from '../store/results/right-trials.js';
import type { Store } from '../store/store.js';
import { mean } from '../timing/statistics.js';
import type { Choice, Winner } from '../tuner/history.js';
import { at, minBy, own } from '../util/collections.js';
import { configKey, shareOf } from '../util/config-matrix.js';
import { caseProblemsOf } from './case-problems.js';

/** How many of the nearest problems are read, in turn, for one whose config is allowed. */
const WIDENING = [1, 16, 512];
/** A config that is not among a device's fastest so many is no choice for it. */
const TRIALS_PER_DEVICE = 1000;

export interface Question {
  name: string;
  part?: string;
  problem: Config;
  /** The types that some of the buffers must have. */
  types?: Record<string, string>;
  devices: Device[];
}

/** The stored winner for a problem, or for the nearest one whose config is allowed for it. Hardware comes first. */
export async function findBest(store: Store, question: Question): Promise<Recommendation | undefined> {
  for (const software of [false, true]) {
    const devices = question.devices.filter((device) => device.software === software);
    const winner = await nearestAllowed(store, { ...question, devices });
    if (winner) return recommend(question, [winner], winner);
  }
  return undefined;
}

/** The config with the best mean share of each model's best speed, among those that were ok on every model. */
export async function findBestForAll(store: Store, question: Question): Promise<Recommendation | undefined> {
  const winners = await winnerOfEachModel(store, question);
  const timesByModel = await Promise.all(winners.map((winner) => rightTrials(store, question, winner)));
  const { audited, unsafe } = await auditedAmong(store, winners);
  const candidates = [...(timesByModel[0] ?? [])].flatMap(([key, trial]) => {
    if (unsafe.has(key)) return [];
    const ofModels = timesByModel.flatMap((trials) => trials.get(key) ?? []);
    const timesMs = ofModels.flatMap(({ timeMs }) => timeMs ?? []);
    const shares = timesMs.map((timeMs, model) => shareOf(timeMs, at(winners, model).timeMs));
    const isForAll = timesMs.length === winners.length && winners.every((winner) => serves(question, winner, trial));
    return isForAll ? [{ key, trial, ofModels, timesMs, shares }] : [];
  });
  // Of equal shares, the first is taken.
  const ofWinners = winners.flatMap((winner) => candidates.filter(({ key }) => key === configKey(winner)));
  const chosen = minBy([...ofWinners, ...candidates], ({ shares }) => -mean(shares));
  if (!chosen) return undefined;
  const { key, trial, ofModels, timesMs, shares } = chosen;
  const requires = ofModels.every((each) => each.requires) ? unionOf(ofModels.map((each) => each.requires)) : undefined;
  return {
    ...recommend(question, winners, { ...trial, timeMs: mean(timesMs), requires }),
    device: 'all',
    audited: audited.has(key),
    meanShare: mean(shares),
    worstShare: Math.min(...shares),
    devices: winners.map(({ deviceName: name, jobId, problem }, model) => {
      return { name, jobId, problem, timeMs: at(timesMs, model), share: at(shares, model) };
    }),
  };
}

/** Where a winner has a hazard itself, its device knows no config without one, and rules none out. */
async function auditedAmong(store: Store, winners: Winner[]): Promise<Record<'audited' | 'unsafe', Set<string>>> {
  const [audited, unsafe] = [new Set<string>(), new Set<string>()];
  for (const winner of winners) {
    for (const { trial, audit } of await store.trials.auditsOf(trialsOf(winner), TRIALS_PER_DEVICE)) {
      if (audit.verdict !== 'passed-over') audited.add(configKey(trial));
      if (audit.verdict === 'hazardous' && !winner.hazard) unsafe.add(configKey(trial));
    }
  }
  return { audited, unsafe };
}

/** A software adapter counts only where no hardware has a winner: its times say nothing of a GPU. */
async function winnerOfEachModel(store: Store, question: Question): Promise<Winner[]> {
  const models = [...new Map(question.devices.map((device) => [device.name, device])).values()];
  for (const software of [false, true]) {
    const ofKind = models.filter((model) => model.software === software);
    const winners = await Promise.all(ofKind.map((model) => nearestAllowed(store, { ...question, devices: [model] })));
    const found = winners.filter((winner) => winner !== undefined);
    const [first] = found;
    if (!first) continue;
    // Times with other types do not compare.
    const { types = {} } = first;
    const isMixed = found.some((winner) =>
      Object.entries(types).some(([name, type]) => (winner.types?.[name] ?? type) !== type),
    );
    return isMixed ? winnerOfEachModel(store, { ...question, types }) : found;
  }
  return [];
}

async function nearestAllowed(store: Store, question: Question): Promise<Winner | undefined> {
  const { problem, devices } = question;
  const deviceNames = devices.map((device) => device.name);
  for (const count of devices.length > 0 ? WIDENING : []) {
    const winners = await store.winners.nearest(question, problem, deviceNames, count);
    for (const winner of winners) {
      if (serves(question, winner, winner) && !(await hasFailedThere(store, question, winner))) return winner;
    }
    if (winners.length < count) break;
  }
  return undefined;
}

/** Whether a config from a winner's job is allowed for the problem asked. Names not asked for keep their stored values. */
function serves(
  { problem, devices }: Question,
  winner: Winner,
  { engine, config }: Pick<Trial, 'engine' | 'config'>,
): boolean {
  if (isDeepStrictEqual({ ...winner.problem, ...problem }, winner.problem)) return true;
  const limits = devices.find(({ name }) => name === winner.deviceName)?.limits ?? {};
  return allows(own(winner.rules, engine) as Rules, config, { ...winner.problem, ...problem }, limits);
}

/** Whether any job proved its config wrong at the problem asked, or its own job had that as a case and it failed. */
async function hasFailedThere(store: Store, { problem }: Question, winner: Winner): Promise<boolean> {
  const asked = { ...winner.problem, ...problem };
  if (isDeepStrictEqual(asked, winner.problem)) return false;
  if ((await store.winners.wrongAmong([winner], asked)).problemsOf(winner).length > 0) return true;
  const problems = winner.case === undefined ? [] : await caseProblemsOf(store, winner);
  const index = problems.findIndex((each) => isDeepStrictEqual(each, asked));
  if (index < 0) return false;
  const filter = { ...trialsOf(winner), case: index, engine: winner.engine };
  const { items } = await store.trials.failures(filter, { limit: TRIALS_PER_DEVICE });
  return items.some(({ config }) => isDeepStrictEqual(config, winner.config));
}

async function rightTrials(store: Store, { problem }: Question, winner: Winner): Promise<Map<string, Trial>> {
  const right = await store.winners.rightTrials(winner, TRIALS_PER_DEVICE, problem);
  return new Map(right.map(({ trial }) => [configKey(trial), trial]));
}

function recommend(question: Question, winners: Winner[], choice: Choice): Recommendation {
  const isExact = winners.every(({ problem }) => isDeepStrictEqual(problem, question.problem));
  const { problem, jobId, deviceName: device, part, case: caseIndex, types } = at(winners, 0);
  const { engine, config, timeMs, requires } = choice;
  return {
    match: isExact ? 'exact' : 'nearest',
    engine,
    config,
    timeMs,
    requires,
    verification: weakestOf(winners.map(({ verification }) => verification)),
    hazard: winners.find(({ hazard }) => hazard)?.hazard,
    types,
    problem,
    jobId,
    part,
    case: caseIndex,
    device,
  };
}
