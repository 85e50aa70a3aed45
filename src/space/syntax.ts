import jsep from 'jsep';
import type { Formula } from '../formula/operators.js';
import { callOf, TABLE, UNREADABLE } from './nodes.js';
import { looksLikePython, parsePython } from './python-syntax.js';

const ORDERINGS = new Set(['<', '<=', '>', '>=']);

/** jsep's tree keeps no parentheses. It reads what they enclose as one token, which a bare comparison never is. */
const wholeTokens = new WeakSet<jsep.Expression>();
jsep.hooks.add('after-token', ({ node }) => node && wholeTokens.add(node));
// jsep takes -2 ** 2 for 4. Python's grammar reads powers.
jsep.removeBinaryOp('**');

/**
 * A text that both C's grammar and Python's accept is C's where its words, such as `not`, are all the job's names.
 * What nests over `maxDepth` deep may be left unread: jsep builds a long sum with no recursion, but we need it.
 */
export function parseExpression(text: string, isName: (word: string) => boolean, maxDepth: number): Formula {
  if (!looksLikePython(text)) return convert(jsep(text), maxDepth);
  let tree: jsep.Expression;
  try {
    tree = jsep(text);
  } catch {
    return parsePython(text);
  }
  return isSound(tree, isName) ? convert(tree, maxDepth) : parsePython(text);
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

function convert(tree: jsep.Expression, depthLeft: number): Formula {
  if (depthLeft < 0) return [UNREADABLE];
  const inner = (child: jsep.Expression): Formula => convert(child, depthLeft - 1);
  const node = tree as jsep.CoreExpression;
  switch (node.type) {
    case 'Literal':
      return typeof node.value === 'object' ? [UNREADABLE] : node.value;
    case 'UnaryExpression':
      return [`unary${node.operator}`, inner(node.argument)];
    case 'BinaryExpression': {
      const links = comparisonsEndingAt(node);
      const first = inner((links[0] ?? node).left);
      if (links.length < 2) return [node.operator, first, inner(node.right)];
      if (node.operator === '==') return ['all equal', first, ...links.map(({ right }) => inner(right))];
      return ['chain', first, ...links.flatMap(({ operator, right }) => [operator, inner(right)])];
    }
    case 'ConditionalExpression':
      return ['?', inner(node.test), inner(node.consequent), inner(node.alternate)];
    case 'CallExpression': {
      const name = dottedName(node.callee);
      return name === undefined ? [UNREADABLE] : callOf(name, node.arguments.map(inner));
    }
  }
  if (node.type === 'MemberExpression' && node.computed && node.object.type === 'Identifier') {
    return [TABLE, String(node.object.name), inner(node.property)];
  }
  const name = dottedName(node);
  return name === undefined ? [UNREADABLE] : ['name', name];
}

/** The run of bare comparisons that ends at a node, in order: orderings, or equalities. */
function comparisonsEndingAt(last: jsep.BinaryExpression): jsep.BinaryExpression[] {
  const isLink = (node: jsep.Expression): node is jsep.BinaryExpression =>
    last.operator === '==' ? node.operator === '==' : ORDERINGS.has(String(node.operator));
  const links = [];
  for (let node: jsep.Expression = last; isLink(node) && (node === last || !wholeTokens.has(node)); node = node.left) {
    links.push(node);
  }
  return links.reverse();
}

/** Undefined for anything but `name` and `name.member`. */
function dottedName(expression: jsep.Expression): string | undefined {
  const node = expression as jsep.CoreExpression;
  if (node.type === 'Identifier') return node.name;
  if (node.type !== 'MemberExpression' || node.computed || node.object.type !== 'Identifier') return undefined;
  return `${node.object.name}.${node.property.name}`;
}
