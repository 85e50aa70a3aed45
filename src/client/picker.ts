// `wgtune/picker`: chooses a config from a table of GET /v1/winners, offline and with no dependencies.

import { evaluate } from '../formula/evaluate.js';
import { type Formula, toNumber, Unevaluable } from '../formula/operators.js';
import type { Config, TableDevice, TableRules, TableWinner, Value, WinnerTable } from './api-types.js';

export type { Config, TableWinner, WinnerTable };

/** A `GPUAdapterInfo`, or as much of one as is known. */
export interface AdapterInfo {
  vendor?: string;
  architecture?: string;
  device?: string;
  description?: string;
  subgroupMinSize?: number;
  subgroupMaxSize?: number;
}

export interface Question {
  problem?: Config;
  /** May be left out where the table has one. */
  part?: string;
  info?: AdapterInfo;
  /** The name of the browser that asks, such as "Firefox". Among devices that are as alike, its own come first. */
  browser?: string;
  /** The `limits` of the `GPUDevice` that will run the kernel. */
  limits?: object;
  /** Its `features`. Like `limits`, they are checked only where they are given. */
  features?: Iterable<string>;
  /** The types that some of the buffers must have, such as `{ y: 'f32' }`. */
  types?: Record<string, string>;
  /** Passes over the winners that the application cannot use, such as those of an engine that it does not ship. */
  accept?: (winner: TableWinner) => boolean;
}

/** What the device that the config was tuned on has in common with the one asked about. */
export type DeviceMatch = 'model' | 'architecture' | 'vendor' | 'none';

export interface Choice extends Omit<TableWinner, 'rules' | 'failedAt' | 'fallbacks'> {
  match: 'exact' | 'nearest';
  deviceMatch: DeviceMatch;
}

type Limits = (name: string) => number | undefined;

/** The next two are as in GET /v1/best. */
const NEAREST_PROBLEMS = 512;
const UNASKED_NAME_DISTANCE = 1e-9;
const GRID_LIMIT = 'maxComputeWorkgroupsPerDimension';
/** Every WebGPU device allows so many. */
const LEAST_GRID_LIMIT = 65_535;
/** What a config requires of these follows from its problem's size, and says nothing of another problem. */
const SIZE_LIMITS = /^max(?:BufferSize|StorageBufferBindingSize|Texture|ComputeWorkgroupsPerDimension)/;

/**
 * The winner of the problem, or of the nearest one whose config is allowed for it, on the most alike device that has
 * one. Where the winner requires too much, its fastest fallback that does not. Undefined where there is none.
 */
export function pick(winnerTable: WinnerTable | object, question: Question = {}): Choice | undefined {
  const table = checked(winnerTable);
  const problem = withDefaults(table, question.problem ?? {});
  const types = Object.entries(question.types ?? {});
  const hasTypes = (winner: TableWinner): boolean => types.every(([name, type]) => winner.types?.[name] === type);
  const ranked = nearestFirst(winnersOfPart(table, question.part).filter(hasTypes), problem);
  const features = question.features && new Set(question.features);
  const browser = question.browser?.toLowerCase();
  for (const [deviceMatch, isAlike] of likenesses(question.info ?? {})) {
    // A software adapter's times say nothing of a GPU.
    for (const software of [false, true]) {
      const devices = table.devices.filter((device) => device.software === software && isAlike(device));
      const byName = new Map(devices.map((device) => [device.name, device]));
      const alike = ranked.filter(({ device }) => byName.has(device));
      const own = alike.filter(({ device }) => browser && byName.get(device)?.browser?.name.toLowerCase() === browser);
      for (const winner of [own, alike].flatMap((winners) => winners.slice(0, NEAREST_PROBLEMS))) {
        const tunedOn = byName.get(winner.device) as TableDevice;
        const limits = limitsOf(question, deviceMatch === 'model' ? tunedOn.limits : {});
        const isOwnProblem = isSame({ ...winner.problem, ...problem }, winner.problem);
        const isUsable = (each: TableWinner): boolean =>
          meets(each, { limits: question.limits && limits, features }, tunedOn, isOwnProblem) &&
          question.accept?.(each) !== false;
        // A winner that another problem does not allow gives way to the next nearest, as in /v1/best.
        const usable = withFallbacks(winner).filter(isUsable);
        const chosen = (isOwnProblem || usable[0] !== winner ? usable : [winner]).find((each) =>
          serves(each, table.rules[each.rules] as TableRules, problem, limits, tunedOn),
        );
        if (!chosen) continue;
        const { rules: _rules, failedAt: _failedAt, fallbacks: _fallbacks, ...found } = chosen;
        return { match: isSame(problem, winner.problem) ? 'exact' : 'nearest', deviceMatch, ...found };
      }
    }
  }
  return undefined;
}

function checked(given: object): WinnerTable {
  const { format, version } = (given ?? {}) as Partial<WinnerTable>;
  if (format !== 'wgtune-winners')
    throw new TypeError('This is no table of winners. Pass the parsed reply of GET /v1/winners.');
  if (version !== 1) throw new TypeError(`The table has version ${version}, and this picker reads 1. Update wgtune.`);
  return given as WinnerTable;
}

function winnersOfPart({ winners }: WinnerTable, asked: string | undefined): TableWinner[] {
  const parts = [...new Set(winners.map(({ part }) => part))];
  const part = asked ?? (parts.length === 1 ? parts[0] : undefined);
  if (parts.length === 0 || parts.includes(part)) return winners.filter((winner) => winner.part === part);
  throw new TypeError(`Name one of the table's parts: ${parts.filter(Boolean).join(', ') || 'it has none'}.`);
}

