import { onceEach } from '../../util/collections.js';
import { type Call, childrenOf, type Expression, type Module, type Node, walk } from '../syntax/tree.js';
import { type Analysis, analyse } from './analyse.js';
import { BUILTINS } from './builtin-types.js';
import { commonScalar, isFloat, loaded, SCALARS, scalarOf, type Type, UNKNOWN } from './types.js';

const FOR_INTEGERS = new Set(['&', '|', '^', '<<', '>>', '~']);
/** Built-ins that give floats, but take integers or their bits. */
const OF_INTEGERS = /^(?:bitcast|ldexp|unpack)/;

/**
 * How many floats stand where an integer is needed, or may be. Valid code can have some, so the use of this is to
 * compare two forms of one source.
 */
export const misplacedFloats = onceEach((module: Module): number => {
  const analysis = analyse(module);
  let count = 0;
  for (const item of module.items) {
    const result = item.kind === 'fn' ? analysis.typeOfDeclared(item) : UNKNOWN;
    walk(item, (node) => {
      for (const [expression, beside] of meetings(node, result, analysis)) {
        const types = [loaded(analysis.typeOf(expression)), loaded(beside)];
        if (types.some(holdsFloats) && !commonScalar(types)) count++;
      }
    });
  }
  return count;
});

function holdsFloats(type: Type): boolean {
  const scalar = scalarOf(type);
  return scalar !== undefined && isFloat(scalar);
}

/** The expressions under a node, each with a type that its scalars must agree with. */
function meetings(node: Node, result: Type, analysis: Analysis): [Expression, Type][] {
  const integers = (expressions: readonly Node[]): [Expression, Type][] =>
    expressions.map((expression) => [expression as Expression, SCALARS.i32]);
  if ('operator' in node && (node.kind === 'increment' || FOR_INTEGERS.has(node.operator ?? '')))
    return integers(childrenOf(node));
  switch (node.kind) {
    case 'binary':
      return [[node.left, analysis.typeOf(node.right)]];
    case 'assignment':
      return [[node.value, analysis.typeOf(node.target)]];
    case 'return':
      return node.value ? [[node.value, result]] : [];
    case 'var':
    case 'let':
    case 'const':
    case 'override':
      return node.type && node.initializer ? [[node.initializer, analysis.typeNamed(node.type)]] : [];
    case 'index':
      return integers([node.index]);
    case 'switch':
      return integers([node.selector]);
    case 'clause':
      return integers(node.selectors);
    case 'attribute':
    case 'identifier':
      return integers(childrenOf(node));
    case 'call':
      return node.arguments.map((argument, index) => [argument, parameterType(node, index, analysis)]);
    default:
      return [];
  }
}

function parameterType(call: Call, index: number, analysis: Analysis): Type {
  const declared = analysis.declarationOf(call.callee);
  if (declared?.kind === 'fn') {
    const parameter = declared.parameters[index];
    return parameter ? analysis.typeOfDeclared(parameter) : UNKNOWN;
  }
  const [type, own] = [analysis.typeOf(call), loaded(analysis.typeOf(call.arguments[index] as Expression))];
  const builtin = declared ? undefined : BUILTINS.get(call.callee.name);
  if (builtin)
    return builtin.isConstant && holdsFloats(type) && !OF_INTEGERS.test(call.callee.name) ? own : SCALARS.i32;
  if (type.kind === 'struct') return type.members[index]?.type ?? UNKNOWN;
  // A conversion takes any scalars.
  return call.arguments.length === 1 && own.kind === type.kind ? own : type;
}
