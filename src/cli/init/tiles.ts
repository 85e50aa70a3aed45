import { tokenize } from '../../wgsl/syntax/tokens.js';
import { asExpression, grouped } from './expressions.js';
import { namesIn, roleOf } from './names.js';
import type { Entry, Shader } from './shader.js';

/** A name, a member, a number or a term in brackets. */
const FACTOR = '(?:(?:[iu]32 )?\\( [^()]* \\)|\\w+(?: \\. \\w+)*)';
const END_OF_PRODUCT = '(?= [-+;,)\\]])';

/** The factors of each product that has the id in it, as in `A * id * B` and `(id * A + lane) * B`. */
function productsWith(id: string, body: string): string[][] {
  const product = `((?:${FACTOR} \\* )*)\\b${id}((?: \\* ${FACTOR})*)`;
  const scaledSum = `\\( ${product} \\+ [^()]* \\)((?: \\* ${FACTOR})+)`;
  return [...body.matchAll(new RegExp(`(?:${scaledSum}|${product})${END_OF_PRODUCT}`, 'g'))].map(
    ([, ...sides]) => sides.join(' ').match(new RegExp(FACTOR, 'g')) ?? [],
  );
}

/** The first constant that a workgroup's id is multiplied by, as a job's expression. `ids` are patterns for the id. */
export function tileOf(ids: string[], { writtenBody, size }: Entry, shader: Shader): string | undefined {
  const definitions = new Map(shader.definitions);
  for (const [, name = '', value = ''] of writtenBody.matchAll(/\b(?:let|const) (\w+)(?: : \w+)? = ([^;]+) ;/g)) {
    definitions.set(name, tokenize(value));
  }
  const ofWorkgroup = size.flatMap((tokens) => namesIn(asExpression(tokens, shader)));
  // An id times one of the problem's sizes is the start of a row.
  const isTileName = (name: string): boolean =>
    shader.tunables.has(name) && (ofWorkgroup.includes(name) || !['size', 'stride'].includes(roleOf(name)));
  const isTile = (text: string): boolean =>
    /^[\w ()*/+-]+$/.test(text) && !/\w ?\(/.test(text) && namesIn(text).every(isTileName);
  return productsWith(`(?:${ids.join('|')})`, writtenBody)
    .map((factors) => factors.map((factor) => asExpression(tokenize(factor), { ...shader, definitions })))
    .map((factors) => factors.map((factor) => grouped(factor.replace(/^\((\w+)\)$/, '$1'))).join(' * '))
    .find(isTile);
}
