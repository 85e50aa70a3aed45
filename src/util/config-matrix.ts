// Configs by devices, for one problem. It imports nothing from Node, so that the dashboard can use it too.
import { minBy, sum } from './collections.js';
import { type Audited, hazardOf } from './hazards.js';

export interface Chosen {
  engine: string;
  config: Record<string, number | boolean | string>;
}

/** What one device found. A trial without a time has failed there. */
export interface DeviceTrials {
  /** Such a device has no say in the best single config, where any other has a winner. */
  isSoftware?: boolean;
  winner?: Chosen & Audited & { timeMs: number };
  /** The results of jobs that ran one config alone, and so audited it. */
  singles?: readonly (Chosen & Audited)[];
  trials: readonly (Chosen & { status: string; timeMs?: number })[];
}

export interface MatrixCell {
  status: string;
  timeMs?: number;
  /** How much slower than the device's winner: 0.05 is 5 %. */
  cost?: number;
}

export interface MatrixRow extends Chosen {
  /** One for each device, and null where the config has not been tried. */
  cells: (MatrixCell | null)[];
  /** Its mean speed relative to each device's winner, up to 1. Only where it is ok on all that have a say. */
  meanShare?: number;
  /** On one device at least. */
  audited?: boolean;
}

export interface ConfigMatrix {
  /** The devices' winners, and the best single config where that is none of them. */
  rows: MatrixRow[];
  /** The row with the highest `meanShare`, as GET /v1/best?device=all judges it. */
  common?: MatrixRow;
}

export const NEGATIVE_COST = 'A cost below zero is no sure gain: that config did not beat the winner in its finals.';

export function configKey({ engine, config }: Chosen): string {
  return JSON.stringify([engine, Object.entries(config).sort(([left], [right]) => (left < right ? -1 : 1))]);
}

/** A config that was timed below a device's winner lost to it all the same, since its gain was not sure. */
export function shareOf(timeMs: number, winnerMs: number): number {
  return Math.min(1, winnerMs / timeMs);
}

export function configMatrix(devices: readonly DeviceTrials[]): ConfigMatrix {
  const rows = new Map<string, MatrixRow>();
  for (const [column, { winner, trials, singles = [] }] of devices.entries()) {
    for (const { engine, config, status, timeMs } of [...trials, ...(winner ? [{ ...winner, status: 'ok' }] : [])]) {
      const key = configKey({ engine, config });
      const row = rows.get(key) ?? { engine, config, cells: devices.map(() => null) };
      const cost = winner && timeMs && status === 'ok' ? timeMs / winner.timeMs - 1 : undefined;
      row.cells[column] = { status, timeMs, cost };
      rows.set(key, row);
    }
    for (const each of [...singles, ...(winner ? [winner] : [])]) {
      const row = rows.get(configKey(each));
      if (row && each.audit) row.audited = true;
      // Where the winner has a hazard too, that device knows no config without one.
      if (row && hazardOf(each) && !hazardOf(winner)) row.cells[column] = { status: 'wrong-result' };
    }
  }
  const hasHardware = devices.some(({ winner, isSoftware }) => winner && !isSoftware);
  const hasSay = devices.map(({ winner, isSoftware }) => winner && !(isSoftware && hasHardware));
  for (const row of rows.values()) {
    const costs = row.cells.filter((_, column) => hasSay[column]).map((cell) => cell?.cost);
    if (costs.length > 0 && costs.every((cost) => cost !== undefined))
      row.meanShare = sum(costs.map((cost) => shareOf(1 + cost, 1))) / costs.length;
  }
  const winners = devices.map(({ winner }) => winner && rows.get(configKey(winner)));
  // Of equal shares, the first is taken.
  const everywhere = [...winners, ...rows.values()].filter((row) => row?.meanShare !== undefined);
  const common = minBy(everywhere, (row) => -(row?.meanShare ?? 0));
  return { rows: [...new Set([...winners, common])].filter((row) => row !== undefined), common };
}
