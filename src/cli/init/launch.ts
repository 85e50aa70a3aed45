import { asExpression } from './expressions.js';
import type { Entry, Shader } from './shader.js';
import { tileOf } from './tiles.js';

const AXES = ['x', 'y', 'z'];

/** How an entry point maps its invocations to the data, as far as its text shows. */
export interface Launch {
  entry: Entry;
  /** The workgroup's extent on each axis, as a job's expression. */
  size: string[];
  /** Those of the grid, which may be fewer than the workgroup's. */
  axes: Axis[];
  /** It never sees its workgroup, so any size gives the same result. */
  isSizeFree: boolean;
}

export interface Axis {
  /** The name that the index is compared with, such as "width" in `id.x >= params.width`. */
  bound?: string;
  /** What one workgroup covers, where the shader multiplies its id by constants. */
  tile?: string;
  /** The workgroup's id is the index, as where each takes a row. */
  isPerWorkgroup: boolean;
}

/** The parameter that has a built-in, or the member of one. */
function builtin(name: string, { body }: Entry, { text }: Shader): string | undefined {
  const pattern = new RegExp(`@ builtin \\( ${name} \\) (\\w+)`);
  const member = pattern.exec(text)?.[1];
  return pattern.exec(body)?.[1] ?? (member && body.includes(` . ${member} `) ? member : undefined);
}

/** A pattern for one component of a vector, also as a member or converted. */
function component(vector: string, axis: string): string {
  return `(?:[iu]32 \\( )?(?:\\w+ \\. )?${vector} \\. ${axis}(?: \\))?`;
}

/** The names of the variables whose first value matches a pattern. */
function namesFor(body: string, value: string): string[] {
  const declaration = new RegExp(`(?:let|var) (\\w+)(?: : \\w+)? = ${value} ;`, 'g');
  return [...body.matchAll(declaration)].map(([, name]) => name as string);
}

/** The name that one of the indexes is compared with. `rest` is a pattern for what may stand between them. */
function boundOf(body: string, indexes: string[], rest = ''): string | undefined {
  const bound = '(?:[iu]32 \\( )?(?:\\w+ \\. )*(\\w\\w+|[^xyz\\W])\\b';
  return new RegExp(`\\b(?:${indexes.join('|')})${rest} (?:> =|<) ${bound}`).exec(body)?.[1];
}

/** One component of each vector, and the variables that start from it. */
function indexesFrom(body: string, vectors: string[], axis: string): string[] {
  return vectors.map((vector) => component(vector, axis)).flatMap((id) => [id, ...namesFor(body, `${id}[^;]*`)]);
}

/** For an entry point that finds its data from the workgroup's id alone. */
function readGroupAxis(entry: Entry, shader: Shader, group: string, axis: string): Axis {
  const { body } = entry;
  const ids = [component(group, axis), ...namesFor(body, component(group, axis))];
  const boundOfId = boundOf(body, ids);
  if (boundOfId) return { bound: boundOfId, isPerWorkgroup: true };
  const swizzle = `${group} \\. (?=[xyz]*${axis})xyz?`;
  const tile = tileOf([...ids, swizzle], entry, shader);
  const corners = namesFor(body, `${swizzle}[^;]*`);
  const scaled = ids.flatMap((id) => namesFor(body, `(?:\\( )?(?:\\w+ \\* )*${id} [^;]*`));
  const indexes = [...indexesFrom(body, [group, ...corners], axis), ...(tile ? scaled : [])];
  const bound = boundOf(body, indexes, tile && '(?: \\+ \\w+(?: \\. \\w+)?)*');
  return { bound, tile, isPerWorkgroup: !tile };
}

export function readLaunch(entry: Entry, shader: Shader): Launch {
  const { body } = entry;
  const [global, group] = ['global_invocation_id', 'workgroup_id'].map((name) => builtin(name, entry, shader));
  const ids = [global, group].filter((id) => id !== undefined);
  const size = entry.size.map((tokens) => asExpression(tokens, shader));
  const countOf = (isUsed: (axis: string, index: number) => boolean): number => AXES.findLastIndex(isUsed) + 1;
  // A grid that is too long for one axis is folded into two, and the shader unfolds it by the count along x.
  const groups = builtin('num_workgroups', entry, shader);
  const unfolded = groups
    ? body.replace(/[^;{}]+/g, (statement) =>
        statement.includes(`${groups} . x`) ? statement.replace(/ \. [yz]\b/g, '') : statement,
      )
    : body;
  const read = countOf((axis) => ids.some((id) => new RegExp(`\\b${id} \\. [xyz]*${axis}[xyz]*\\b`).test(unfolded)));
  const count = Math.max(
    1,
    read,
    countOf((_, index) => (size[index] ?? '1') !== '1'),
  );
  const readAxis = (axis: string): Axis =>
    group && !global
      ? readGroupAxis(entry, shader, group, axis)
      : { bound: boundOf(body, indexesFrom(body, ids, axis)), isPerWorkgroup: false };
  // Workgroups along an axis that the shader never reads would all do the same work.
  const gridCount = ids.length === 0 ? 0 : (!global && read) || count;
  const seesGroup = /@ builtin \( (?:local_inv|workgroup_id|num_workgroups|subgroup)|var < workgroup|\bsubgroup[A-Z]/;
  return {
    entry,
    size: AXES.slice(0, count).map((_, index) => size[index] ?? '1'),
    axes: AXES.slice(0, gridCount).map(readAxis),
    isSizeFree: global !== undefined && !seesGroup.test(shader.text),
  };
}
