import { concrete, loaded, scalarOf, spell, type Texture, type Type } from '../semantics/types.js';
import type { Call, Expression } from '../syntax/tree.js';
import type { AccessContext } from './accesses.js';
import { ACCESS } from './prelude.js';
import type { Site } from './sites.js';
import { hasHelpers } from './typed-helpers.js';
import { watching } from './watching.js';

const AXES = { '1d': [''], '2d': ['x', 'y'], '2d_array': ['x', 'y'], '3d': ['x', 'y', 'z'] };

/** The arguments of a check for each of a texel's coordinates. `given` are the call's arguments, written out. */
function checksOf(call: Call, given: string[], access: Site['access'], { analysis, sites }: AccessContext): string[] {
  const [texture, coordinates, layer] = call.arguments as [Expression, Expression, Expression];
  const type = loaded(analysis.typeOf(texture));
  const axes = type.kind === 'texture' && AXES[type.dimension as keyof typeof AXES];
  if (!axes) return sites.noteUnchecked(call) ?? [];
  const check = (dimension: string, of: Expression, index: string, size: string): string[] => {
    const isSigned = scalarOf(concrete(analysis.typeOf(of)))?.name === 'i32';
    const site = sites.forBounds(call, { variable: analysis.textOf(texture), access, isSigned, dimension });
    return site === undefined ? [] : [`${site}u, u32(${index}), ${size}`];
  };
  const [name, at, layerIndex = ''] = given;
  // A sampled texture's last argument. Every texture has a level 0.
  const level = type.access || type.name.includes('multisampled') ? undefined : call.arguments.at(-1);
  const mayBeAbove0 = level && analysis.numberOf(level) !== 0;
  const [levelIndex = '', levels] = [given.at(-1), `textureNumLevels(${name})`];
  const size = `textureDimensions(${name}${mayBeAbove0 ? `, wgtune_below(u32(${levelIndex}), ${levels})` : ''})`;
  return [
    ...(mayBeAbove0 ? check('level', level, levelIndex, levels) : []),
    ...axes.flatMap((axis) => {
      const member = axis && `.${axis}`;
      return check(axis || 'x', coordinates, `(${at})${member}`, size + member);
    }),
    ...(type.dimension === '2d_array' ? check('layer', layer, layerIndex, `textureNumLayers(${name})`) : []),
  ];
}

/** Of a storage texture's texel, counted in channels. */
function locationOf({ dimension }: Texture, [name, at, layer]: string[]): string[] {
  if (dimension === '1d') return [`u32(${at}) * 4u`];
  const plane = { '3d': `u32((${at}).z)`, '2d_array': `u32(${layer})` }[dimension as string] ?? '0u';
  const size = `textureDimensions(${name})`;
  return [`((${plane} * ${size}.y + u32((${at}).y)) * ${size}.x + u32((${at}).x)) * 4u`];
}

/** `given` are the texture and the texel's coordinates, written out. */
function watchingTexel(call: Call, kind: number, given: string[], value: string, context: AccessContext): string {
  const [whole] = call.arguments as [Expression];
  const texture = loaded(context.analysis.typeOf(whole));
  if (texture.kind !== 'texture') return value;
  const type: Type = { kind: 'vector', size: 4, element: texture.sampled };
  const before = texture.access === 'read_write' ? `textureLoad(${given.join(', ')})` : `${spell(type)}()`;
  return watching(context, { kind, whole, type, value, before, location: locationOf(texture, given) });
}

export function textureLoad(call: Call, context: AccessContext): string {
  const given = call.arguments.map(context.emit);
  const load = `textureLoad(${given.join(', ')})`;
  const type = concrete(context.analysis.typeOf(call));
  if (!context.effects.isPure(call) || !hasHelpers(type)) return context.sites.noteUnchecked(call) ?? load;
  const checks = checksOf(call, given, 'read', context).map((check) => `wgtune_isChanged(${check})`);
  const value = watchingTexel(call, ACCESS.read, given, load, context);
  return checks.length > 0 ? `${context.helpers.changedTexel(type)}(${value}, ${checks.join(' | ')})` : value;
}

/** A block, in place of the statement. */
export function textureStore(call: Call, context: AccessContext): string {
  const [texture = '', ...rest] = call.arguments.map(context.emit);
  const given = rest.pop() ?? '';
  const names = rest.map((_, index) => `wgtune_texel${index}`);
  const lets = rest.map((text, index) => `let ${names[index]} = ${text};`);
  const checks = checksOf(call, [texture, ...names], 'write', context).map((check) => `wgtune_index(${check});`);
  const value = watchingTexel(call, ACCESS.write, [texture, ...names], given, context);
  return `{ ${[...lets, ...checks].join(' ')} textureStore(${[texture, ...names, value].join(', ')}); }`;
}
