// Configs by devices, for one problem. It imports nothing from Node, so that the dashboard can use it too.
import { minBy, sum } from './collections.js';

export interface Chosen {
  engine: string;
  config: Record<string, number | boolean | string>;
}

/** What one device found. A trial without a time has failed there. */
export interface DeviceTrials {
  /** Such a device has no say in the best single config, where any other has a winner. */
  isSoftware?: boolean;
  winner?: Chosen & { timeMs: number };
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
  /** Its mean speed relative to each device's winner. Only where it is ok on all that have a say. */
  meanShare?: number;
}

export interface ConfigMatrix {
  /** The devices' winners, and the best single config where that is none of them. */
  rows: MatrixRow[];
  /** The row with the highest `meanShare`, as GET /v1/best?device=all judges it. */
  common?: MatrixRow;
}

export function configKey({ engine, config }: Chosen): string {
  return JSON.stringify([engine, Object.entries(config).sort(([left], [right]) => (left < right ? -1 : 1))]);
}

export function configMatrix(devices: readonly DeviceTrials[]): ConfigMatrix {
  const rows = new Map<string, MatrixRow>();
  for (const [column, { winner, trials }] of devices.entries()) {
    for (const { engine, config, status, timeMs } of [...trials, ...(winner ? [{ ...winner, status: 'ok' }] : [])]) {
      const key = configKey({ engine, config });
      const row = rows.get(key) ?? { engine, config, cells: devices.map(() => null) };
      const cost = winner && timeMs && status === 'ok' ? timeMs / winner.timeMs - 1 : undefined;
      row.cells[column] = { status, timeMs, cost };
      rows.set(key, row);
    }
  }
  const hasHardware = devices.some(({ winner, isSoftware }) => winner && !isSoftware);
  const hasSay = devices.map(({ winner, isSoftware }) => winner && !(isSoftware && hasHardware));
  for (const row of rows.values()) {
    const costs = row.cells.filter((_, column) => hasSay[column]).map((cell) => cell?.cost);
    if (costs.length > 0 && costs.every((cost) => cost !== undefined))
      row.meanShare = sum(costs.map((cost) => 1 / (1 + cost))) / costs.length;
  }
  const everywhere = [...rows.values()].filter(({ meanShare }) => meanShare !== undefined);
  const common = minBy(everywhere, ({ meanShare = 0 }) => -meanShare);
  const winners = devices.map(({ winner }) => winner && rows.get(configKey(winner)));
  return { rows: [...new Set([...winners, common])].filter((row) => row !== undefined), common };
}
