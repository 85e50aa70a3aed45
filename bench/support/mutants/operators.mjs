// The five ways to seed a fault. Each gives its mutations of one node: a label, and edits as [span, new text].
import { analyse } from '../../../dist/wgsl/semantics/analyse.js';
import { spell } from '../../../dist/wgsl/semantics/types.js';
import { parse } from '../../../dist/wgsl/syntax/parse.js';
import { withoutParentheses } from '../../../dist/wgsl/syntax/tree.js';
import { hangTest } from './hangs.mjs';
import { isCallOf, nodesIn, variableOf } from './nodes.mjs';
import { isShared } from './translate.mjs';

const PLAIN_UPDATES = {
  atomicAdd: (old, given) => `${old} + (${given})`,
  atomicOr: (old, given) => `${old} | (${given})`,
  atomicMin: (old, given) => `min(${old}, ${given})`,
  atomicMax: (old, given) => `max(${old}, ${given})`,
};

function guard(node, { textOf }) {
  if (isCallOf(node, /^select$/)) return [['select', [node, `(${textOf(node.arguments[1])})`]]];
  if (isCallOf(node, /^min$/)) return [['min', [node, `(${textOf(node.arguments[0])})`]]];
  if (node.kind !== 'if' || node.otherwise) return [];
  const leavesEarly = node.body.statements.at(-1)?.kind === 'return';
  const whole = ['if', [node, leavesEarly ? '' : textOf(node.body)]];
  const condition = withoutParentheses(node.condition);
  if (condition.operator !== (leavesEarly ? '||' : '&&')) return [whole];
  return [whole, ['left', [condition, textOf(condition.right)]], ['right', [condition, textOf(condition.left)]]];
}

function barrier(node) {
  return node.kind === 'call-statement' && isCallOf(node.call, /Barrier$/) ? [['call', [node, '']]] : [];
}

/** A whole variable loses its atomic type, or one update becomes a load and then a store. */
function atomic(node, { module, analysis, textOf }) {
  if (node.kind === 'call' && PLAIN_UPDATES[node.callee.name]) {
    const [pointer, given] = node.arguments.map(textOf);
    const updated = PLAIN_UPDATES[node.callee.name](`atomicLoad(${pointer})`, given);
    return [['split', [node, `atomicStore(${pointer}, ${updated})`]]];
  }
  const type = node.kind === 'var' && nodesIn(node).find(({ name }) => name === 'atomic');
  if (!type) return [];
  const calls = nodesIn(module).filter(
    (each) => isCallOf(each, /^atomic/) && variableOf(each.arguments[0], analysis) === node,
  );
  const plain = ({ callee: { name }, arguments: [pointer, given] }) => {
    const target = textOf(pointer.operand);
    if (name === 'atomicLoad') return target;
    return `${target} = ${name === 'atomicStore' ? textOf(given) : PLAIN_UPDATES[name](target, textOf(given))}`;
  };
  return [['variable', [type, textOf(type.templateArguments[0])], ...calls.map((call) => [call, plain(call)])]];
}

function index(node, { textOf }) {
  const position = isCallOf(node, /^textureStore$/) ? node.arguments[1] : node.index;
  if (!position) return [];
  return ['+', '-'].map((sign) => [`${sign}1`, [position, `(${textOf(position)}) ${sign} 1`]]);
}

/** A variable starts as zero, or a store is left out of shared memory that the shader uses elsewhere. */
function initialisation(node, { module, analysis, textOf }) {
  if (node.kind === 'var' && node.initializer) {
    const isZero = [analysis.valueOf(node.initializer)].flat().every((part) => Number(part) === 0);
    const ending = textOf(node).endsWith(';') ? ';' : '';
    return isZero ? [] : [['var', [node, `var ${node.name.text}: ${spell(analysis.typeOfDeclared(node))}${ending}`]]];
  }
  const isAtomicStore = node.kind === 'call-statement' && isCallOf(node.call, /^atomicStore$/);
  const target = isAtomicStore ? node.call.arguments[0].operand : !node.operator && node.target;
  if (!target || !isShared(analysis.typeOf(target))) return [];
  const variable = variableOf(target, analysis);
  const uses = nodesIn(module).filter(
    (each) => each.kind === 'identifier' && analysis.declarationOf(each) === variable,
  );
  return uses.length > 1 ? [['store', [node, '']]] : [];
}

export const OPERATORS = { guard, barrier, atomic, index, initialisation };

/** Every mutant of a subject's shader. */
export function mutantsOf(subject) {
  const { code } = subject.program;
  const module = parse(code);
  const context = { module, analysis: analyse(module), textOf: ({ start, end }) => code.slice(start, end) };
  const couldHang = hangTest(module, subject.program);
  return nodesIn(module).flatMap((node) =>
    Object.entries(OPERATORS).flatMap(([operator, mutate]) =>
      mutate(node, context).map(([label, ...edits]) => {
        const [[{ start }]] = edits;
        const linesBefore = code.slice(0, start).split('\n');
        return {
          id: `${subject.name}:${linesBefore.length}:${linesBefore.at(-1).length + 1} ${operator} ${label}`,
          subject,
          operator,
          line: code.split('\n')[linesBefore.length - 1].trim(),
          couldHang: edits.some(([span]) => couldHang(span)),
          code: edits
            .toSorted(([a], [b]) => b.start - a.start)
            .reduce((text, [span, put]) => text.slice(0, span.start) + put + text.slice(span.end), code),
        };
      }),
    ),
  );
}
