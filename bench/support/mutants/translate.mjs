// Turns the WGSL that the benchmark's kernels use into JavaScript generators, and refuses the rest. An invocation
// yields before each access to memory that others can write, so the interpreter can switch there.
import { analyse } from '../../../dist/wgsl/semantics/analyse.js';
import { loaded, scalarOf } from '../../../dist/wgsl/semantics/types.js';
import { attributeOf } from '../../../dist/wgsl/syntax/tree.js';

export const BARRIER = 'barrier';

/** The names of a type's scalars, in order. Memory and composite values are flat lists of these, with no padding. */
export function scalarsIn(type) {
  if (type.kind === 'scalar') return [type.name];
  if (type.kind === 'atomic') return [type.element.name];
  if (type.kind === 'struct') return type.members.flatMap((member) => scalarsIn(member.type));
  const count = type.kind === 'vector' ? type.size : type.count;
  if (count === 'runtime') return scalarsIn(type.element);
  if (typeof count !== 'number') throw new Error(`The interpreter has no ${type.kind} type.`);
  return Array(count).fill(scalarsIn(type.element)).flat();
}

export function isShared({ kind, space, access }) {
  return kind === 'reference' && (space === 'workgroup' || (space === 'storage' && access !== 'read'));
}

const sizeOf = (type) => scalarsIn(type).length;
const isScalar = ({ kind }) => kind === 'scalar' || kind === 'atomic';
/** How many scalars to load, where 0 stands for one that is not in a list. */
const widthOf = (type) => (isScalar(type) ? 0 : sizeOf(type));

