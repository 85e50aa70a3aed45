import { cached, onceEach } from '../../util/collections.js';
import type { Edit, EditedText } from '../edited-text.js';
import { type Declared, resolveNames, takesWords } from '../semantics/scopes.js';
import { parseLeniently } from '../syntax/parse.js';
import { type Token, tokenize } from '../syntax/tokens.js';
import { type Item, type Module, type Span, walk } from '../syntax/tree.js';
import { isCondition, removal } from './conditions.js';
import { type Import, ImportReader, type Path, pathAt } from './paths.js';

/** What the linker needs to know of one module, after its conditions. */
export interface Outline {
  text: EditedText;
  /** Its offsets are those of `text`. A qualified name is one identifier in it, and imports are left out. */
  tree: Module;
  imports: Map<string, Import[]>;
  /** The edits that remove the import statements. */
  removals: Edit[];
  /** By name. A name that is declared twice is the compiler's to refuse. */
  declarations: Map<string, Item[]>;
  words: Set<string>;
  namesOf(item: Item): Names;
}

/** The names in one item. */
export interface Names {
  /** Those that are not a function's own. */
  references: Path[];
  /** Where each local name is declared and used. */
  locals: Map<string, Span[]>;
}

export const tokensOf = onceEach(({ text }: EditedText): readonly Token[] => tokenize(text));

/** Whether a text has imports, qualified names or conditions, none of which is valid WGSL. */
export function usesModules(text: string): boolean {
  if (!/\bimport\b|::|@\s*(?:if|elif|else)\b/.test(text)) return false;
  return tokenize(text).some(
    (_, index, tokens) => isImport(tokens, index) || pathAt(tokens, index) || isCondition(tokens, index),
  );
}

export function isImport(tokens: readonly Token[], index: number): boolean {
  const [token, next] = [tokens[index], tokens[index + 1]];
  return (
    token?.kind === 'name' && token.text === 'import' && (next?.kind === 'name' || /^[{"]$/.test(next?.text ?? ''))
  );
}

/** Throws `ModuleError` for a malformed import. */
export const outlineOf = onceEach((text: EditedText): Outline => {
  const tokens = tokensOf(text);
  const imports = new Map<string, Import[]>();
  const paths = new Map<number, Path>();
  const [masks, removals]: [Edit[], Edit[]] = [[], []];
  const mask = ({ start, end }: Span, fill: string): unknown =>
    masks.push({ start, end, text: fill.repeat(end - start) });
  for (let index = 0; index < tokens.length; ) {
    const qualified = pathAt(tokens, index);
    if (isImport(tokens, index)) {
      const reader = new ImportReader(tokens, index + 1).read();
      reader.expect(';');
      for (const each of reader.imports) cached(imports, each.name, () => []).push(each);
      const span = { start: startOfImport(tokens, index), end: (tokens[reader.position - 1] as Token).end };
      mask(span, ' ');
      removals.push(removal(text.text, span, span));
      index = reader.position;
    } else if (qualified) {
      paths.set(qualified.path.start, qualified.path);
      mask(qualified.path, 'x');
      index = qualified.next;
    } else index++;
  }
  const tree = parseLeniently(text.with(masks).text);
  const declarations = new Map<string, Item[]>();
  for (const item of tree.items) if ('attributes' in item) cached(declarations, item.name.text, () => []).push(item);
  const resolved = resolveNames(tree);
  const topLevel = new Set<Item | Declared>(tree.items);
  const namesOf = onceEach((item: Item): Names => {
    const names: Names = { references: [], locals: new Map() };
    const addLocal = (name: string, start: number): unknown =>
      cached(names.locals, name, () => []).push({ start, end: start + name.length });
    walk(item, (node) => {
      const { kind, start } = node;
      if (kind === 'identifier') {
        const [path, declared] = [paths.get(start), resolved.get(node)];
        if (!path && declared && !topLevel.has(declared)) addLocal(node.name, start);
        else names.references.push(path ?? { segments: [node.name], start, end: start + node.name.length });
      } else if (node !== item && (kind === 'let' || kind === 'var' || kind === 'const' || kind === 'parameter')) {
        addLocal(node.name.text, node.name.start);
      }
      return !takesWords(node);
    });
    return names;
  });
  return { text, tree, imports, removals, declarations, words: new Set(tokens.map((token) => token.text)), namesOf };
});

/** Every import can be imported in turn, so `public` and `@publish` only have to go. */
function startOfImport(tokens: readonly Token[], index: number): number {
  const before = tokens[index - 1]?.text;
  const count = before === 'public' ? 1 : before === 'publish' && tokens[index - 2]?.text === '@' ? 2 : 0;
  return (tokens[index - count] as Token).start;
}
