import type { Edit } from '../../edited-text.js';
import type { FunctionDeclaration } from '../../syntax/tree.js';
import type { Kernel } from '../kernel.js';
import { commentsAmong, editsUnder, inserting, replacing, textWith } from './render.js';

export type Renaming = ReadonlyMap<FunctionDeclaration, string>;

/** Makes a function's calls go to the copies. */
export function redirectCalls(kernel: Kernel, fn: FunctionDeclaration, names: Renaming): Edit[] {
  return editsUnder(fn.body, (node) => {
    const declared = node.kind === 'identifier' ? kernel.analysis.declarationOf(node) : undefined;
    return declared?.kind === 'fn' ? names.get(declared) : undefined;
  });
}

/** Turns an entry point's head into that of a plain function with these parameters. */
export function asPlainFunction({ module, entryPoint }: Kernel, parameters: readonly string[]): Edit[] {
  const old = { start: entryPoint.name.end, end: entryPoint.parametersEnd };
  const comments = commentsAmong(module, old);
  const inside = comments.length > 0 ? ['', ...comments, parameters.join(', '), ''].join('\n') : parameters.join(', ');
  const list = replacing(old, `(${inside}`);
  const removals = entryPoint.attributes
    .filter(({ name }) => name !== 'diagnostic')
    .map(({ start, end }) => ({
      start,
      end: end + (/^\s*/.exec(module.text.slice(end, end + 80))?.[0].length ?? 0),
      text: '',
    }));
  return [...removals, list];
}

/** A function's text under its new name, calling the other copies. */
export function copyOf(kernel: Kernel, fn: FunctionDeclaration, names: Renaming, edits: readonly Edit[] = []): string {
  const renamed = replacing(fn.name, names.get(fn) ?? fn.name.text);
  return textWith(kernel.module, fn, [renamed, ...redirectCalls(kernel, fn, names), ...edits]);
}

/** Gives the entry point its own copy of each such helper that other code calls too, so that it can be changed freely. */
export function isolated(kernel: Kernel, willChange: (fn: FunctionDeclaration) => boolean): Kernel {
  const own = kernel.flow.effects.functions;
  const others = kernel.module.items.filter((item) => item.kind === 'fn').filter((fn) => !own.has(fn));
  const shared = [...kernel.reachedFrom(others)].filter((fn) => own.has(fn) && willChange(fn));
  const fresh = kernel.namer();
  const names = new Map(shared.map((fn) => [fn, fresh(`${fn.name.text}_${kernel.name.replace(/^_/, '')}`)]));
  return kernel.with(
    [...own].flatMap((fn) =>
      names.has(fn) ? inserting(fn.end, `\n\n${copyOf(kernel, fn, names)}`) : redirectCalls(kernel, fn, names),
    ),
  );
}
