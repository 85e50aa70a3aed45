import { cached } from '../../../util/collections.js';
import type { Declared } from '../../semantics/scopes.js';
import type { FunctionDeclaration, Node } from '../../syntax/tree.js';
import { isLoop } from '../jumps.js';
import type { Kernel, Namer } from '../kernel.js';
import { braced } from '../text/render.js';
import { Unwritable } from '../transform.js';
import { writesMemory } from './independence.js';
import { LaneValues } from './lane-values.js';
import { type Axes, Lanes } from './lanes.js';
import { type Argument, LanesPart, type MergedFunction, type Merging, type Progress } from './merging.js';
import { WorkgroupMemory } from './workgroup-memory.js';
import { BodyWriter } from './write-body.js';

/** WGSL's limit. */
const MOST_PARAMETERS = 255;
/** Each call in a tree of helpers can ask for a form of its own. */
const MOST_FUNCTIONS = 64;
/** Statements are gone through once for each lane, for each branch around them, and until their variables settle. */
const MOST_CHARACTERS_READ = 3_000_000;
/** What a pass costs however short its node is. */
const CHARACTERS_PER_PASS = 40;

/** Writes the merged forms of a kernel's functions, one for each way in which a function's arguments differ between lanes. */
export class MergedFunctions implements Merging {
  readonly lanes: Lanes;
  readonly workgroupMemory: WorkgroupMemory;
  readonly hasLoop: (node: Node) => boolean;
  readonly hasWrite: (node: Node) => boolean;
  readonly hasLoad: (node: Node) => boolean;
  readonly diverged: string;
  private readonly fresh: Namer;
  private readonly written = new Map<string, MergedFunction | undefined>();
  private readonly names = new Map<string, string>();
  private charactersRead = 0;

  constructor(
    readonly kernel: Kernel,
    counts: readonly number[],
    workgroupAxes: Map<Declared, Axes>,
  ) {
    this.fresh = kernel.namer();
    this.lanes = new Lanes(counts, this.fresh);
    this.workgroupMemory = new WorkgroupMemory(kernel, this.lanes, workgroupAxes);
    this.hasLoop = kernel.finder(isLoop);
    this.hasWrite = kernel.finder((node) => writesMemory(kernel, node));
    this.hasLoad = kernel.finder((node) => {
      const declared = node.kind === 'identifier' ? kernel.analysis.declarationOf(node) : undefined;
      return declared?.kind === 'var' && declared.attributes.length > 0 && declared.qualifiers[0] !== 'uniform';
    });
    this.diverged = this.fresh('lanes_diverged');
  }

  /** `mayRestart` says that nothing has been written before the call. */
  callee(fn: FunctionDeclaration, given: Argument[], axes: Axes, mayRestart: boolean): MergedFunction | undefined {
    const key = [fn.name.text, given, axes, mayRestart].join(' ');
    if (this.written.has(key) || this.written.size >= MOST_FUNCTIONS) return this.written.get(key);
    // Set first, so that invalid source which recurs still ends.
    this.written.set(key, undefined);
    const values = new LaneValues(this, axes, new Set(fn.parameters.filter((_, index) => given[index] === 'id')));
    const head = fn.parameters.map((parameter, index) => {
      const argument = given[index] ?? 0;
      if (argument === 'id') return values.idNames(parameter).flatMap((names) => names.map((name) => `${name}: u32`));
      const type = this.kernel.analysis.textOf(parameter.type);
      return this.lanes
        .along(values.widen(parameter, argument))
        .map((lane) => `${values.nameOf(parameter, lane)}: ${type}`);
    });
    if (head.flat().length > MOST_PARAMETERS) return undefined;
    const merged = this.write(
      fn,
      head.map((each) => each.join(', ')),
      values,
      mayRestart,
    );
    this.written.set(key, merged);
    return merged;
  }

  get hasUnmergedCall(): boolean {
    return [...this.written.values()].includes(undefined);
  }

  spend({ start, end }: Node): void {
    this.charactersRead += end - start + CHARACTERS_PER_PASS;
    if (this.charactersRead > MOST_CHARACTERS_READ) throw new Unwritable('It is too large to merge this many threads.');
  }

  temporary(wish: string, node: Node): string {
    return cached(this.names, `${wish} ${node.start}`, () => this.fresh(wish));
  }

  private write(
    fn: FunctionDeclaration,
    head: string[],
    values: LaneValues,
    mayRestart: boolean,
  ): MergedFunction | undefined {
    const count = this.lanes.along(values.axes).length;
    const resultType = fn.returnType && `array<${this.kernel.analysis.textOf(fn.returnType)}, ${count}>`;
    for (;;) {
      values.hasGrown = false;
      const progress: Progress = { mayRestart, mayDiverge: false, calls: [] };
      try {
        const body = new BodyWriter(this, values, progress, resultType).statements(fn.body, true);
        if (values.hasGrown) continue;
        const name = this.fresh(`${fn.name.text.replace(/_invocation$/, '')}_merged`);
        const parameters = head.join(', ').length > 80 ? `\n${head.join(',\n')},\n` : head.join(', ');
        const text = `fn ${name}(${parameters})${resultType ? ` -> ${resultType}` : ''} ${braced(body)}`;
        return { name, text, mayDiverge: progress.mayDiverge, calls: progress.calls };
      } catch (error) {
        if (error instanceof LanesPart) return undefined;
        throw error;
      }
    }
  }
}

/** A merged function after all those that it calls. */
export function withCallees(root: MergedFunction): MergedFunction[] {
  const all = new Set([root]);
  for (const fn of all) for (const callee of fn.calls) all.add(callee);
  return [...all].reverse();
}
