import { AXES } from '../../flow/workgroup-use.js';
import { isWorkgroupVariable } from '../../reflect/workgroup-memory.js';
import type { Declared } from '../../semantics/scopes.js';
import { type Node, walk } from '../../syntax/tree.js';
import { assignedIn } from '../counted-loops.js';
import type { Kernel } from '../kernel.js';
import { render } from '../text/render.js';
import { type Axes, axisBit, type Lane, type Lanes } from './lanes.js';
import type { Merging } from './merging.js';

/** Which of one function's values differ between lanes, and how each lane writes them. */
export class LaneValues {
  /** Set when a variable turns out to have more axes, so that what was written before is out of date. */
  hasGrown = false;
  /** Calls that have been made for all lanes at once, with the array that holds their results. */
  readonly results = new Map<Node, { name: string; axes: Axes }>();
  private readonly variables = new Map<Declared, Axes>();
  private readonly kernel: Kernel;
  private readonly lanes: Lanes;

  constructor(
    private readonly merging: Merging,
    /** All those along which the function's lanes differ. */
    readonly axes: Axes,
    /** The parameters that hold the global id or the workgroup's. Each of their components has an axis of its own. */
    private readonly ids: ReadonlySet<Declared>,
  ) {
    [this.kernel, this.lanes] = [merging.kernel, merging.lanes];
  }

  ofVariable(declared: Declared): Axes {
    if (declared.kind === 'fn' || isWorkgroupVariable(declared)) return this.merging.workgroupMemory.axesOf(declared);
    // What is changed through a pointer is not seen, so it is taken to differ in every lane.
    const isAddressed = declared.kind === 'var' && this.kernel.flow.effects.addressed.has(declared);
    return isAddressed && !this.kernel.analysis.isAtModuleScope(declared)
      ? this.axes
      : (this.variables.get(declared) ?? 0);
  }

  widen(declared: Declared, axes: Axes): Axes {
    const before = this.ofVariable(declared);
    // Nothing has been written of a variable that is met for the first time.
    this.hasGrown ||= this.variables.has(declared) && (before | axes) !== before;
    this.variables.set(declared, before | axes);
    return before | axes;
  }

  /** The lanes that must each run this node by themselves. What it declares within itself has no say. */
  of(root: Node): Axes {
    this.merging.spend(root);
    const isOutside = outside(root);
    let axes = 0;
    walk(root, (node) => {
      const components = this.idComponents(node)?.axes;
      const declared = node.kind === 'identifier' && this.kernel.analysis.declarationOf(node);
      if (components) axes |= components.reduce((bits, axis) => bits | axisBit(axis), 0) & this.axes;
      else if (declared && isOutside(declared)) axes |= this.ofVariable(declared);
      else if (this.hasEffect(node)) axes = this.axes;
      return !components;
    });
    return axes;
  }

  /** Gives the variables that a statement changes as many copies as it is run, and gives the axes of those runs. */
  ofChanging(statement: Node): Axes {
    const axes = this.of(statement);
    const isOutside = outside(statement);
    for (const declared of assignedIn(this.kernel, statement)) {
      if (isWorkgroupVariable(declared)) this.merging.workgroupMemory.widen(declared, axes);
      else if (declared.kind === 'var' && isOutside(declared) && !this.kernel.analysis.isAtModuleScope(declared))
        this.widen(declared, axes);
    }
    return axes;
  }

  nameOf(declared: Declared, lane: Lane): string {
    return this.lanes.nameOf(declared.name.text, lane, this.ofVariable(declared));
  }

  /** A node as one lane runs it. */
  text(root: Node, lane: Lane): string {
    this.merging.spend(root);
    const isOutside = outside(root);
    return render(this.kernel.module, root, (node) => {
      const result = this.results.get(node);
      if (result) return `${result.name}[${this.lanes.indexOf(lane, result.axes)}]`;
      const id = this.idComponents(node);
      const components = id?.axes.map((axis) => this.idName(id.declared, axis, lane));
      if (components)
        return components.length > 1 ? `vec${components.length}u(${components.join(', ')})` : components[0];
      const declared = node.kind === 'identifier' ? this.kernel.analysis.declarationOf(node) : undefined;
      if (declared?.kind === 'fn' || isWorkgroupVariable(declared))
        return this.merging.workgroupMemory.nameOf(declared, lane);
      return declared && isOutside(declared) && this.ofVariable(declared) ? this.nameOf(declared, lane) : undefined;
    });
  }

  /** The parameter, if this node names one that holds an id. */
  idAt(node: Node): Declared | undefined {
    const declared = node.kind === 'identifier' ? this.kernel.analysis.declarationOf(node) : undefined;
    return declared && this.ids.has(declared) ? declared : undefined;
  }

  /** The parameters that stand for an id, by axis. */
  idNames(id: Declared): string[][] {
    return AXES.map((_, axis) => this.lanes.along(axisBit(axis)).map((lane) => this.idName(id, axis, lane)));
  }

  private idName(id: Declared, axis: number, lane: Lane): string {
    return this.lanes.componentName(id.name.text, axis, lane);
  }

  /** Whether each lane must run it. One barrier serves them all, and workgroup memory has axes of its own. */
  private hasEffect(node: Node): boolean {
    const { effects } = this.kernel.flow;
    if (node.kind === 'call') return effects.hasEffect(node) && !effects.builtinOf(node)?.endsWith('Barrier');
    if (node.kind !== 'assignment' && node.kind !== 'increment') return false;
    const root = effects.rootOf(node.target);
    return root?.kind !== 'var' || (this.kernel.analysis.isAtModuleScope(root) && !isWorkgroupVariable(root));
  }

  /** The axes of an id that a node reads, if it is that id or a swizzle of it. */
  private idComponents(node: Node): { declared: Declared; axes: number[] } | undefined {
    const [base, letters] = node.kind === 'member' ? [node.base, [...node.member.text]] : [node, AXES];
    const declared = this.idAt(base);
    return declared && { declared, axes: letters.map((letter) => 'xyzwrgba'.indexOf(letter) % 4) };
  }
}

function outside({ start, end }: Node): (declared: Declared) => boolean {
  return (declared) => declared.start < start || declared.start >= end;
}
