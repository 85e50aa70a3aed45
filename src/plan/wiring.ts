import type { BufferSpec } from '../job/buffer-spec.js';
import type { DispatchSpec } from '../job/dispatch-spec.js';
import { below, invalid, mapAll } from '../job/invalid.js';
import type { Binding } from '../job/kernel.js';
import { onceEach, own } from '../util/collections.js';
import { quote, suggest } from '../util/suggest.js';
import { type Declaration, entryPoints, type Outline, ReflectionError } from '../wgsl/outline.js';
import { type Resource, resourcesOf } from '../wgsl/resources.js';
import { checkFit, handleFields } from './textures.js';

/** A dispatch's entry point, and the buffer behind each variable that it uses. */
export interface Wiring {
  entryPoint: Declaration;
  resources: (Resource & { buffer: string; handle: Partial<Binding> })[];
}

export interface WiringContext {
  module: Outline;
  code: string;
  buffers: Record<string, BufferSpec>;
  /** What each `entryPoint` field has led to. Thousands of dispatches may share one. */
  reflected: Map<string | undefined, { entryPoint: Declaration; used: Resource[] }>;
}

export function wire(dispatch: DispatchSpec, context: WiringContext, pointer: string): Wiring {
  const { module, buffers, reflected } = context;
  const known = reflected.get(dispatch.entryPoint);
  const entryPoint = known?.entryPoint ?? findEntryPoint(dispatch.entryPoint, context, below(pointer, 'entryPoint'));
  const bufferNames = Object.keys(buffers);
  mapAll(Object.entries(dispatch.bind ?? {}), ([variable, buffer]) => {
    const place = below(pointer, 'bind', variable);
    if (!own(buffers, buffer))
      throw invalid(place, `There is no buffer ${quote(buffer)}. ${suggest(buffer, bufferNames)}`);
    if (module.declarations.get(variable)?.kind === 'var') return;
    if (!isWellFormed(module) && context.code.includes(variable)) return;
    const variables = [...module.declarations].filter(([, { attributes }]) => attributes.has('binding'));
    const advice = suggest(variable, new Map(variables).keys());
    throw invalid(place, `The source declares no variable ${quote(variable)}. ${advice}`);
  });
  const used = known?.used ?? resourcesOf(module, entryPoint);
  reflected.set(dispatch.entryPoint, { entryPoint, used });
  const resources = mapAll(used, (resource) => {
    const buffer = own(dispatch.bind, resource.variable) ?? resource.variable;
    const spec = own(buffers, buffer);
    if (spec) {
      checkFit(resource, spec, below('/buffers', buffer));
      return { ...resource, buffer, handle: handleFields(resource, spec) };
    }
    throw invalid(
      below('/buffers', buffer),
      `The variable ${quote(buffer)} of ${pointer} has no buffer. Add one of that name, or name another in the dispatch's "bind". ${suggest(buffer, bufferNames)}`,
    );
  });
  return { entryPoint, resources };
}

/** A missing semicolon runs two declarations together and hides the second. That is the compiler's to report. */
const isWellFormed = onceEach(({ declarations }: Outline): boolean =>
  [...declarations.values()].every(
    ({ kind, type, initializer }) => kind === 'struct' || ![...type, ...initializer].some(({ text }) => text === '@'),
  ),
);

const entryPointNames = onceEach((module: Outline) => entryPoints(module).map(({ name }) => name.text));

function findEntryPoint(name: string | undefined, { module, code }: WiringContext, pointer: string): Declaration {
  const all = entryPoints(module);
  const names = entryPointNames(module);
  if (name === undefined && all.length > 1) {
    throw invalid(pointer, `The source has several entry points. Name one of ${names.join(', ')}.`);
  }
  const found = name === undefined ? all[0] : all[names.indexOf(name)];
  if (found) return found;
  // Broken syntax can hide an entry point, and then the compiler's diagnostic is the useful one.
  if (name === undefined || all.length === 0 || code.split(/\bfn\s+/).some((rest) => rest.startsWith(`${name}(`))) {
    throw new ReflectionError(`The source has no @compute entry point${name ? ` named ${quote(name)}` : ''}.`, 0);
  }
  throw invalid(pointer, `There is no entry point ${quote(name)}. ${suggest(name, names)}`);
}

/** Whether back-to-back runs all see the same inputs: no dispatch reads what it or a later one writes. */
export function isRepeatable(wirings: readonly Wiring[]): boolean {
  const readSoFar = new Set<string>();
  return wirings.every(({ resources }) => {
    for (const { buffer, isRead } of resources) if (isRead) readSoFar.add(buffer);
    return !resources.some(({ buffer, isWritten }) => isWritten && readSoFar.has(buffer));
  });
}
