import { entryPoints, wholeArgument } from '../../wgsl/reflect/attributes.js';
import { accessesFrom, usedBy } from '../../wgsl/reflect/use-graph.js';
import { analyse } from '../../wgsl/semantics/analyse.js';
import { loaded } from '../../wgsl/semantics/types.js';
import { parseLeniently } from '../../wgsl/syntax/parse.js';
import type { FunctionDeclaration, Module } from '../../wgsl/syntax/tree.js';

export interface UsedBinding {
  group: number;
  binding: number;
  isWritten: boolean;
}

/** What an entry point takes from a pass. */
export interface ShaderUse {
  entryPoint: string;
  /** Absent where the source cannot be read. Then all that is bound counts. */
  bindings?: UsedBinding[];
  usesImmediates: boolean;
}

/** One module's entry points tend to come in a row, and a tree is too large to keep for each. */
let lastParsed: Module | undefined;

export function readShaderUse(source: string, named: string | undefined): ShaderUse {
  if (lastParsed?.text !== source) lastParsed = parseLeniently(source);
  const module = lastParsed;
  const entry = entryPoints(module).find(({ name }) => named === undefined || name.text === named);
  const entryPoint = named ?? entry?.name.text ?? firstComputeFunction(source);
  if (!entry || module.items.some(({ kind }) => kind === 'unparsed')) return { entryPoint, usesImmediates: true };
  const usesImmediates = usedBy(module, entry).some(
    (used) => used.kind === 'var' && used.qualifiers[0] === 'immediate',
  );
  try {
    return { entryPoint, bindings: bindingsOf(module, entry), usesImmediates };
  } catch {
    return { entryPoint, usesImmediates };
  }
}

function bindingsOf(module: Module, entry: FunctionDeclaration): UsedBinding[] {
  const bindings = [...accessesFrom(module, entry)].map(([variable, { isWritten }]): UsedBinding => {
    const type = loaded(analyse(module).typeOfDeclared(variable));
    const isStorageTexture = type.kind === 'texture' && Boolean(type.access) && type.access !== 'read';
    return {
      group: wholeArgument(module, variable, 'group') ?? 0,
      binding: wholeArgument(module, variable, 'binding') ?? 0,
      isWritten: isStorageTexture || (isWritten && variable.qualifiers.includes('read_write')),
    };
  });
  return bindings.sort((left, right) => left.group - right.group || left.binding - right.binding);
}

function firstComputeFunction(source: string): string {
  const code = source.replace(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, ' ');
  return /\bfn\s+([^\s(]+)/.exec(code.slice(Math.max(0, code.search(/@\s*compute\b/))))?.[1] ?? '';
}
