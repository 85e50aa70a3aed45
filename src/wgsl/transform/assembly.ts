import { onceEach } from '../../util/collections.js';
import type { EditedText } from '../edited-text.js';
import { link } from '../imports/link.js';
import type { Host } from '../imports/modules.js';
import { usesModules } from '../imports/outline.js';
import type { SourceFile } from '../preprocess/files.js';
import type { Macro } from '../preprocess/macro.js';
import { MacroTable } from '../preprocess/macro-table.js';
import { type Environment, hasDirectives, preprocess, tooLong } from '../preprocess/preprocessor.js';
import { UNROLLED_PER_POSTED } from './unrolling-limit.js';

/** A source and all that it includes and imports, as one text. */
export interface Assembly {
  code: EditedText;
  /** Some file has `#` directives, an `@if` or one of the job's values, so another config may get another text. */
  isConditional: boolean;
  /** The job's names that were replaced or tested. */
  consulted: Set<string>;
  /** The job's names that the WGSL declares, and that are therefore not replaced. */
  declared: Set<string>;
  /** The source's own macros, as they stand at its end. */
  macros: ReadonlyMap<string, Macro>;
  work: number;
}

const needsLinking = onceEach(({ text }: EditedText) => usesModules(text));

/** Whether a text has more to carry out than its `{{ }}` directives. */
export function needsAssembly(text: EditedText): boolean {
  return hasDirectives(text) || needsLinking(text);
}

/** In each module the `#` directives are carried out first, and then `@if`. Then the modules are linked. */
export function assemble(source: SourceFile, environment: Environment): Assembly {
  const { fill, sourceLimit, keepsNames } = environment;
  const made: Assembly = {
    code: fill(source),
    isConditional: false,
    consulted: new Set(),
    declared: new Set(),
    macros: new Map(),
    work: 0,
  };
  const charge = (characters: number): void => {
    made.work += characters;
    if (made.work > UNROLLED_PER_POSTED * sourceLimit) throw tooLong(sourceLimit);
  };
  const prepare = onceEach((file: SourceFile): EditedText => {
    if (!hasDirectives(fill(file))) {
      charge(fill(file).text.length);
      return fill(file);
    }
    const result = preprocess(file, { ...environment, spent: made.work, inherited: made.macros });
    for (const name of result.consulted) made.consulted.add(name);
    for (const name of result.declared) made.declared.add(name);
    if (file === source) made.macros = result.macros;
    made.work += result.work;
    made.isConditional = true;
    return result.code;
  });
  if (hasDirectives(made.code)) made.code = prepare(source);
  if (!needsLinking(made.code)) return made;

  const values = new MacroTable(environment, new Set(), made.macros);
  const host: Host = {
    ...environment,
    prepare,
    holds: (condition) => {
      made.isConditional = true;
      return values.holds(condition, charge);
    },
    hasValue: (name) => environment.values.has(name),
    valueOf: (name) => {
      made.isConditional = true;
      return keepsNames ? name : values.valueOf(name)?.replace(/^-.*/, '($&)');
    },
    charge,
  };
  made.code = link(source, host);
  for (const name of values.consulted) made.consulted.add(name);
  return made;
}
