import { describePlace, type EditedText } from '../../wgsl/edited-text.js';
import { entryPoints } from '../../wgsl/reflect/attributes.js';
import { accessesFrom } from '../../wgsl/reflect/use-graph.js';
import { analyse } from '../../wgsl/semantics/analyse.js';
import { BUILTINS } from '../../wgsl/semantics/builtin-types.js';
import { loaded } from '../../wgsl/semantics/types.js';
import { type Module, walk } from '../../wgsl/syntax/tree.js';
import { isPredeclaredType, isPredeclaredWord } from '../../wgsl/syntax/words.js';
import { type Mentions, mentionsOf } from '../../wgsl/transform/mentions.js';

/** Families of WGSL's own names, which extensions add to. */
const BUILTIN_FAMILY =
  /^(?:texture|sampler_|subgroup|quad[A-Z]|atomic[A-Z]|(?:un)?pack\d|buffer(?:View|Length|Array|$))/;

/** A reason why a shader cannot compile as it stands. */
export interface Gap {
  /** The same whatever the flags. */
  key: string;
  describe(): string;
  /** A branch that closes it has this word. */
  word?: string;
  /** Leaving the code out is a fair way to close it. */
  isSurplus?: boolean;
  /** What to do where no flag closes it. */
  remedy?: string;
  /** The shader compiles all the same, so this counts only where a flag closes it. */
  isDoubt?: boolean;
}

/** The names that a text uses, and that neither it nor WGSL declares. */
export function undeclaredIn(module: Module): [string, Mentions][] {
  const isWgslsOwn = (name: string): boolean =>
    BUILTINS.has(name) || isPredeclaredType(name) || isPredeclaredWord(name) || BUILTIN_FAMILY.test(name);
  return [...mentionsOf(module)].filter(
    ([name, { asType, asValue }]) =>
      asType.length + asValue.length > 0 && !module.declarations.has(name) && !isWgslsOwn(name),
  );
}

/** What can be seen without a compiler. Most of it comes from flags that are not set. */
export function gapsIn(module: Module, code: EditedText): Gap[] {
  const at = (offset: number, key: string, word?: string): Gap => ({
    key,
    word,
    describe: () => `${describePlace(code.placeOf(offset))}: ${key}`,
  });
  // Names in text that cannot be read may well be its own.
  if (module.unparsed.length > 0) return module.unparsed.map(({ offset, reason }) => at(offset, reason));
  const gaps: Gap[] = undeclaredIn(module).map(([name, { asType, asValue }]) => ({
    ...at((asType[0] ?? asValue[0])?.start ?? 0, `${name} is not declared.`, name),
    remedy: `${asType.length > 0 && /^[a-z]/.test(name) ? 'Add' : `Give it with -D ${name}=VALUE, or add`} an #include of the file that declares it.`,
  }));
  for (const item of module.items) {
    if (!('attributes' in item)) continue;
    const { text: name, start } = item.name;
    if (module.declarations.get(name) !== item) gaps.push(at(start, `${name} is declared twice.`));
    if (item.kind !== 'fn' || !item.returnType) continue;
    let returns = false;
    walk(item.body, ({ kind }) => {
      returns ||= kind === 'return';
    });
    if (!returns) gaps.push(at(start, `${name}() returns nothing.`, 'return'));
  }
  walk(module, (node) => {
    if (node.kind !== 'member') return;
    const [type, { text, start }] = [loaded(analyse(module).typeOf(node.base)), node.member];
    if (type.kind === 'struct' && type.declaration && !type.members.some(({ name }) => name === text))
      gaps.push({ ...at(start, `${type.name} has no member ${text}.`, text), isSurplus: true });
  });
  const plain = (key: string): Gap => ({ key, describe: () => key });
  const entries = entryPoints(module);
  if (entries.length === 0)
    return [{ ...plain('It has no @compute function. A shader is UTF-8 text.'), word: 'compute' }, ...gaps];
  const writes = entries.some((entry) => [...accessesFrom(module, entry).values()].some(({ isWritten }) => isWritten));
  return writes ? gaps : [...gaps, { ...plain('It writes no buffer or texture.'), isDoubt: true }];
}
