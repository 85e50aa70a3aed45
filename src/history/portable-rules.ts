import type { Formula } from '../formula/operators.js';
import type { Rules } from '../plan/shipping/rules.js';
import { BAD_CALL, TABLE, UNREADABLE } from '../space/nodes.js';
import { parseExpression } from '../space/syntax.js';
import type { ExpressionSpec } from '../spec/job/buffer-spec.js';
import { HIGHEST_LIMITS } from '../spec/limits.js';
import type { TableRules } from '../spec/results/winner-table.js';

/** No picker can evaluate it, so its config serves only the problem that it was tuned on, as in /v1/best. */
const OPAQUE: Formula = ['opaque'];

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
  const formula = typeof spec === 'string' ? parse(spec) : spec;
  return isPortable(formula) ? withoutInfinity(formula) : OPAQUE;
}

/** A winner's rules do not say which names its job had, so words such as `not` are Python's where they can be. */
function parse(text: string): Formula {
  try {
    return parseExpression(text, () => false, HIGHEST_LIMITS.expressionDepth);
  } catch {
    return parseExpression(text, () => true, HIGHEST_LIMITS.expressionDepth);
  }
}

/** A job's tables are not stored with its winners. */
function isPortable(formula: Formula): boolean {
  return !Array.isArray(formula) || (![TABLE, BAD_CALL, UNREADABLE].includes(formula[0]) && formula.every(isPortable));
}

/** JSON has no infinity. */
function withoutInfinity(formula: Formula): Formula {
  if (Array.isArray(formula)) return formula.map(withoutInfinity) as Formula;
  return formula === Number.POSITIVE_INFINITY ? ['/', 1, 0] : formula;
}
