import { below, invalid, mapAll } from '../../spec/invalid.js';
import { type BufferSpec, isOutput } from '../../spec/job/buffer-spec.js';
import { onceEach, own } from '../../util/collections.js';
import { quote, suggest } from '../../util/suggest.js';
import { entryPoints } from '../../wgsl/reflect/attributes.js';
import { ReflectionError } from '../../wgsl/reflect/error.js';
import { immediateOf, type Resource, resourcesOf } from '../../wgsl/reflect/resources.js';
import { attributeOf, type FunctionDeclaration, type Module, type ValueDeclaration } from '../../wgsl/syntax/tree.js';
import { checkFit } from '../buffers/textures.js';
import { BufferPart } from './buffer-part.js';
import type { DispatchPlan, OwnValue } from './dispatch-plan.js';
import type { Shader } from './shader.js';

/** A dispatch's entry point, and what is behind each variable that it uses. */
export interface DispatchBindings {
  module: Module;
  entryPoint: FunctionDeclaration;
  resources: (Resource & { supply: BufferPart | OwnValue })[];
  immediate?: { declaration: ValueDeclaration; supply: BufferPart | OwnValue };
}

/** What each `entryPoint` field has led to. Thousands of dispatches may share one. */
const reflectedIn = onceEach(
  (_shader: Shader) =>
    new Map<string | undefined, { entryPoint: FunctionDeclaration; used: Resource[]; immediate?: ValueDeclaration }>(),
);

/** `all` are the config's shaders: what a group supplies may be meant for only some of them. */
export function bindDispatch(dispatch: DispatchPlan, shader: Shader, all: Shader[]): DispatchBindings {
  const { module } = shader;
  const { spec, pointer, supplies } = dispatch;
  const known = reflectedIn(shader).get(spec.entryPoint);
  const entryPoint = known?.entryPoint ?? findEntryPoint(spec.entryPoint, module, below(pointer, 'entryPoint'));
  mapAll([...supplies], ([variable, supply]) => {
    const isInherited = !supply.pointer.startsWith(`${pointer}/`);
    if (!isInherited || !all.some((each) => declares(each.module, variable)))
      checkDeclared(variable, module, supply.pointer);
  });
  const reflected = known ?? {
    entryPoint,
    used: resourcesOf(module, entryPoint),
    immediate: immediateOf(module, entryPoint),
  };
  reflectedIn(shader).set(spec.entryPoint, reflected);
  const supplyOf = (variable: string): BufferPart | OwnValue =>
    supplies.get(variable) ?? namesakeOf(variable, dispatch);
  const resources = mapAll(reflected.used, (resource) => {
    const supply = supplyOf(resource.variable);
    checkSupply(resource, supply, dispatch);
    return { ...resource, supply };
  });
  const declaration = reflected.immediate;
  const immediate = declaration && { declaration, supply: supplyOf(declaration.name.text) };
  if (immediate?.supply instanceof BufferPart) checkImmediate(immediate.supply, dispatch.buffers);
  return { module, entryPoint, resources, immediate };
}

function declares(module: Module, variable: string): boolean {
  // A missing semicolon runs two declarations together and hides the second. That is the compiler's to report.
  return module.declarations.get(variable)?.kind === 'var' || unparsedNames(module).has(variable);
}

function checkDeclared(variable: string, module: Module, pointer: string): void {
  if (declares(module, variable)) return;
  const variables = [...module.declarations].filter(([, declaration]) => attributeOf(declaration, 'binding'));
  const advice = suggest(variable, new Map(variables).keys());
  throw invalid(pointer, `The source declares no variable ${quote(variable)}. ${advice}`);
}

function namesakeOf(variable: string, { buffers, scope, pointer }: DispatchPlan): BufferPart {
  if (own(buffers, variable))
    return new BufferPart(variable, { buffers, scope, repetition: undefined }, below(pointer, 'bind', variable));
  throw invalid(
    below('/buffers', variable),
    `The variable ${quote(variable)} of ${pointer} has no buffer. Add one of that name, or name another in the dispatch's "bind". ${suggest(variable, Object.keys(buffers))}`,
  );
}

/** The host passes an immediate's bytes, so they must be known before anything runs. */
function checkImmediate({ form, choice, pointer }: BufferPart, buffers: Record<string, BufferSpec>): void {
  const advice = 'Give it an entry in "values", or an input of its own.';
  if (form !== 'whole') throw invalid(pointer, `A var<immediate> takes no ${form}. ${advice}`);
  for (const { name } of choice.options) {
    const buffer = buffers[name] as BufferSpec;
    if (buffer.texture || buffer.sampler || buffer.scratch || isOutput(buffer))
      throw invalid(
        below('/buffers', name),
        `A var<immediate> cannot take a texture, a sampler, scratch or an output. ${advice}`,
      );
  }
}

function checkSupply(resource: Resource, supply: BufferPart | OwnValue, dispatch: DispatchPlan): void {
  if (!(supply instanceof BufferPart)) {
    if (!resource.isWritten && !resource.viewDimension && resource.type !== 'sampler') return;
    const message = `Only a buffer that the dispatch does not write can take a value here. Give ${quote(resource.variable)} an entry in "buffers".`;
    throw invalid(supply.pointer, message);
  }
  for (const { name } of supply.choice.options) {
    const buffer = dispatch.buffers[name] as BufferSpec;
    checkFit(resource, buffer, below('/buffers', name), supply.form === 'view');
    if (!dispatch.isSetup || !resource.isWritten || buffer.scratch) continue;
    const message = `A set-up dispatch may write only scratch buffers, and this one writes ${quote(name)}.`;
    throw invalid(below(dispatch.pointer, 'setup'), message);
  }
}

const unparsedNames = onceEach(
  ({ unparsed }: Module) => new Set(unparsed.flatMap(({ mentions }) => mentions.map(({ name }) => name))),
);

const entryPointNames = onceEach((module: Module) => entryPoints(module).map(({ name }) => name.text));

function findEntryPoint(name: string | undefined, module: Module, pointer: string): FunctionDeclaration {
  const all = entryPoints(module);
  const names = entryPointNames(module);
  if (name === undefined && all.length > 1) {
    throw invalid(pointer, `The source has several entry points. Name one of ${names.join(', ')}.`);
  }
  const found = name === undefined ? all[0] : all[names.indexOf(name)];
  if (found) return found;
  // Broken syntax can hide an entry point, and then the compiler's diagnostic is the useful one.
  if (
    name === undefined ||
    all.length === 0 ||
    module.text.split(/\bfn\s+/).some((rest) => rest.startsWith(`${name}(`))
  ) {
    throw new ReflectionError(`The source has no @compute entry point${name ? ` named ${quote(name)}` : ''}.`, 0);
  }
  throw invalid(pointer, `There is no entry point ${quote(name)}. ${suggest(name, names)}`);
}
