import { cached, onceEach } from '../../../util/collections.js';
import { usedBy } from '../../reflect/use-graph.js';
import { isWorkgroupVariable } from '../../reflect/workgroup-memory.js';
import type { Declared } from '../../semantics/scopes.js';
import type { FunctionDeclaration, ValueDeclaration } from '../../syntax/tree.js';
import { wordsIn } from '../../syntax/words.js';
import { assignedIn } from '../counted-loops.js';
import type { Kernel } from '../kernel.js';
import { editsUnder, replacing, textWith } from '../text/render.js';
import type { Axes, Lane, Lanes } from './lanes.js';

type Copied = ValueDeclaration | FunctionDeclaration;

/** Those that a function uses, by itself or through others. */
export function workgroupVariablesOf({ module }: Kernel, fn: FunctionDeclaration): ValueDeclaration[] {
  return usedBy(module, fn).filter(isWorkgroupVariable);
}

/**
 * Where each lane is a workgroup of the original, a workgroup variable has a copy for each of its different contents. So
 * has each helper that uses one and is called for a single lane. The first lane has the originals.
 */
export class WorkgroupMemory {
  /** Set when a variable turns out to have more axes, so that all that was written before is out of date. */
  hasGrown = false;
  private readonly copies = new Map<string, { declared: Copied; lane: Lane }>();
  private readonly variablesOf = onceEach((fn: FunctionDeclaration) => workgroupVariablesOf(this.kernel, fn));

  constructor(
    private readonly kernel: Kernel,
    private readonly lanes: Lanes,
    /** What is known so far, which grows. */
    private readonly known: Map<Declared, Axes>,
  ) {}

  /** Of a workgroup variable, or of all those that a function uses. */
  axesOf(declared: Copied): Axes {
    if (declared.kind === 'fn') return this.variablesOf(declared).reduce((axes, each) => axes | this.axesOf(each), 0);
    // What is changed through a pointer is not seen.
    return this.kernel.flow.effects.addressed.has(declared) ? this.lanes.axes : (this.known.get(declared) ?? 0);
  }

  widen(variable: ValueDeclaration, axes: Axes): void {
    const before = this.axesOf(variable);
    this.hasGrown ||= (before | axes) !== before;
    this.known.set(variable, before | axes);
  }

  nameOf(declared: Copied, lane: Lane): string {
    if (declared.kind === 'fn') this.widenWrittenBy(declared);
    const axes = this.axesOf(declared);
    if (this.lanes.indexOf(lane, axes) === 0) return declared.name.text;
    const name = this.lanes.nameOf(declared.name.text, lane, axes);
    cached(this.copies, name, () => ({ declared, lane }));
    return name;
  }

  /** The declarations of the copies that this code uses. */
  declarationsFor(code: string): string[] {
    const names = wordsIn(code);
    const texts = new Map<string, string>();
    for (const name of names) {
      const copy = this.copies.get(name);
      if (!copy) continue;
      const text = this.copyOf(copy.declared, name, copy.lane);
      texts.set(name, text);
      for (const word of wordsIn(text)) names.add(word);
    }
    return [...texts.keys()].sort().map((name) => texts.get(name) as string);
  }

  /** A helper that writes is called once for each lane, so no two may share what it writes. */
  private widenWrittenBy(fn: FunctionDeclaration): void {
    if (this.variablesOf(fn).every((variable) => this.axesOf(variable) === this.lanes.axes)) return;
    for (const reached of this.kernel.reachedFrom([fn])) {
      for (const declared of assignedIn(this.kernel, reached.body))
        if (isWorkgroupVariable(declared)) this.widen(declared, this.lanes.axes);
    }
  }

  private copyOf(declared: Copied, name: string, lane: Lane): string {
    const { module, analysis } = this.kernel;
    const uses = editsUnder(declared, (node) => {
      const used = node.kind === 'identifier' ? analysis.declarationOf(node) : undefined;
      return used?.kind === 'fn' || isWorkgroupVariable(used) ? this.nameOf(used, lane) : undefined;
    });
    return textWith(module, declared, [replacing(declared.name, name), ...uses]);
  }
}
