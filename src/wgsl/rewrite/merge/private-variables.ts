import type { Edit } from '../../edited-text.js';
import { usedBy } from '../../reflect/use-graph.js';
import { loaded, spell } from '../../semantics/types.js';
import { type FunctionDeclaration, type Node, type ValueDeclaration, walk } from '../../syntax/tree.js';
import type { Kernel } from '../kernel.js';
import { isolated } from '../text/copy-functions.js';
import { hidingObstacle } from '../text/hidden-names.js';
import { inserting, opening, replacing } from '../text/render.js';

/** Each may become a parameter of every helper. */
const MOST_PRIVATES = 64;

/** The `var<private>`s that the entry point can change. Each invocation has its own, so a merged thread needs several. */
function changedPrivates({ module, entryPoint, flow: { effects } }: Kernel): ValueDeclaration[] {
  return usedBy(module, entryPoint)
    .filter((declared) => declared.kind === 'var')
    .filter((each): each is ValueDeclaration => 'qualifiers' in each && each.qualifiers[0] === 'private')
    .filter((variable) => effects.assigned.has(variable) || effects.addressed.has(variable))
    .sort((left, right) => left.start - right.start);
}

export function privateObstacle(kernel: Kernel): string | undefined {
  const changed = changedPrivates(kernel);
  if (changed.length > MOST_PRIVATES) return `changes more than ${MOST_PRIVATES} private variables`;
  if (changed.some((variable) => !variable.type && !spell(kernel.analysis.typeOfDeclared(variable))))
    return 'has a private variable whose type has no name';
  const isPrivatePointer = (node: Node): boolean =>
    node.kind === 'identifier' &&
    node.name === 'ptr' &&
    kernel.analysis.textOf(node.templateArguments[0] ?? node) === 'private';
  const isFound = usedBy(kernel.module, kernel.entryPoint).some(kernel.finder(isPrivatePointer));
  if (isFound) return 'passes a pointer to a private variable';
  return changed.length > 0 ? hidingObstacle(kernel, ['function']) : undefined;
}

/** Makes local variables of those, in the function `root`, and hands them to the helpers that use them. */
export function withLocalPrivates(given: Kernel, root: string): Kernel {
  const mentions = (kernel: Kernel, variables: ValueDeclaration[]): ((node: Node) => boolean) =>
    kernel.finder(
      (node) =>
        node.kind === 'identifier' && variables.includes(kernel.analysis.declarationOf(node) as ValueDeclaration),
    );
  if (changedPrivates(given).length === 0) return given;
  const usesAny = mentions(given, changedPrivates(given));
  const kernel = isolated(given, (fn) => usesAny(fn.body));
  const { analysis, flow } = kernel;
  const rootFunction = kernel.functionNamed(root);
  const functions = kernel.reachedFrom([rootFunction]);
  const localNames = new Set<string>();
  for (const fn of functions)
    walk(
      fn,
      (node) => void (node !== fn && 'name' in node && typeof node.name === 'object' && localNames.add(node.name.text)),
    );

  const fresh = kernel.namer();
  const edits: Edit[] = [];
  const declarations: string[] = [];
  const extended = new Set<readonly Node[]>();
  const append = (list: readonly Node[], end: number, text: string): void => {
    edits.push(inserting(list.at(-1)?.end ?? end, list.length > 0 || extended.has(list) ? `, ${text}` : text));
    extended.add(list);
  };
  for (const variable of changedPrivates(kernel)) {
    const name = localNames.has(variable.name.text) ? fresh(variable.name.text) : variable.name.text;
    const type = loaded(analysis.typeOfDeclared(variable));
    const typeText = variable.type ? analysis.textOf(variable.type) : spell(type);
    declarations.push(
      `var ${name}: ${typeText}${variable.initializer ? ` = ${analysis.textOf(variable.initializer)}` : ''};`,
    );
    const isUsedIn = mentions(kernel, [variable]);
    const isChangedIn = kernel.finder((node) => {
      const changed =
        node.kind === 'assignment' || node.kind === 'increment'
          ? node.target
          : node.kind === 'unary' && node.operator === '&' && node;
      return !!changed && flow.effects.rootOf(changed) === variable;
    });
    const takesPointer = (fn: FunctionDeclaration): boolean =>
      fn !== rootFunction && (isChangedIn(fn.body) || (type.kind !== 'scalar' && type.kind !== 'vector'));
    for (const fn of [...functions].filter((each) => isUsedIn(each.body))) {
      const value = takesPointer(fn) ? `(*${name})` : name;
      if (fn !== rootFunction)
        append(
          fn.parameters,
          fn.parametersEnd,
          `${name}: ${takesPointer(fn) ? `ptr<function, ${typeText}>` : typeText}`,
        );
      walk(fn.body, (node) => {
        if (node.kind === 'identifier' && analysis.declarationOf(node) === variable) edits.push(replacing(node, value));
        const callee = kernel.calleeOf(node);
        if (node.kind !== 'call' || !callee || !isUsedIn(callee.body)) return;
        const pointer = takesPointer(fn) ? name : `&${name}`;
        append(node.arguments, node.end - 1, takesPointer(callee) ? pointer : value);
      });
    }
  }
  return kernel.with([opening(rootFunction.body, declarations), ...edits]);
}
