import { isWorkgroupVariable } from '../reflect/workgroup-memory.js';
import type { Type } from '../semantics/types.js';
import type { Expression } from '../syntax/tree.js';
import type { AccessContext } from './accesses.js';
import { hasHelpers, scalarCount } from './typed-helpers.js';

/** One read or write, as code. */
export interface WatchedAccess {
  /** One of `ACCESS`. */
  kind: number;
  /** Gives its line and its variable. */
  whole: Expression;
  type: Type;
  value: string;
  /** What the location holds ahead of a write. */
  before: string;
  /** The terms whose sum is its place in its variable. Undefined where they cannot be worked out a second time. */
  location: string[] | undefined;
}

/** The code for the value that is read or written. It also watches for races, where they are sought on that variable. */
export function watching(
  { effects, watched, sites, helpers }: AccessContext,
  { kind, whole, type, value, before, location }: WatchedAccess,
): string {
  const root = effects.rootOf(whole);
  const variable = root && watched.get(root);
  if (!root || variable === undefined) return value;
  if (!location || !hasHelpers(type)) {
    sites.noteUnwatched(whole);
    return value;
  }
  const site = sites.forRaces(whole, root.name.text, kind % 2 === 1 ? 'write' : 'read', scalarCount(type));
  if (site === undefined) return value;
  const access = `wgtune_Access(${site}u, ${kind}u, ${variable}u, ${!isWorkgroupVariable(root)})`;
  return `${helpers.watched(type)}(${value}, ${before}, ${access}, ${['0u', ...location].join(' + ')})`;
}
