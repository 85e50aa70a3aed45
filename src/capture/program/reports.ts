import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Observations } from '../observations.js';

/** The variable in which a captured program's processes find their `Settings`, as JSON. */
export const SETTINGS_VARIABLE = 'WGTUNE_CAPTURE';

export interface Settings {
  /** Where all its processes put their reports and data. */
  folder: string;
  maxDataBytes: number;
  snapshots: boolean;
}

/** What one process or thread has seen so far. */
export interface Report {
  pid: number;
  /** False while it may still see more. */
  isFinal: boolean;
  observations: Observations;
}

export function writeReport(folder: string, name: string, report: Report): void {
  const path = join(folder, name);
  writeFileSync(`${path}.part`, JSON.stringify(report));
  renameSync(`${path}.part`, `${path}.json`);
}

export function readReports(folder: string): Report[] {
  const names = readdirSync(folder).filter((name) => name.endsWith('.json'));
  return names.sort().map((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')));
}
