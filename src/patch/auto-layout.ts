import { cached } from '../util/collections.js';
import { ReflectionError } from '../wgsl/reflect/error.js';
import { layoutOf } from '../wgsl/reflect/layout.js';
import { immediateOf, type Resource, resourcesOf } from '../wgsl/reflect/resources.js';
import { usedBy } from '../wgsl/reflect/use-graph.js';
import { analyse } from '../wgsl/semantics/analyse.js';
import type { Declared } from '../wgsl/semantics/scopes.js';
import { loaded } from '../wgsl/semantics/types.js';
import {
  type Expression,
  type FunctionDeclaration,
  type Module,
  walk,
  withoutParentheses,
} from '../wgsl/syntax/tree.js';
import type { AutoLayout, LayoutEntry } from './schema.js';

/** Far more than any device has. */
const MAX_BIND_GROUPS = 64;
const WORD_BYTES = 4;

/**
 * The layout that WebGPU derives for `layout: 'auto'`. The application's own pipeline gets it, so where there is any
 * doubt there is none.
 */
export function autoLayoutOf(module: Module, entryPoint: FunctionDeclaration): AutoLayout | undefined {
  if (module.unparsed.length > 0) return undefined;
  try {
    const sampled = sampledTextures(module, usedBy(module, entryPoint));
    const groups: LayoutEntry[][] = [];
    for (const resource of resourcesOf(module, entryPoint)) {
      const isSampled = sampled.has(resource.declaration);
      // Dawn makes the plain sampler of an integer or depth texture non-filtering, and others may not.
      const isUnsure = isSampled && (resource.sampled !== 'f32' || resource.sampleType === 'depth');
      if (isUnsure || resource.group >= MAX_BIND_GROUPS) return undefined;
      while (groups.length <= resource.group) groups.push([]);
      groups[resource.group]?.push(entryFor(module, resource, isSampled));
    }
    const immediate = immediateOf(module, entryPoint);
    const immediateSize = immediate ? Math.ceil(layoutOf(module, immediate).size / WORD_BYTES) * WORD_BYTES : 0;
    return { groups, immediateSize };
  } catch (error) {
    if (error instanceof ReflectionError) return undefined;
    throw error;
  }
}

function entryFor(module: Module, resource: Resource, isSampled: boolean): LayoutEntry {
  const { binding, type, declaration, sampled, viewDimension = '2d', access = 'write-only', format = '' } = resource;
  switch (type) {
    case 'sampler':
      return { binding, sampler: { type: resource.compares ? 'comparison' : 'filtering' } };
    case 'storage-texture':
      return { binding, storageTexture: { access, format, viewDimension } };
    case 'texture': {
      if (resource.sampleType === 'depth') return { binding, texture: { sampleType: 'depth', viewDimension } };
      const float = isSampled ? 'float' : 'unfilterable-float';
      const sampleType = sampled === 'f32' ? float : sampled === 'u32' ? 'uint' : 'sint';
      return { binding, texture: { sampleType, viewDimension } };
    }
    default:
      return { binding, buffer: { type, minBindingSize: layoutOf(module, declaration).size } };
  }
}

/** Whatever reaches a built-in function beside a plain sampler, directly or through parameters and `let`. */
function sampledTextures(module: Module, used: Declared[]): Set<Declared> {
  const analysis = analyse(module);
  const named = (expression: Expression | undefined): Declared[] => {
    const inner = expression && withoutParentheses(expression);
    const declared = inner?.kind === 'identifier' && analysis.declarationOf(inner);
    return declared ? [declared] : [];
  };
  const isTexture = (argument: Expression): boolean => loaded(analysis.typeOf(argument)).kind === 'texture';
  const isPlainSampler = (argument: Expression): boolean => {
    const type = loaded(analysis.typeOf(argument));
    return type.kind === 'sampler' && type.name === 'sampler';
  };
  const sampled = new Set<Declared>();
  const origins = new Map<Declared, Declared[]>();
  const addOrigin = (name: Declared, value: Expression | undefined): void =>
    void cached(origins, name, () => []).push(...named(value));
  for (const root of used) {
    walk(root, (node) => {
      if (node.kind === 'let') addOrigin(node, node.initializer);
      if (node.kind !== 'call') return;
      const callee = analysis.declarationOf(node.callee);
      if (callee?.kind === 'fn') {
        for (const [index, parameter] of callee.parameters.entries()) addOrigin(parameter, node.arguments[index]);
      } else if (node.arguments.some(isPlainSampler)) {
        for (const declared of node.arguments.filter(isTexture).flatMap(named)) sampled.add(declared);
      }
    });
  }
  for (const declared of sampled) for (const origin of origins.get(declared) ?? []) sampled.add(origin);
  return sampled;
}

/** Whether a shader with the layout `inner` can run with all that was bound for `outer`. */
export function fitsLayout(inner: AutoLayout, outer: AutoLayout): boolean {
  const fits = (entry: LayoutEntry, group: number): boolean =>
    outer.groups[group]?.some((other) => JSON.stringify(other) === JSON.stringify(entry)) ?? false;
  return (
    inner.immediateSize <= outer.immediateSize &&
    inner.groups.every((entries, group) => entries.every((entry) => fits(entry, group)))
  );
}
