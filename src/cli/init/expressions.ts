import type { Token } from '../../wgsl/syntax/tokens.js';
import { literalOf, type Shader } from './shader.js';

const MAX_DEPTH = 16;

/** WGSL's constant expression as a job's, over the names that a job can set. */
export function asExpression(
  tokens: readonly Token[],
  shader: Pick<Shader, 'tunables' | 'definitions'>,
  depth = 0,
): string {
  const value = literalOf(tokens);
  if (value !== undefined) return `${value}`;
  const parts = tokens.map((token): string => {
    if (token.kind === 'number') return `${literalOf([token])}`;
    if (token.text === '<<') return '* 2 **';
    // A suffix may follow a placeholder, as in {{WG}}u.
    if (/^(?:[iu]32|[iu])$/.test(token.text) && !shader.tunables.has(token.text)) return '';
    const definition = shader.tunables.has(token.text) ? undefined : shader.definitions.get(token.text);
    if (definition && depth < MAX_DEPTH) return grouped(asExpression(definition, shader, depth + 1));
    return token.kind === 'placeholder' ? grouped(token.text) : token.text;
  });
  return parts.filter(Boolean).join(' ').replaceAll('( ', '(').replaceAll(' )', ')');
}

export function grouped(expression: string): string {
  return /^(?:\w+|\([^()]*\))$/.test(expression) ? expression : `(${expression})`;
}