/** Gives a function from the operations to the entry points. Each takes the invocation's variables and built-ins. */
export function translate(module) {
  const analysis = analyse(module);
  const typeOf = (node) => analysis.typeOf(node);
  const refuse = (node) => {
    throw new Error(`The interpreter cannot run: ${module.text.slice(node.start, node.end)}`);
  };
  const nameOf = (declared) =>
    declared.kind === 'var' && analysis.isAtModuleScope(declared)
      ? `self.variables.${declared.name.text}`
      : `${declared.name.text}_${declared.name.start}`;
  const operate = (operator, type, left, right) =>
    `op.binary('${operator}', '${scalarOf(loaded(type)).name}', ${left}, ${right})`;
  const pause = (node) => (isShared(typeOf(node)) ? 'yield' : '0');

  function value(node) {
    const constant = analysis.valueOf(node);
    if (constant !== undefined)
      return typeof constant === 'object' ? `[${constant.flat(Infinity).map(Number)}]` : `(${Number(constant)})`;
    const type = typeOf(node);
    if (type.kind === 'reference')
      return type.space === 'handle'
        ? reference(node)
        : `(at = ${reference(node)}, ${pause(node)}, op.load(at, ${widthOf(type.store)}))`;
    switch (node.kind) {
      case 'identifier':
        return nameOf(analysis.declarationOf(node));
      case 'parenthesized':
        return value(node.inner);
      case 'unary':
        if (node.operator === '&') return reference(node.operand);
        return node.operator === '-' ? operate('-', type, 0, value(node.operand)) : refuse(node);
      case 'binary':
        if (node.operator === '&&' || node.operator === '||')
          return `(${value(node.left)} ${node.operator} ${value(node.right)})`;
        return operate(node.operator, type, value(node.left), value(node.right));
      case 'member': {
        const base = loaded(typeOf(node.base));
        if (base.kind === 'struct') return `op.load([${value(node.base)}, ${offsetIn(base, node)}], ${widthOf(type)})`;
        const picked = [...node.member.text].map((letter) => `at[${componentOf(letter)}]`);
        return `(at = ${value(node.base)}, ${picked.length > 1 ? `[${picked}]` : picked})`;
      }
      case 'call':
        return call(node);
      default:
        return refuse(node);
    }
  }

  function reference(node) {
    if (node.kind === 'identifier') return nameOf(analysis.declarationOf(node));
    if (node.kind === 'parenthesized') return reference(node.inner);
    if (node.kind !== 'member' && node.kind !== 'index') return refuse(node);
    const { store } = typeOf(node.base);
    if (node.kind === 'member') return `op.member(${reference(node.base)}, ${offsetIn(store, node)})`;
    const count = store.count === 'runtime' ? undefined : (store.count ?? store.size);
    return `op.element(${reference(node.base)}, ${value(node.index)}, ${sizeOf(store.element)}, ${count})`;
  }

  function call(node) {
    const { name } = node.callee;
    const given = node.arguments.map(value);
    const declared = analysis.declarationOf(node.callee);
    const type = typeOf(node);
    if (declared?.kind === 'fn') return `(yield* ${nameOf(declared)}(self, ${given}))`;
    if (/^(workgroup|storage)Barrier$/.test(name)) return `(yield '${BARRIER}')`;
    if (name === 'arrayLength') return `(${given[0]}[0].length / ${sizeOf(typeOf(node.arguments[0]).store)})`;
    if (name.startsWith('atomic'))
      return `(at = [${given}], yield, op.atomic('${name}', '${scalarsIn(typeOf(node.arguments[0]).store)}', ...at))`;
    const isConstructor = /^(array|vec\d)$/.test(name) || analysis.typeNamed(node.callee).kind !== 'unknown';
    if (!isConstructor) return `op.builtin('${name}', [${given}])`;
    return `op.construct(${JSON.stringify(scalarsIn(type))}, ${isScalar(type)}, [${given}])`;
  }

  function assign(target, operator, given) {
    const type = typeOf(target);
    const old = `(${pause(target)}, op.load(target, ${widthOf(type.store)}))`;
    const result = operator ? operate(operator, type, old, given) : given;
    return `{ const target = ${reference(target)}, result = ${result}; ${pause(target)}; op.store(target, result); }`;
  }

  function statement(node) {
    switch (node?.kind) {
      case undefined:
      case 'const':
        return '';
      case 'block':
        return `{\n${node.statements.map(statement).join('\n')}\n}`;
      case 'let':
        return `const ${nameOf(node)} = ${value(node.initializer)};`;
      case 'var': {
        const zeros = `Array(${sizeOf(analysis.typeOfDeclared(node).store)}).fill(0)`;
        return `const ${nameOf(node)} = [${node.initializer ? `op.copy(${value(node.initializer)})` : zeros}, 0];`;
      }
      case 'assignment':
        return assign(node.target, node.operator, value(node.value));
      case 'increment':
        return assign(node.target, node.operator[0], 1);
      case 'call-statement':
        return `${call(node.call)};`;
      case 'if':
        return `if (${value(node.condition)}) ${statement(node.body)} else { ${statement(node.otherwise)} }`;
      case 'for':
        return `{ ${statement(node.initializer)} while (op.countIteration(), ${value(node.condition)}) {
          ${statement(node.body)} ${statement(node.update)} } }`;
      case 'return':
        return `return ${node.value ? value(node.value) : ''};`;
      default:
        return refuse(node);
    }
  }

  const functions = module.items.filter(({ kind }) => kind === 'fn');
  const definitions = functions.map(
    (each) => `function* ${nameOf(each)}(self, ${each.parameters.map(nameOf)}) { let at; ${statement(each.body)} }`,
  );
  const entryPoints = functions
    .filter((each) => attributeOf(each, 'compute'))
    .map((each) => {
      const builtins = each.parameters.map((given) => `self.${attributeOf(given, 'builtin').arguments[0].name}`);
      return `${each.name.text}: (self) => ${nameOf(each)}(self, ${builtins})`;
    });
  return new Function('op', `${definitions.join('\n')}\nreturn { ${entryPoints} };`);
}

function componentOf(letter) {
  return 'xyzwrgba'.indexOf(letter) % 4;
}

function offsetIn(type, { member }) {
  if (type.kind === 'vector') return componentOf(member.text);
  const position = type.members.findIndex(({ name }) => name === member.text);
  return sizeOf({ ...type, members: type.members.slice(0, position) });
}
