import { cached } from '../../../util/collections.js';
import { mentionedInputs } from '../../flow/workgroup-use.js';
import type { FunctionDeclaration, Node } from '../../syntax/tree.js';
import { isLoop } from '../jumps.js';
import type { Kernel } from '../kernel.js';
import { type KnownValue, knownValues } from '../known-values.js';
import { asPlainFunction, copyOf } from '../text/copy-functions.js';
import { braced, inserting, opening, replacing } from '../text/render.js';
import type { Transform } from '../transform.js';

/** A value that only moves an index may be an offset which changes from call to call, so it is a choice of its own. */
type Level = 'loops' | 'all';

/** Every invocation tests them all, in one expression. */
const MOST_VALUES = 64;

/** Copies the kernel with its sizes as constants. The entry point tests for them, and otherwise runs the general code. */
export const specialise: Transform = {
  action: 'specialise',
  obstacle: (kernel) =>
    valuesAt(kernel, 'all').length > 0
      ? undefined
      : 'has no index or branch that depends on an array length, or on a whole number that the job gives as a value',
  choices(kernel) {
    const [forLoops, all] = [valuesAt(kernel, 'loops').length, valuesAt(kernel, 'all').length];
    const levels = ['none', ...(forLoops > 0 && forLoops < all ? ['loops'] : []), 'all'];
    return { parameters: { specialise: levels }, unchanged: { specialise: 'none' } };
  },
  isChosen: (config) => config.specialise === 'loops' || config.specialise === 'all',
  apply(kernel, config) {
    const values = valuesAt(kernel, config.specialise as Level);
    if (values.length === 0) return kernel;
    const { entryPoint, name, history } = kernel;
    const sites = new Set<Node>(values.map(({ node }) => node));
    const hasSite = kernel.finder((node) => sites.has(node));
    const copied = [...kernel.flow.effects.functions].filter((fn) => hasSite(fn.body));
    const fresh = kernel.namer();
    const names = new Map(copied.map((fn) => [fn, fresh(`${fn.name.text}_specialised`)]));
    const [general, isSpecial] = [fresh(`${name}_general`), fresh(`${name}_has_tuned_sizes`)];
    const constants = new Map<string, string>();
    const constantFor = ({ path }: KnownValue): string => cached(constants, path, () => fresh(nameFor(path)));

    // Later transforms take a parameter that is passed on to be in use.
    const passed = [...new Set(mentionedInputs(kernel.flow).map(({ parameter }) => parameter))];
    const parameters = passed.map((each) => `${each.name.text}: ${kernel.analysis.textOf(each.type)}`);
    const head = asPlainFunction(kernel, parameters);

    const specialised = (fn: FunctionDeclaration): string => {
      const own = values.filter((each) => each.fn === fn);
      // A `let`, since a `const` would make an error of a division by zero that is never run.
      const lets = new Set(own.map((each) => `let ${constantFor(each)} = ${each.value};`));
      const uses = own.map((each) => replacing(each.node, constantFor(each)));
      return copyOf(kernel, fn, names, [...(fn === entryPoint ? head : []), opening(fn.body, [...lets]), ...uses]);
    };
    const tests = new Set(
      values.map(({ path, value, isVector }) => (isVector ? `all(${path} == ${value})` : `${path} == ${value}`)),
    );
    const given = `(${passed.map((parameter) => parameter.name.text).join(', ')});`;
    const choice = `if (${isSpecial}()) ${braced([names.get(entryPoint) + given])} else ${braced([general + given])}`;
    const entryParts = [
      copyOf(kernel, entryPoint, new Map([[entryPoint, general]]), head),
      specialised(entryPoint),
      `fn ${isSpecial}() -> bool ${braced([`return (\n${[...tests].join(' &&\n')}\n);`])}`,
      kernel.text.slice(entryPoint.start, entryPoint.body.start) + braced([choice]),
    ];
    const edits = copied.map((fn) =>
      fn === entryPoint ? replacing(fn, entryParts.join('\n\n')) : inserting(fn.end, `\n\n${specialised(fn)}`),
    );
    const cold = new Set([...history.cold, general]);
    return kernel.with(edits, { cold }).noting('specialised on its sizes, behind a test');
  },
};

/** The prefix keeps it from being a reserved word, as `row.major` would give. */
function nameFor(path: string): string {
  const words = path.replace(/^arrayLength\(&(.*)\)$/, '$1.length').replaceAll(']', '');
  return `tuned_${words.replace(/[.[]/g, '_')}`;
}

/** The known values that bound a loop or divide, and for `all` also those that reach any index or branch. */
function valuesAt(kernel: Kernel, level: Level): KnownValue[] {
  const { flow } = kernel;
  const uses: Node[] = level === 'all' ? [...flow.conditions] : [];
  flow.forEachNode((node) => {
    if (node.kind === 'binary' && (node.operator === '/' || node.operator === '%')) uses.push(node.right);
    else if (isLoop(node) && node.kind !== 'loop' && node.condition) uses.push(node.condition);
    else if (node.kind === 'index' && level === 'all') uses.push(node.index);
  });
  const reached = new Set<Node>();
  flow.forEachSource(uses, (node) => void reached.add(node));
  const known = knownValues(kernel);
  const wanted = new Set(known.filter(({ node }) => reached.has(node)).map(({ path }) => path));
  const paths = new Set([...wanted].slice(0, MOST_VALUES));
  return known.filter(({ path }) => paths.has(path));
}
