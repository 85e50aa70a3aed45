import { IDENTIFIER } from '../../space/scope.js';
import type { Config } from '../../spec/schema.js';
import { quote } from '../../util/suggest.js';
import { tokenize } from '../../wgsl/syntax/tokens.js';
import { literalOf } from './shader.js';

/** Reads `-D NAME` and `-D NAME=VALUE`. A value is a WGSL literal such as 64u, or else text. */
export function parseDefines(defines: readonly string[]): Config {
  return Object.fromEntries(
    defines.map((define) => {
      const [, name = '', text = ''] = /^\s*([^=]*?)\s*(?:=\s*(.*?)\s*)?$/s.exec(define) ?? [];
      if (!IDENTIFIER.test(name))
        throw new Error(`-D: ${quote(define)} must be NAME or NAME=VALUE, such as USE_F16 or WG_SIZE=256.`);
      return [name, text === '' ? true : (literalOf(tokenize(text)) ?? text)];
    }),
  );
}
