import { isDeepStrictEqual } from 'node:util';
import { gridsFor, type Rules } from '../plan/shipping/rules.js';
import { LIMITS } from '../spec/limits.js';
import type { Device } from '../spec/results/device.js';
import type { TableChoice, TableDevice, TableRules, TableWinner, WinnerTable } from '../spec/results/winner-table.js';
import { type Config, charactersOf } from '../spec/schema.js';
import { trialsOf } from '../store/results/right-trials.js';
import { choicesOf } from '../store/results/wrong-configs.js';
import type { Store } from '../store/store.js';
import type { Choice, Winner } from '../tuner/history.js';
import { at, cached, own, sum } from '../util/collections.js';
import { configKey } from '../util/config-matrix.js';
import { digest } from '../util/digest.js';
import { quote } from '../util/suggest.js';
import { WORKLOADS } from '../workloads/index.js';
import { caseProblemsOf } from './case-problems.js';
import { definitionsOf, portableRules } from './portable-rules.js';

const FAILURES_PER_READ = 1000;

export class TableTooLarge extends Error {}

/** Each row repeats its problem, and those where its config failed, so a table can far outgrow its jobs. */
function characterCounter(name: string): (values: Config[]) => void {
  let total = 0;
  return (values) => {
    total += sum(values.map(charactersOf));
    if (total <= LIMITS.tableCharacters) return;
    throw new TableTooLarge(
      `The problems and configs in the table of ${quote(name)} have over ${LIMITS.tableCharacters} characters. ` +
        'Export one device at a time, remove jobs that you no longer need, or ask /v1/best for each problem.',
    );
  };
}

/** All that /v1/best would go by for a name, for a picker to choose from offline. */
export async function winnerTable(store: Store, name: string, devices: Device[]): Promise<WinnerTable> {
  const count = characterCounter(name);
  const winners: Winner[] = [];
  for await (const winner of store.winners.standing(name, new Set(devices.map((device) => device.name)))) {
    count([winner.problem, ...choicesOf(winner).map(({ config }) => config)]);
    winners.push(winner);
  }
  const failedAt = await failedCases(store, winners);
  const wrong = await store.winners.wrongAmong(winners.flatMap(choicesOf));
  const rules: TableRules[] = [];
  const positions = new Map<string, number>();
  const choiceOf = (winner: Winner, choice: Choice): TableChoice => {
    const { engine, config, timeMs, requires } = choice;
    const stored = own(winner.rules, engine) as Rules;
    const ofConfig = { ...stored, workgroups: gridsFor(stored, config), ownGrids: undefined };
    const position = cached(positions, JSON.stringify(ofConfig), () => rules.push(portableRules(ofConfig)) - 1);
    const problems = [...(failedAt.get(choice) ?? []), ...wrong.problemsOf(choice)];
    count(problems);
    // A proof at its own problem was of another launch, or it would not stand.
    const others = problems.filter((problem) => !isDeepStrictEqual(problem, winner.problem));
    const failed = [...new Map(others.map((problem) => [digest(problem), problem])).values()];
    return { engine, config, timeMs, requires, rules: position, failedAt: failed.length > 0 ? failed : undefined };
  };
  const rowOf = (winner: Winner): TableWinner => {
    const { deviceName: device, part, problem, jobId, verification, hazard, types } = winner;
    const row = {
      device,
      part,
      problem,
      ...choiceOf(winner, winner),
      jobId,
      case: winner.case,
      verification,
      hazard,
      types,
    };
    const fallbacks = winner.fallbacks?.map((fallback) => choiceOf(winner, fallback));
    return { ...row, fallbacks: fallbacks?.length ? fallbacks : undefined };
  };
  const defaults = own(WORKLOADS, name)?.problemDefaults;
  const models = [...new Set(winners.map(({ deviceName }) => deviceName))].sort();
  return {
    format: 'wgtune-winners',
    version: 1,
    name,
    defaults: defaults && definitionsOf(defaults),
    devices: models.map((model) => describeModel(devices.filter((device) => device.name === model))),
    rules,
    winners: winners.map(rowOf),
  };
}

/** A device that was last held by an earlier version has no architecture, but another of its model may. */
function describeModel(devices: Device[]): TableDevice {
  const { name, vendor, software, limits, browser, adapterName } = at(devices, 0);
  const architecture = devices.find((device) => device.architecture)?.architecture;
  return { name, vendor, architecture, software, limits, browser, adapterName };
}

/** For each winner and fallback, the problems of the other cases of its job in which its config failed. */
async function failedCases(store: Store, winners: Winner[]): Promise<Map<Choice, Config[]>> {
  const bySearch = new Map<string, Winner[]>();
  for (const winner of winners.filter((each) => each.case !== undefined)) {
    cached(bySearch, JSON.stringify([winner.jobId, winner.part]), () => []).push(winner);
  }
  const failedAt = new Map<Choice, Config[]>();
  for (const siblings of bySearch.values()) {
    const first = at(siblings, 0);
    const cases = await caseProblemsOf(store, first);
    const choices = siblings.flatMap(choicesOf);
    const problems = new Map(choices.map((choice): [string, Config[]] => [configKey(choice), []]));
    let cursor: string | undefined;
    do {
      const filter = { ...trialsOf(first), case: undefined };
      const page = await store.trials.failures(filter, { limit: FAILURES_PER_READ, cursor });
      for (const failure of page.items) {
        const problem = cases[failure.case ?? -1];
        if (problem) problems.get(configKey(failure))?.push(problem);
      }
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
    for (const choice of choices) failedAt.set(choice, problems.get(configKey(choice)) ?? []);
  }
  return failedAt;
}
