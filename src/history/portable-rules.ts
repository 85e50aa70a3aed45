import jsep from 'jsep';
import type { ExpressionSpec } from '../job/buffer-spec.js';
import type { Value } from '../job/schema.js';
import type { TableRules } from '../job/winner-table.js';
import type { Rules } from '../plan/rules.js';
import { dottedName, isBareOrdering } from '../space/expression.js';
import { ORDERINGS } from '../space/operators.js';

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
    return typeof spec === 'string' ? convert(jsep(spec)) : spec;
  } catch (error) {
    if (error instanceof NotPortable) return OPAQUE;
    throw error;
  }
}

function convert(expression: jsep.Expression): Formula {
  const node = expression as jsep.CoreExpression;
  switch (node.type) {
    case 'Literal':
      // JSON has no infinity.
      return node.value === Number.POSITIVE_INFINITY ? ['/', 1, 0] : (node.value as Value);
    case 'UnaryExpression':
      return [`unary${node.operator}`, convert(node.argument)];
    case 'BinaryExpression': {
      const { operator, left, right } = node;
      if (!ORDERINGS.has(operator) || !isBareOrdering(left)) return [operator, convert(left), convert(right)];
      return ['&&', convert(left), [operator, convert(left.right), convert(right)]];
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
