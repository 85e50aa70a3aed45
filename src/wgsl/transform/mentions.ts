import { cached, onceEach } from '../../util/collections.js';
import { analyse } from '../semantics/analyse.js';
import { takesWords } from '../semantics/scopes.js';
import { forEachChild, type Identifier, type Module, type Node, type Span } from '../syntax/tree.js';
import { isPredeclaredType, isPredeclaredWord } from '../syntax/words.js';

/** The uses of one name that no local declaration hides. */
export interface Mentions {
  asValue: Span[];
  /** As a type, or as what is called. */
  asType: Span[];
  /** Somewhere it can only be WGSL's own, as `workgroup` is in `var<workgroup>`, and `vec4` in `vec4<f32>`. */
  isPredeclared: boolean;
}

type Role = 'value' | 'type' | 'word';

export const mentionsOf = onceEach((module: Module): ReadonlyMap<string, Mentions> => {
  const analysis = analyse(module);
  const found = new Map<string, Mentions>();
  const none = (): Mentions => ({ asValue: [], asType: [], isPredeclared: false });
  const visit = (node: Node, parent: Node): void => {
    if (node.kind === 'identifier') {
      const declared = analysis.declarationOf(node);
      if (!declared || analysis.isAtModuleScope(declared)) {
        const [mentions, role] = [cached(found, node.name, none), roleOf(node, parent, module.text)];
        if (role === 'word' || node.templateArguments.length > 0) mentions.isPredeclared = true;
        else (role === 'value' ? mentions.asValue : mentions.asType).push(node);
      }
    } else if (node.kind === 'var') for (const word of node.qualifiers) cached(found, word, none).isPredeclared = true;
    else if (takesWords(node)) return;
    forEachChild(node, visit);
  };
  forEachChild(module, visit);
  return found;
});

function roleOf(child: Identifier, parent: Node, text: string): Role {
  if (parent.kind === 'identifier') return roleInTemplate(child, parent);
  if (parent.kind === 'unparsed') return guessRole(child, text);
  if (parent.kind === 'call') return child === parent.callee ? 'type' : 'value';
  const type = parent.kind === 'fn' ? parent.returnType : 'type' in parent && parent.type;
  return child === type ? 'type' : 'value';
}

function roleInTemplate(argument: Identifier, { name, templateArguments: [first, second] }: Identifier): Role {
  if (name === 'ptr') return argument === second ? 'type' : 'word';
  if (name.startsWith('texture_storage_')) return 'word';
  if (argument === first) return name === 'buffer' ? 'value' : 'type';
  return name.startsWith('subgroupMatrix') ? 'word' : 'value';
}

/** Without a tree, WGSL's own words are taken for that, and any other name that is not called for a value. */
function guessRole({ name, end }: Identifier, text: string): Role {
  if (isPredeclaredWord(name)) return 'word';
  return isPredeclaredType(name) || /^\s*\(/.test(text.slice(end, end + 20)) ? 'type' : 'value';
}
