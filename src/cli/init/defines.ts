import { IDENTIFIER } from '../../space/scope.js';
import type { Config, Value } from '../../spec/schema.js';
import { quote } from '../../util/suggest.js';
import { tokenize } from '../../wgsl/syntax/tokens.js';
import { literalOf } from './shader.js';

export interface Defines {
  values: Config;
  /** The numbers that were written with a type, such as 64u, as they were written. */
  typed: Map<string, string>;
}

/** Reads `-D NAME` and `-D NAME=VALUE`. A value is a WGSL literal, or else text. */
export function parseDefines(defines: readonly string[]): Defines {
  const [values, typed] = [new Map<string, Value>(), new Map<string, string>()];
  for (const define of defines) {
    const [, name = '', text = ''] = /^\s*([^=]*?)\s*(?:=\s*(.*?)\s*)?$/s.exec(define) ?? [];
    if (!IDENTIFIER.test(name))
      throw new Error(`-D: ${quote(define)} must be NAME or NAME=VALUE, such as USE_F16 or WG_SIZE=256.`);
    const value = text === '' ? true : (literalOf(tokenize(text)) ?? text);
    values.set(name, value);
    if (typeof value === 'number' && /^-?[\d.]+[fhiu]$|^-?\d+\.0*$/.test(text)) typed.set(name, text);
    else typed.delete(name);
  }
  return { values: Object.fromEntries(values), typed };
}
