import { cached, range } from '../../../util/collections.js';
import type { Edit } from '../../edited-text.js';
import { loaded, spell } from '../../semantics/types.js';
import { forEachChild, type Index, type Node, type ValueDeclaration } from '../../syntax/tree.js';
import { countedLoop, knownInteger, tripOf } from '../counted-loops.js';
import type { Kernel, Namer } from '../kernel.js';
import { braced, editsUnder, replacing } from '../text/render.js';
import type { Transform } from '../transform.js';

const MOST_ELEMENTS = 32;
/** Each round unrolls one level of a nest of loops. */
const MOST_ROUNDS = 3;
const MOST_ADDED_CHARACTERS = 100_000;

interface SmallArray {
  declaration: ValueDeclaration;
  length: number;
  elementType: string;
  accesses: Index[];
}

/** Gives each element of a small local array a variable of its own, after unrolling the loops that index it. */
export const registers: Transform = {
  action: 'turn arrays into registers',
  obstacle: (kernel) =>
    smallArrays(kernel).length > 0
      ? undefined
      : `has no local array of up to ${MOST_ELEMENTS} elements that is only indexed`,
  choices: () => ({ parameters: { registers: [false, true] }, unchanged: { registers: false } }),
  isChosen: (config) => config.registers === true,
  apply(given) {
    let kernel = given;
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const unrolled = kernel.with(unrollIndexing(kernel));
      if (unrolled.text.length - given.text.length <= MOST_ADDED_CHARACTERS) kernel = unrolled;
    }
    const once = withArraysSplit(kernel);
    // The second time is for the rows of an array of arrays.
    return once.text === kernel.text ? given : withArraysSplit(once).noting('small arrays in registers');
  },
};

function smallArrays(kernel: Kernel): SmallArray[] {
  const { analysis } = kernel;
  const accesses = new Map<ValueDeclaration, Index[]>();
  const usedWhole = new Set<unknown>();
  const visit = (node: Node, parent: Node): void => {
    // One in a loop's header cannot become several.
    if (node.kind === 'var' && parent.kind === 'block') cached(accesses, node, () => []);
    const declared = node.kind === 'identifier' ? analysis.declarationOf(node) : undefined;
    if (declared?.kind === 'var' && parent.kind === 'index' && parent.base === node)
      accesses.get(declared)?.push(parent);
    else usedWhole.add(declared);
    forEachChild(node, visit);
  };
  for (const fn of kernel.hotFunctions) forEachChild(fn, visit);
  return [...accesses].flatMap(([declaration, uses]) => {
    const type = loaded(analysis.typeOfDeclared(declaration));
    if (type.kind !== 'array' || typeof type.count !== 'number' || type.count > MOST_ELEMENTS) return [];
    const { initializer } = declaration;
    const isConstructed = initializer?.kind === 'call' && initializer.callee.name === 'array';
    const elementType = spell(type.element);
    if (!elementType || usedWhole.has(declaration) || (initializer && !isConstructed)) return [];
    return { declaration, length: type.count, elementType, accesses: uses };
  });
}

/** Unrolls the outermost loops of a known length whose counters reach an index of a small array. */
function unrollIndexing(kernel: Kernel): Edit[] {
  const indexes = smallArrays(kernel).flatMap(({ accesses }) => accesses.map(({ index }) => index));
  const counters = new Set<unknown>();
  kernel.flow.forEachSource(indexes, (node) => {
    if (node.kind === 'identifier') counters.add(kernel.analysis.declarationOf(node));
  });
  return [...kernel.hotFunctions].flatMap((fn) =>
    editsUnder(fn.body, (node) => {
      const loop = node.kind === 'for' && counters.has(node.initializer) ? countedLoop(kernel, node) : undefined;
      const values = loop?.values(MOST_ELEMENTS);
      return loop && values && braced(values.map((value) => tripOf(kernel, loop, value)));
    }),
  );
}

function withArraysSplit(kernel: Kernel): Kernel {
  const fresh = kernel.namer();
  const split = kernel.with(smallArrays(kernel).flatMap((array) => splitting(kernel, array, fresh)));
  return split.text.length - kernel.text.length <= MOST_ADDED_CHARACTERS ? split : kernel;
}

function splitting(kernel: Kernel, { declaration, length, elementType, accesses }: SmallArray, fresh: Namer): Edit[] {
  const indexes = accesses.map(({ index }) => knownInteger(kernel, index) ?? -1);
  if (indexes.some((index) => index < 0 || index >= length)) return [];
  const values = declaration.initializer?.kind === 'call' ? declaration.initializer.arguments : [];
  const names = range(length).map((index) => fresh(`${declaration.name.text}_${index}`));
  const head = (index: number): string => `var ${names[index]}: ${elementType}`;
  const uses = accesses.map((access, position) => replacing(access, names[indexes[position] as number] as string));
  if (values.length === 0)
    return [replacing(declaration, names.map((_, index) => `${head(index)};`).join('\n')), ...uses];
  // Only the text between the values is replaced, since they may hold elements of other arrays.
  const starts = [declaration.start, ...values.map(({ end }) => end)];
  const heads = starts.map((start, index) => ({
    start,
    end: values[index]?.start ?? declaration.end,
    text: `${index > 0 ? ';' : ''}${index < length ? `\n${head(index)} = ` : ''}`.replace(/^\n/, ''),
  }));
  return [...heads, ...uses];
}
