import {
  type Expression,
  type For,
  type Module,
  type Node,
  someNode,
  type While,
  walk,
  withoutParentheses,
} from '../syntax/tree.js';

const ORDERINGS = ['<', '<=', '>', '>='];

/**
 * Whether some loop may owe its end to the data, as a walk along links does. One that steps a counter towards a bound
 * does not.
 */
export function hasOpenLoop({ declarations, unparsed }: Module): boolean {
  const isOpen = (node: Node): boolean =>
    node.kind === 'loop' || ((node.kind === 'for' || node.kind === 'while') && !isStepped(node));
  return (
    unparsed.length > 0 || [...declarations.values()].some((each) => each.kind === 'fn' && someNode(each.body, isOpen))
  );
}

function isStepped(loop: For | While): boolean {
  const steps = new Map(comparedNames(loop.condition).map((name) => [name, new Set<string | undefined>()]));
  walk(loop, (node) => {
    if ((node.kind !== 'assignment' && node.kind !== 'increment') || (loop.kind === 'for' && node === loop.initializer))
      return;
    const name = nameOf(node.target);
    steps.get(name)?.add(stepOperator(node, name));
  });
  return [...steps.values()].some((operators) => operators.size === 1 && !operators.has(undefined));
}

/** The variables that must stay on one side of a bound for the loop to go on. */
function comparedNames(given: Expression | undefined): string[] {
  const condition = given && withoutParentheses(given);
  if (condition?.kind !== 'binary') return [];
  const sides = [condition.left, condition.right];
  if (condition.operator === '&&') return sides.flatMap(comparedNames);
  return ORDERINGS.includes(condition.operator) ? sides.map(nameOf).filter(Boolean) : [];
}

/** The "+" of `i++`, `i += n` and `i = i + n`. */
function stepOperator(change: Extract<Node, { kind: 'assignment' | 'increment' }>, name: string): string | undefined {
  if (change.kind === 'increment') return change.operator[0];
  const { operator, value } = change;
  return operator ?? (value.kind === 'binary' && nameOf(value.left) === name ? value.operator : undefined);
}

function nameOf(given: Expression): string {
  const node = withoutParentheses(given);
  return node.kind === 'identifier' ? node.name : '';
}