/** Dawn gives "NVIDIA H200" as the device "nvidia-h200". A browser that tells the model has it as the description. */
function likenesses(info: AdapterInfo): [DeviceMatch, (device: TableDevice) => boolean][] {
  const plain = (text = ''): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const is = (left?: string, right?: string): boolean => plain(left) !== '' && plain(left) === plain(right);
  return [
    ['model', ({ name, adapterName = name }) => is(adapterName, info.device) || is(adapterName, info.description)],
    ['architecture', ({ vendor, architecture }) => is(vendor, info.vendor) && is(architecture, info.architecture)],
    ['vendor', ({ vendor }) => is(vendor, info.vendor)],
    ['none', () => true],
  ];
}

/** Read by name, because a browser keeps them in getters that spreading would miss. */
function limitsOf({ limits, info }: Question, assumed: object): Limits {
  return (name) =>
    [limits, info, assumed, { [GRID_LIMIT]: LEAST_GRID_LIMIT }]
      .map((source) => (source as Record<string, unknown> | undefined)?.[name])
      .find((value) => typeof value === 'number');
}

function withDefaults({ defaults = [] }: WinnerTable, asked: Config): Config {
  for (const [name, value] of Object.entries(asked)) {
    if (!Number.isFinite(value) && typeof value !== 'string' && typeof value !== 'boolean')
      throw new TypeError(`The problem's ${name} is ${value}, but must be a finite number, a flag or a text.`);
  }
  const values = new Map(Object.entries(asked));
  const complete = (): Config => {
    for (const { name, formula } of defaults) {
      values.set(name, values.get(name) ?? evaluate(formula as Formula, (read) => values.get(read)));
    }
    return Object.fromEntries(values);
  };
  return unlessUnevaluable(complete, asked);
}

/** The table has the preferred ones first, and the sort keeps that order among equals. */
function nearestFirst(winners: TableWinner[], asked: Config): TableWinner[] {
  const scaled = (value: number): number => (value >= 1 ? Math.log2(value) : value - 1);
  const names = Object.keys(asked).sort();
  const distanceTo = (stored: Config): number => {
    let total = 0;
    for (const name of names) {
      const [ours, theirs] = [asked[name], stored[name]];
      if (typeof ours === 'number' && typeof theirs === 'number') total += (scaled(ours) - scaled(theirs)) ** 2;
      else if (ours !== theirs) return Number.POSITIVE_INFINITY;
    }
    return (Object.keys(stored).length - names.length) * UNASKED_NAME_DISTANCE + total;
  };
  return winners
    .map((winner) => ({ winner, distance: distanceTo(winner.problem) }))
    .filter(({ distance }) => Number.isFinite(distance))
    .sort((left, right) => left.distance - right.distance)
    .map(({ winner }) => winner);
}

function withFallbacks(winner: TableWinner): TableWinner[] {
  const { fallbacks = [], failedAt: _failedAt, ...shared } = winner;
  return [winner, ...fallbacks.map((fallback) => ({ ...shared, ...fallback }))];
}

/** Whether a device has what a config requires. An unknown need is met by as much as the config was tuned with. */
function meets(
  { requires }: TableWinner,
  { limits, features }: { limits: Limits | undefined; features: Set<string> | undefined },
  tunedOn: TableDevice,
  isOwnProblem: boolean,
): boolean {
  if (!requires) return true;
  const unknown = (requires.unknown ?? []).map((name) => [name, tunedOn.limits[name] ?? 0] as const);
  const amounts = [...Object.entries(requires.limits), ...unknown].filter(
    ([name]) => isOwnProblem || !SIZE_LIMITS.test(name),
  );
  // Of alignments, the smaller asks for more.
  const allows = (name: string, amount: number, value: number | undefined): boolean =>
    value !== undefined && (name.startsWith('min') ? amount >= value : amount <= value);
  return (
    (!limits || amounts.every(([name, amount]) => amount === 0 || allows(name, amount, limits(name)))) &&
    (!features || requires.features.every((feature) => features.has(feature)))
  );
}

/** Names not asked for keep their stored values. A config whose rules cannot be worked out does not serve. */
function serves(winner: TableWinner, rules: TableRules, asked: Config, limits: Limits, tunedOn: TableDevice): boolean {
  const problem = { ...winner.problem, ...asked };
  const isAsTuned =
    isSame(problem, winner.problem) && rules.limits.every((name) => limits(name) === tunedOn.limits[name]);
  if (isAsTuned && (limits(GRID_LIMIT) ?? 0) >= (tunedOn.limits[GRID_LIMIT] ?? 0)) return true;
  if (winner.failedAt?.some((failed) => isSame(failed, problem))) return false;
  const values = new Map(Object.entries({ ...problem, ...winner.config }));
  const read = (name: string): Value | undefined =>
    name.startsWith('limits.') ? limits(name.slice('limits.'.length)) : values.get(name);
  const numberOf = (formula: unknown): number => toNumber(evaluate(formula as Formula, read));
  const fits = (count: number): boolean => Number.isInteger(count) && count > 0 && count <= (limits(GRID_LIMIT) ?? 0);
  return unlessUnevaluable(() => {
    for (const { name, formula } of rules.derived) values.set(name, evaluate(formula as Formula, read));
    return rules.restrictions.every(numberOf) && rules.workgroups.map(numberOf).every(fits);
  }, false);
}

function isSame(left: Config, right: Config): boolean {
  const names = Object.keys(left);
  return names.length === Object.keys(right).length && names.every((name) => left[name] === right[name]);
}

function unlessUnevaluable<T>(compute: () => T, otherwise: T): T {
  try {
    return compute();
  } catch (error) {
    if (error instanceof Unevaluable) return otherwise;
    throw error;
  }
}
