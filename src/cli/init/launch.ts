import type { Token } from '../../wgsl/tokens.js';
import { type Entry, literalOf, type Shader } from './shader.js';

const AXES = ['x', 'y', 'z'];
const MAX_DEPTH = 16;

/** How an entry point maps its invocations to the data, as far as its text shows. */
export interface Launch {
  entry: Entry;
  /** The workgroup's extent on each axis, as a job's expression. */
  size: string[];
  axes: Axis[];
  /** It never sees its workgroup, so any size gives the same result. */
  isSizeFree: boolean;
}

export interface Axis {
  /** The name that the index is compared with, such as "width" in `id.x >= params.width`. */
  bound?: string;
  /** The workgroup's id is the index, as where each takes a row. */
  isPerWorkgroup: boolean;
}

/** WGSL's constant expression as a job's, over the names that a job can set. */
function asExpression(tokens: readonly Token[], shader: Shader, depth = 0): string {
  const value = literalOf(tokens);
  if (value !== undefined) return `${value}`;
  const parts = tokens.map((token): string => {
    if (token.kind === 'number') return `${literalOf([token])}`;
    if (token.text === '<<') return '* 2 **';
    // A suffix may follow a placeholder, as in {{WG}}u.
    if (/^(?:[iu]32|[iu])$/.test(token.text) && !shader.knobs.has(token.text)) return '';
    const definition = shader.knobs.has(token.text) ? undefined : shader.definitions.get(token.text);
    if (definition && depth < MAX_DEPTH) return grouped(asExpression(definition, shader, depth + 1));
    return token.kind === 'placeholder' ? grouped(token.text) : token.text;
  });
  return parts.filter(Boolean).join(' ').replaceAll('( ', '(').replaceAll(' )', ')');
}

export function grouped(expression: string): string {
  return /^\w+$/.test(expression) ? expression : `(${expression})`;
}

/** The parameter that has a built-in, or the member of one. */
function builtin(name: string, { body }: Entry, { text }: Shader): string | undefined {
  const pattern = new RegExp(`@ builtin \\( ${name} \\) (\\w+)`);
  const member = pattern.exec(text)?.[1];
  return pattern.exec(body)?.[1] ?? (member && body.includes(` . ${member} `) ? member : undefined);
}

function readAxis(body: string, axis: string, global: string | undefined, group: string | undefined): Axis {
  const component = (id: string): string => `(?:[iu]32 \\( )?(?:\\w+ \\. )?${id} \\. ${axis}(?: \\))?`;
  const namesFor = (id: string, rest = ''): string[] =>
    [...body.matchAll(new RegExp(`(?:let|var) (\\w+)(?: : \\w+)? = ${component(id)}${rest} ;`, 'g'))].map(
      ([, name]) => name as string,
    );
  const ids = [global, group].filter((id) => id !== undefined);
  const indexes = ids.flatMap((id) => [component(id), ...namesFor(id, '[^;]*')]);
  const comparison = new RegExp(
    `\\b(?:${indexes.join('|')}) (?:> =|<) (?:[iu]32 \\( )?(?:\\w+ \\. )*(\\w\\w+|[^xyz\\W])\\b`,
  );
  const isPerWorkgroup = !global && group !== undefined && namesFor(group).length > 0;
  return { bound: indexes.length > 0 ? comparison.exec(body)?.[1] : undefined, isPerWorkgroup };
}

export function readLaunch(entry: Entry, shader: Shader): Launch {
  const { body } = entry;
  const [global, group] = ['global_invocation_id', 'workgroup_id'].map((name) => builtin(name, entry, shader));
  const size = entry.size.map((tokens) => asExpression(tokens, shader));
  const isUsed = (axis: string, index: number): boolean =>
    (size[index] ?? '1') !== '1' || new RegExp(`\\b(?:${global}|${group}) \\. [xyz]*${axis}[xyz]*\\b`).test(body);
  const count = Math.max(1, AXES.findLastIndex(isUsed) + 1);
  const seesGroup = /@ builtin \( (?:local_inv|workgroup_id|num_workgroups|subgroup)|var < workgroup|\bsubgroup[A-Z]/;
  return {
    entry,
    size: AXES.slice(0, count).map((_, index) => size[index] ?? '1'),
    axes: global || group ? AXES.slice(0, count).map((axis) => readAxis(body, axis, global, group)) : [],
    isSizeFree: global !== undefined && !seesGroup.test(shader.text),
  };
}
