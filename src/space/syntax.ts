import jsep from 'jsep';
import { at } from '../util/collections.js';
import { ORDERINGS } from './operators.js';
import { type Chain, looksLikePython, type Membership, parsePython } from './python-syntax.js';

export type SyntaxNode = jsep.CoreExpression | Chain | Membership;

/** jsep's tree keeps no parentheses. It reads what they enclose as one token, which a bare comparison never is. */
const wholeTokens = new WeakSet<jsep.Expression>();
jsep.hooks.add('after-token', ({ node }) => node && wholeTokens.add(node));
// jsep takes -2 ** 2 for 4. Python's grammar reads powers.
jsep.removeBinaryOp('**');

/** A text that both C's grammar and Python's accept is C's where its words, such as `not`, are all the job's names. */
export function parseExpression(text: string, isName: (word: string) => boolean): jsep.Expression {
  if (!looksLikePython(text)) return jsep(text);
  let tree: jsep.Expression;
  try {
    tree = jsep(text);
  } catch {
    return parsePython(text);
  }
  return isSound(tree, isName) ? tree : parsePython(text);
}

/** jsep accepts "a and b" as three expressions in a row, or three arguments, and "not (a)" as a call. */
function isSound(tree: jsep.Expression, isName: (word: string) => boolean): boolean {
  const nodes = [tree];
  const keywords = new Set<string>();
  for (const node of nodes) {
    if (['Compound', 'SequenceExpression', 'ArrayExpression'].includes(node.type)) return false;
    if (node.type === 'CallExpression' && dottedName(node.callee as jsep.Expression) === 'not') return false;
    if (typeof node.name === 'string' && looksLikePython(node.name)) keywords.add(node.name);
    const children = Object.values(node).flat();
    nodes.push(...children.filter((child): child is jsep.Expression => typeof child === 'object' && child !== null));
  }
  return [...keywords].every(isName);
}

/** The run of bare comparisons that ends at a node: orderings, or equalities. Undefined where there is only one. */
export function chainEndingAt(last: jsep.BinaryExpression): Chain | undefined {
  const isLink = ({ operator }: jsep.Expression): boolean =>
    last.operator === '==' ? operator === '==' : ORDERINGS.has(String(operator));
  if (!isLink(last)) return undefined;
  const nodes = [last];
  for (let node = last.left; isLink(node) && !wholeTokens.has(node); node = node.left as jsep.Expression) {
    nodes.push(node as jsep.BinaryExpression);
  }
  if (nodes.length === 1) return undefined;
  nodes.reverse();
  const operands = [at(nodes, 0).left, ...nodes.map(({ right }) => right)];
  return { type: 'Chain', operands, operators: nodes.map(({ operator }) => operator) };
}

/** Undefined for anything but `name` and `name.member`. */
export function dottedName(expression: jsep.Expression): string | undefined {
  const node = expression as jsep.CoreExpression;
  if (node.type === 'Identifier') return node.name;
  if (node.type !== 'MemberExpression' || node.computed || node.object.type !== 'Identifier') return undefined;
  return `${node.object.name}.${node.property.name}`;
}
