import { cached } from '../../../util/collections.js';
import { baseOf } from '../../audit/effects.js';
import type { Declared } from '../../semantics/scopes.js';
import type { Expression, Node } from '../../syntax/tree.js';
import type { Kernel } from '../kernel.js';
import { render } from '../text/render.js';

/** A longer key is given a number, so that keys which hold keys do not grow without end. */
const MOST_KEY_CHARACTERS = 200;

/** Writes expressions so that two are equal if they take the same values in one invocation. */
export class Keys {
  private readonly known = new Map<Declared, string>();
  private readonly headers = new Map<Declared, Node[]>();
  private readonly passed = new Map<Declared, Node[]>();
  private readonly numbered = new Map<string, string>();

  constructor(private readonly kernel: Kernel) {
    kernel.flow.forEachNode((node) => {
      if (node.kind === 'call') {
        for (const [index, parameter] of kernel.calleeOf(node)?.parameters.entries() ?? [])
          cached(this.passed, parameter, () => []).push(node.arguments[index] ?? node);
      } else if (node.kind === 'for' && node.initializer?.kind === 'var') {
        const parts = [node.initializer.initializer, node.condition, node.update].flatMap((part) => part ?? []);
        this.headers.set(node.initializer, parts);
      }
    });
  }

  /** An access as far as its first index, which tells whose element it is. */
  ofAccess(access: Expression): string {
    const base = baseOf(access);
    const declared = access.kind === 'identifier' ? this.kernel.analysis.declarationOf(access) : undefined;
    if (
      declared?.kind === 'let' &&
      declared.initializer &&
      this.kernel.analysis.typeOfDeclared(declared).kind === 'pointer'
    )
      return this.ofAccess(declared.initializer);
    const before = base ? this.ofAccess(base) : '';
    if (before.endsWith(']')) return before;
    if (access.kind === 'index') return `${before}[${this.of(access.index)}]`;
    return access.kind === 'member' ? `${before}${access.member.text}.` : before;
  }

  of(root: Node): string {
    const text = render(this.kernel.module, root, (node) => {
      const declared = node.kind === 'identifier' ? this.kernel.analysis.declarationOf(node) : undefined;
      return declared && this.ofName(declared);
    });
    return text.replace(/[\s()]|(?<=\d)[iu]\b/g, '');
  }

  /**
   * A `let` stands for its value, a parameter for what all calls give it, and the counters of two loops with one header
   * for each other.
   */
  private ofName(declared: Declared): string {
    return cached(this.known, declared, () => {
      this.known.set(declared, 'counter');
      const parts =
        declared.kind === 'let' && declared.initializer ? [declared.initializer] : this.headers.get(declared);
      const [passed, other] = new Set(this.passed.get(declared)?.map((argument) => this.of(argument)));
      const key = parts?.map((part) => this.of(part)).join(';') ?? (other === undefined ? passed : undefined);
      if (key === undefined) return `#${declared.start}`;
      return key.length <= MOST_KEY_CHARACTERS ? key : cached(this.numbered, key, () => `$${this.numbered.size}`);
    });
  }
}
