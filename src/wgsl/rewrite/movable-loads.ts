import { baseOf } from '../audit/effects.js';
import { scalarCount } from '../audit/typed-helpers.js';
import type { Declared } from '../semantics/scopes.js';
import { loaded, spell } from '../semantics/types.js';
import {
  type Block,
  type Expression,
  forEachChild,
  type Node,
  type Statement,
  someNode,
  walk,
} from '../syntax/tree.js';
import { callsMayMove } from './builtin-calls.js';
import { type CountedLoop, countedLoop } from './counted-loops.js';
import { jumpsOutOf } from './jumps.js';
import type { Kernel } from './kernel.js';
import { changingMemoryFinder, isReadOnly } from './read-only.js';
import { braced } from './text/render.js';

/** For one load, over all the trips of the loops that move with it. They are held in registers. */
const MOST_SCALARS = 64;
/** These keep the search in step with the source's length. */
const MOST_NESTED = 8;
const MOST_SOURCES = 32;

/** A load of read-only memory that is made whenever its statement is reached, and so can be made before that. */
export interface MovableLoad {
  node: Expression;
  /** What its place depends on, outside the statement. */
  inputs: Set<Declared>;
  scalars: number;
  /** The code that declares a variable of this name, that loads into it, and that stands for the load from then on. */
  heldIn(name: string): { declaration: string; loading: string; use: string };
}

/** What encloses a load within its statement: blocks, and loops with a known number of trips. */
type Path = readonly (Block | CountedLoop)[];

export function movableLoadsIn(kernel: Kernel, root: Statement): MovableLoad[] {
  const { analysis } = kernel;
  const loads: MovableLoad[] = [];
  const inExpression = (node: Expression, path: Path): void => {
    const type = analysis.typeOf(node);
    if (type.kind === 'pointer') return;
    const load = isLoad(kernel, node) ? movable(kernel, root, node, path) : undefined;
    if (load) loads.push(load);
    else if (type.kind === 'reference') for (const index of indexesOf(node)) inExpression(index, path);
    else if (node.kind === 'binary' && (node.operator === '&&' || node.operator === '||'))
      inExpression(node.left, path);
    else forEachChild(node, (child) => inExpression(child as Expression, path));
  };
  const inStatement = (node: Statement, path: Path): void => {
    if (path.length > MOST_NESTED) return;
    if (node.kind === 'block') {
      for (const statement of node.statements) {
        inStatement(statement, [...path, node]);
        if (jumpsOutOf(statement).size > 0) return;
      }
    }
    const loop = countedLoop(kernel, node);
    if (loop?.values(MOST_SCALARS) && jumpsOutOf(node).size === 0) inStatement(loop.node.body, [...path, loop]);
    for (const expression of expressionsOf(node)) inExpression(expression, path);
  };
  inStatement(root, []);
  return loads;
}

/** Those that a statement works out however it goes on. */
function expressionsOf(node: Statement): Expression[] {
  switch (node.kind) {
    case 'let':
    case 'var':
      return node.initializer ? [node.initializer] : [];
    case 'assignment':
      return [...indexesOf(node.target), node.value];
    case 'call-statement':
      return node.call.arguments;
    case 'return':
      return node.value ? [node.value] : [];
    case 'if':
      return [node.condition];
    default:
      return [];
  }
}

function indexesOf(access: Expression): Expression[] {
  const base = baseOf(access);
  return [...(base ? indexesOf(base) : []), ...(access.kind === 'index' ? [access.index] : [])];
}

function isLoad({ analysis, flow }: Kernel, node: Expression): boolean {
  if (node.kind === 'call') return flow.effects.builtinOf(node) === 'textureLoad';
  const type = analysis.typeOf(node);
  return type.kind === 'reference' && type.space === 'storage' && type.access === 'read';
}

function movable(kernel: Kernel, root: Statement, node: Expression, path: Path): MovableLoad | undefined {
  const { analysis } = kernel;
  const type = loaded(analysis.typeOf(node));
  const sources = sourcesOf(kernel, root, node, path);
  const loops = path.filter((step): step is CountedLoop => 'counter' in step && !!sources?.within.has(step.counter));
  const scalars = loops.reduce((count, { trips = 0 }) => count * trips, scalarCount(type));
  const element = spell(type);
  if (!sources || !element || !(scalars <= MOST_SCALARS) || loops.some(hidesCounter)) return undefined;

  const heldIn: MovableLoad['heldIn'] = (name) => {
    const use = name + loops.map((loop) => `[${tripNumber(loop)}]`).join('');
    const held = loops.reduceRight((inner, { trips }) => `array<${inner}, ${trips}>`, element);
    // The same nest as around the load, with only what the load needs, so that each name means what it did.
    const loading = path.reduceRight(
      (inner, step) => {
        if ('counter' in step)
          return loops.includes(step)
            ? kernel.text.slice(step.node.start, step.node.body.start) + braced([inner])
            : inner;
        const lets = step.statements.filter((statement) => sources.within.has(statement as Declared));
        return lets.length > 0 ? braced(lets.map((each) => analysis.textOf(each)).concat(inner)) : inner;
      },
      `${use} = ${analysis.textOf(node)};`,
    );
    return { declaration: `var ${name}: ${held};`, loading, use };
  };
  return { node, inputs: sources.inputs, scalars, heldIn };
}

/** What a load depends on within its statement and outside it. Undefined where some of that could change unseen. */
function sourcesOf(
  kernel: Kernel,
  root: Statement,
  load: Expression,
  path: Path,
): { within: Set<Declared>; inputs: Set<Declared> } | undefined {
  const [within, inputs] = [new Set<Declared>(), new Set<Declared>()];
  const pending = new Set<Node>([load]);
  let isKnown = true;
  for (const source of pending) {
    if (pending.size > MOST_SOURCES || !callsMayMove(kernel, source)) return undefined;
    walk(source, (node) => {
      const declared = node.kind === 'identifier' ? kernel.analysis.declarationOf(node) : undefined;
      if (!declared || !isKnown) return;
      const loop = path.find((step): step is CountedLoop => 'counter' in step && step.counter === declared);
      if (declared.start < root.start || declared.start >= root.end) {
        inputs.add(declared);
        isKnown = changesOnlyInSight(kernel, declared);
      } else if (loop || declared.kind === 'let' || declared.kind === 'const') {
        within.add(declared);
        for (const part of [declared, loop?.node.condition, loop?.node.update]) if (part) pending.add(part);
      } else isKnown = false;
    });
  }
  return isKnown ? { within, inputs } : undefined;
}

/** Whether it stays as it is, but for assignments in its own function. */
function changesOnlyInSight(kernel: Kernel, declared: Declared): boolean {
  const { analysis, flow } = kernel;
  if (declared.kind === 'fn') return !changingMemoryFinder(kernel)(declared.body);
  const type = analysis.typeOfDeclared(declared);
  if (type.kind === 'reference' && type.space === 'function') return !flow.effects.addressed.has(declared);
  return isReadOnly(type);
}

function hidesCounter({ node, counter }: CountedLoop): boolean {
  return someNode(node.body, (inner) => 'qualifiers' in inner && inner.name.text === counter.name.text);
}

/** From 0. */
function tripNumber({ counter, step, values }: CountedLoop): string {
  const first = Number.parseInt(values(MOST_SCALARS)?.[0] ?? '', 10);
  const offset = first === 0 ? counter.name.text : `(${counter.name.text} ${first < 0 ? '+' : '-'} ${Math.abs(first)})`;
  return step === 1 ? offset : `${offset} / ${step}`;
}
