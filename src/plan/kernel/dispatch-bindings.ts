import { below, invalid, mapAll } from '../../spec/invalid.js';
import type { BufferSpec } from '../../spec/job/buffer-spec.js';
import { onceEach, own } from '../../util/collections.js';
import { quote, suggest } from '../../util/suggest.js';
import { entryPoints } from '../../wgsl/reflect/attributes.js';
import { ReflectionError } from '../../wgsl/reflect/error.js';
import { type Resource, resourcesOf } from '../../wgsl/reflect/resources.js';
import { attributeOf, type FunctionDeclaration, type Module } from '../../wgsl/syntax/tree.js';
import { checkFit } from '../buffers/textures.js';
import { BufferChoice } from './buffer-choice.js';
import type { DispatchPlan, OwnValue } from './dispatch-plan.js';

/** A dispatch's entry point, and what is behind each variable that it uses. */
export interface DispatchBindings {
  entryPoint: FunctionDeclaration;
  resources: (Resource & { supply: BufferChoice | OwnValue })[];
}

export interface BindingContext {
  module: Module;
  code: string;
  /** What each `entryPoint` field has led to. Thousands of dispatches may share one. */
  reflected: Map<string | undefined, { entryPoint: FunctionDeclaration; used: Resource[] }>;
}

export function bindDispatch(dispatch: DispatchPlan, context: BindingContext): DispatchBindings {
  const { module, reflected } = context;
  const { spec, pointer, supplies } = dispatch;
  const known = reflected.get(spec.entryPoint);
  const entryPoint = known?.entryPoint ?? findEntryPoint(spec.entryPoint, context, below(pointer, 'entryPoint'));
  mapAll([...supplies], ([variable, supply]) => checkDeclared(variable, context, supply.pointer));
  const used = known?.used ?? resourcesOf(module, entryPoint);
  reflected.set(spec.entryPoint, { entryPoint, used });
  const resources = mapAll(used, (resource) => {
    const supply = supplies.get(resource.variable) ?? namesakeOf(resource.variable, dispatch);
    checkSupply(resource, supply, dispatch);
    return { ...resource, supply };
  });
  return { entryPoint, resources };
}

function checkDeclared(variable: string, { module }: BindingContext, pointer: string): void {
  if (module.declarations.get(variable)?.kind === 'var') return;
  // A missing semicolon runs two declarations together and hides the second. That is the compiler's to report.
  if (unparsedNames(module).has(variable)) return;
  const variables = [...module.declarations].filter(([, declaration]) => attributeOf(declaration, 'binding'));
  const advice = suggest(variable, new Map(variables).keys());
  throw invalid(pointer, `The source declares no variable ${quote(variable)}. ${advice}`);
}

function namesakeOf(variable: string, { buffers, scope, pointer }: DispatchPlan): BufferChoice {
  if (own(buffers, variable))
    return new BufferChoice(variable, { buffers, scope, repetition: undefined }, below(pointer, 'bind', variable));
  throw invalid(
    below('/buffers', variable),
    `The variable ${quote(variable)} of ${pointer} has no buffer. Add one of that name, or name another in the dispatch's "bind". ${suggest(variable, Object.keys(buffers))}`,
  );
}

function checkSupply(resource: Resource, supply: BufferChoice | OwnValue, dispatch: DispatchPlan): void {
  if (!(supply instanceof BufferChoice)) {
    if (!resource.isWritten && !resource.viewDimension && resource.type !== 'sampler') return;
    const message = `Only a buffer that the dispatch does not write can take a value here. Give ${quote(resource.variable)} an entry in "buffers".`;
    throw invalid(supply.pointer, message);
  }
  for (const { name } of supply.options) {
    const buffer = dispatch.buffers[name] as BufferSpec;
    checkFit(resource, buffer, below('/buffers', name));
    if (!dispatch.isSetup || !resource.isWritten || buffer.scratch) continue;
    const message = `A set-up dispatch may write only scratch buffers, and this one writes ${quote(name)}.`;
    throw invalid(below(dispatch.pointer, 'setup'), message);
  }
}

const unparsedNames = onceEach(
  ({ unparsed }: Module) => new Set(unparsed.flatMap(({ mentions }) => mentions.map(({ name }) => name))),
);

const entryPointNames = onceEach((module: Module) => entryPoints(module).map(({ name }) => name.text));

function findEntryPoint(
  name: string | undefined,
  { module, code }: BindingContext,
  pointer: string,
): FunctionDeclaration {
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
