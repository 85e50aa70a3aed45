import type { Edit } from '../edited-text.js';
import { type ValueFlow, valueFlow } from '../flow/value-flow.js';
import { type Analysis, analyse } from '../semantics/analyse.js';
import { parseLeniently } from '../syntax/parse.js';
import { type FunctionDeclaration, type Module, type Node, walk } from '../syntax/tree.js';
import { wordsIn } from '../syntax/words.js';
import { textWith } from './text/render.js';
import { Unwritable } from './transform.js';

/** In characters. Each transform of each config reads the whole source again. */
export const MOST_GIVEN = 200_000;
export const MOST_WRITTEN = 400_000;

export function withinLength(text: string, most: number): string {
  if (text.length > most) throw new Unwritable(`It is over ${most} characters long.`);
  return text;
}

/** What is known of how an entry point is dispatched. */
export interface Usage {
  /** The workgroup counts of each dispatch. An indirect one has none. */
  grids: number[][];
  /** The host's code stays as it is, so every grid does. */
  keepsGrid: boolean;
  /** A variable's bytes, where they are the same in every dispatch. */
  contentsOf(variable: string): Uint8Array | undefined;
  /** The size of a variable's binding, where that is the same in every dispatch. */
  bytesOf(variable: string): number | undefined;
}

/** How a dispatch of the original becomes one of the rewritten kernel. */
export interface GridChange {
  /** The original's workgroup size. */
  size: number[];
  /** How many of the original's invocations a workgroup now covers, along each axis. */
  tile: number[];
  /** By axis: the override that is given the original's count, where the new count does not tell it. */
  overrides: (string | undefined)[];
}

/** What the transforms so far have done. */
export interface History {
  /** Each is a phrase for the source's opening comment. */
  notes: string[];
  /** Functions that run only where the fast code cannot, so that making them longer would not pay. */
  cold: ReadonlySet<string>;
  grid?: GridChange;
  /** The kernel before its entry point was replaced by one with workgroups of another size. */
  untiled?: { kernel: Kernel; size: number[] };
}

/** Gives a name that the source does not have, and that it has not given before. */
export type Namer = (wish: string) => string;

/** One entry point of a source, at some stage of its rewriting. */
export class Kernel {
  private parsed: Module | undefined;
  private words: Set<string> | undefined;

  constructor(
    readonly text: string,
    readonly name: string,
    readonly usage: Usage,
    readonly history: History = { notes: [], cold: new Set() },
  ) {}

  /** Throws `Unwritable` unless all of it can be read. */
  get module(): Module {
    this.parsed ??= parseLeniently(withinLength(this.text, MOST_WRITTEN));
    if (this.parsed.unparsed.length > 0) throw new Unwritable('It has code that wgtune cannot read.');
    return this.parsed;
  }

  get analysis(): Analysis {
    return analyse(this.module);
  }

  get entryPoint(): FunctionDeclaration {
    return this.functionNamed(this.name);
  }

  get flow(): ValueFlow {
    return valueFlow(this.module, this.entryPoint);
  }

  functionNamed(name: string): FunctionDeclaration {
    return this.module.declarations.get(name) as FunctionDeclaration;
  }

  /** The function that a node calls, if it is a call of one of the source's own. */
  calleeOf(node: Node): FunctionDeclaration | undefined {
    const declared = node.kind === 'call' ? this.analysis.declarationOf(node.callee) : undefined;
    return declared?.kind === 'fn' ? declared : undefined;
  }

  /** These functions, and all that they call but for those in `except`. */
  reachedFrom(roots: Iterable<FunctionDeclaration>, except: ReadonlySet<string> = new Set()): Set<FunctionDeclaration> {
    const reached = new Set(roots);
    for (const fn of reached) {
      walk(fn.body, (node) => {
        const callee = this.calleeOf(node);
        if (callee && !except.has(callee.name.text)) reached.add(callee);
      });
    }
    return reached;
  }

  get hotFunctions(): Set<FunctionDeclaration> {
    return this.reachedFrom([this.entryPoint], this.history.cold);
  }

  /** A test of whether a node, or any function that is called under it, has a node that passes `test`. */
  finder(test: (node: Node) => boolean): (root: Node) => boolean {
    const known = new Map<FunctionDeclaration, boolean>();
    const has = (root: Node): boolean => {
      let isFound = false;
      walk(root, (node) => {
        const callee = isFound ? undefined : this.calleeOf(node);
        // Set first, so that invalid source which recurs still ends.
        if (callee && !known.has(callee)) known.set(callee, false).set(callee, has(callee.body));
        isFound ||= test(node) || (!!callee && !!known.get(callee));
        return !isFound;
      });
      return isFound;
    };
    return has;
  }

  namer(): Namer {
    this.words ??= wordsIn(this.text);
    const [taken, given, counts] = [this.words, new Set<string>(), new Map<string, number>()];
    return (wish) => {
      let [name, count] = [wish, counts.get(wish) ?? 1];
      while (taken.has(name) || given.has(name)) name = `${wish}_${++count}`;
      counts.set(wish, count);
      given.add(name);
      return name;
    };
  }

  with(edits: readonly Edit[], changes: Partial<History> = {}): Kernel {
    const text = textWith(this, { start: 0, end: this.text.length }, edits);
    const kernel = new Kernel(text, this.name, this.usage, { ...this.history, ...changes });
    if (text === this.text) [kernel.parsed, kernel.words] = [this.parsed, this.words];
    return kernel;
  }

  noting(note: string): Kernel {
    return this.with([], { notes: [...this.history.notes, note] });
  }
}
