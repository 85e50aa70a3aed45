import { cached } from '../../util/collections.js';
import { splitSections } from '../preprocess/lines.js';
import type { Token } from '../syntax/tokens.js';
import { isImport } from './outline.js';
import { type Import, ImportReader, ModuleError, pathAt } from './paths.js';

/** What a file may import, under any config. */
export interface Wanted {
  /** The operands of `#import name` and `#import "path"`. */
  texts: string[];
  /** The paths that may be those of modules. */
  modules: (readonly string[])[];
}

/** Malformed imports are passed over. Whether they matter is for the linker to say. */
export function wantedBy(text: string): Wanted {
  const imports = new Map<string, Import[]>();
  const [texts, paths]: [string[], (readonly string[])[]] = [[], []];
  const read = (tokens: readonly Token[], from: number): ImportReader => {
    const reader = new ImportReader(tokens, from);
    try {
      reader.read();
    } catch (error) {
      if (!(error instanceof ModuleError)) throw error;
    }
    for (const each of reader.imports) cached(imports, each.name, () => []).push(each);
    return reader;
  };
  for (const section of splitSections(text)) {
    const { tokens } = section;
    if (section.kind === 'directive' && section.name === 'import') {
      for (const { segments } of read(tokens, 0).imports) if (segments.length === 1) texts.push(...segments);
      continue;
    }
    for (let index = 0; index < tokens.length; ) {
      const qualified = pathAt(tokens, index);
      if (qualified) paths.push(qualified.path.segments);
      index = isImport(tokens, index) ? read(tokens, index + 1).position : (qualified?.next ?? index + 1);
    }
  }
  const wholes = paths.flatMap(
    ([first = '', ...rest]) => imports.get(first)?.map(({ segments }) => [...segments, ...rest]) ?? [[first, ...rest]],
  );
  const parents = [...[...imports.values()].flat().map(({ segments }) => segments), ...wholes].map((path) =>
    path.slice(0, -1),
  );
  return { texts, modules: [...new Map(parents.map((path) => [path.join('::'), path])).values()] };
}
