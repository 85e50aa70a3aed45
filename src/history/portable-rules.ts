import type jsep from 'jsep';
import type { Rules } from '../plan/shipping/rules.js';
import type { Chain } from '../space/python-syntax.js';
import { chainEndingAt, dottedName, parseExpression, type SyntaxNode } from '../space/syntax.js';
import type { ExpressionSpec } from '../spec/job/buffer-spec.js';
import type { TableRules } from '../spec/results/winner-table.js';
import type { Value } from '../spec/schema.js';

/** An expression as a tree, so that a picker needs no parser. */
type Formula = Value | [string, ...Formula[]];

/** No picker can evaluate it, so its config serves only the problem that it was tuned on, as in /v1/best. */
const OPAQUE: Formula = ['opaque'];

/** The expression reads something that is not stored with a winner, such as a table. */
class NotPortable extends Error {}

export function portableRules({ derived = {}, restrictions = [], workgroups }: Rules): TableRules {
  const texts = [...Object.values(derived), ...restrictions, ...workgroups].join(' ');
  return {
    derived: definitionsOf(derived),
    restrictions: restrictions.map(formulaOf),
    workgroups: workgroups.map(formulaOf),
    limits: [...new Set(texts.match(/(?<=\blimits\s*\.\s*)\w+/g))],
  };
}

export function definitionsOf(expressions: Record<string, ExpressionSpec>): TableRules['derived'] {
  return Object.entries(expressions).map(([name, spec]) => ({ name, formula: formulaOf(spec) }));
}

export function formulaOf(spec: ExpressionSpec): Formula {
  try {
    return typeof spec === 'string' ? convert(parse(spec)) : spec;
  } catch (error) {
    if (error instanceof NotPortable) return OPAQUE;
    throw error;
  }
}

/** A winner's rules do not say which names its job had, so words such as `not` are Python's where they can be. */
function parse(text: string): jsep.Expression {
  try {
    return parseExpression(text, () => false);
  } catch {
    return parseExpression(text, () => true);
  }
}

function convertChain({ operands, operators }: Chain): Formula {
  return ['chain', ...operands.flatMap((operand, index) => [convert(operand), ...operators.slice(index, index + 1)])];
}

function convert(expression: jsep.Expression): Formula {
  const node = expression as SyntaxNode;
  switch (node.type) {
    case 'Chain':
      return convertChain(node);
    case 'Membership':
      return [node.isRange ? 'in range' : 'in', ...[node.item, ...node.members].map(convert)];
    case 'Literal':
      // JSON has no infinity.
      return node.value === Number.POSITIVE_INFINITY ? ['/', 1, 0] : (node.value as Value);
    case 'UnaryExpression':
      return [`unary${node.operator}`, convert(node.argument)];
    case 'BinaryExpression': {
      const chain = chainEndingAt(node);
      if (!chain) return [node.operator, convert(node.left), convert(node.right)];
      return node.operator === '==' ? ['all equal', ...chain.operands.map(convert)] : convertChain(chain);
    }
    case 'ConditionalExpression':
      return ['?', convert(node.test), convert(node.consequent), convert(node.alternate)];
    case 'CallExpression':
      return [nameOf(node.callee), ...node.arguments.map(convert)];
    default:
      return ['name', nameOf(node)];
  }
}

function nameOf(node: jsep.Expression): string {
  const name = dottedName(node);
  if (name === undefined) throw new NotPortable();
  return name;
}
