import type { Block, FunctionDeclaration, Span, Statement } from '../../syntax/tree.js';
import { isLoop } from '../jumps.js';
import type { Kernel } from '../kernel.js';
import { braced } from '../text/render.js';
import { writesMemory } from './independence.js';

/**
 * Functions that tell whether an invocation gets past the guards that `root` opens with, and so has any work to do.
 * The last of them takes `root`'s arguments.
 */
export function guardFunctions(kernel: Kernel, root: FunctionDeclaration): { name: string; texts: string[] } {
  const { analysis } = kernel;
  const fresh = kernel.namer();
  const hasWork = kernel.finder((node) => isLoop(node) || writesMemory(kernel, node));
  const hasReturn = kernel.finder((node) => node.kind === 'return' && !node.value);
  const names = new Map<FunctionDeclaration, string>();
  const texts: string[] = [];
  const list = (items: readonly Span[]): string => items.map((each) => analysis.textOf(each)).join(', ');

  const nameFor = (fn: FunctionDeclaration): string => {
    if (names.has(fn)) return names.get(fn) as string;
    const name = fresh(`${fn.name.text.replace(/_invocation$/, '')}_has_work`);
    names.set(fn, name);
    const body = braced(ending(fn.body));
    texts.push(`fn ${name}(${list(fn.parameters)}) -> bool ${body}`);
    return name;
  };

  /** For a block with which the invocation ends. */
  const ending = ({ statements }: Block): string[] => {
    const lines: string[] = [];
    for (const statement of statements) {
      const [only, other] = statement.kind === 'if' && !statement.otherwise ? statement.body.statements : [];
      if (statement.kind === 'if' && only?.kind === 'return' && !other && !hasWork(statement))
        lines.push(`if ${analysis.textOf(statement.condition)} { return false; }`);
      else if (!hasWork(statement) && !hasReturn(statement)) lines.push(analysis.textOf(statement));
      else return [...lines, ...(statement === statements.at(-1) ? last(statement) : ['return true;'])];
    }
    return [...lines, 'return false;'];
  };

  const last = (statement: Statement): string[] => {
    if (statement.kind === 'block') return [braced(ending(statement))];
    if (statement.kind === 'if' && !hasWork(statement.condition)) {
      const { condition, body, otherwise } = statement;
      return [
        `if ${analysis.textOf(condition)} ${braced(ending(body))}`,
        ...(otherwise ? last(otherwise) : ['return false;']),
      ];
    }
    const call = statement.kind === 'call-statement' ? statement.call : undefined;
    const callee = call && kernel.calleeOf(call);
    if (!callee || callee.returnType || call.arguments.some(hasWork)) return ['return true;'];
    return [`return ${nameFor(callee)}(${list(call.arguments)});`];
  };

  return { name: nameFor(root), texts };
}
