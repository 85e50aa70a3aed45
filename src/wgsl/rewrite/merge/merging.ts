import type { FunctionDeclaration, Node } from '../../syntax/tree.js';
import type { Kernel } from '../kernel.js';
import type { Axes, Lanes } from './lanes.js';
import type { WorkgroupMemory } from './workgroup-memory.js';

/** How an argument differs between lanes: along some axes, or as an id does, whose components each have their own. */
export type Argument = Axes | 'id';

/** A function that does the work of several lanes at once. */
export interface MergedFunction {
  name: string;
  text: string;
  /** It may find that its lanes part, and return at once. */
  mayDiverge: boolean;
  calls: readonly MergedFunction[];
}

/** What the functions of one merged kernel share. */
export interface Merging {
  kernel: Kernel;
  lanes: Lanes;
  workgroupMemory: WorkgroupMemory;
  /** The variable that says that the lanes have parted, so that each must start again by itself. */
  diverged: string;
  hasLoop(node: Node): boolean;
  hasLoad(node: Node): boolean;
  hasWrite(node: Node): boolean;
  /** Counts one more pass over a node, and throws `Unwritable` after too many. */
  spend(node: Node): void;
  /** The same name each time that it is asked for one node. */
  temporary(wish: string, node: Node): string;
  callee(fn: FunctionDeclaration, given: Argument[], axes: Axes, mayRestart: boolean): MergedFunction | undefined;
}

/** What is known while one merged function is written, from its first statement on. */
export interface Progress {
  /** No memory has been written, so the lanes can still start again one by one. */
  mayRestart: boolean;
  /** Some statement so far can make them do that. */
  mayDiverge: boolean;
  calls: readonly MergedFunction[];
}

/** Some lanes would jump and others not, where they cannot start again. What they would jump out of is run lane by lane. */
export class LanesPart extends Error {}
