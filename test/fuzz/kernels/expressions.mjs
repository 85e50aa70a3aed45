// Random expressions. Each is a u32 unless its name says otherwise, and none is a constant that could fail to compile.

/** Lavapipe ends loops after 65,535 trips in all, and a thread may do 32 invocations twice. */
export const MOST_TRIPS = 150;

/** A uniform that is below 8. */
export function small(scope) {
  const plain = ['params.n', 'params.n', 'params.m', 'params.inner.taps', 'u32(params.shift + 3)', '(params.n)'];
  const parts = ['params.table[1].z', 'params.inner.window.y', 'params.inner.window.yx[1]', '(arrayLength(&a) % 7u)'];
  return scope.pick(...plain, ...parts, ...(scope.copies ?? []), 'TAPS', 'min(params.m, STEPS)');
}

export function uniform(scope) {
  const counter = scope.variable(({ isUniform }) => isUniform);
  if (counter && scope.chance(0.6)) return counter.read(scope);
  return scope.pick(
    'params.n',
    'params.size.x',
    'params.size[1]',
    'arrayLength(&b.items)',
    'b.head',
    'a[0]',
    'params.table[params.m % 2u].w',
    'bitcast<u32>(params.shift)',
  );
}

function load(scope, index) {
  return scope.pick(
    `a[${index} % arrayLength(&a)]`,
    `a[${index} & 7u]`,
    `a[min(${index}, params.size.x) % 8u]`,
    `b.items[${index} % arrayLength(&b.items)].${scope.pick(...'xyzw')}`,
  );
}

/** A call of a helper that can be called from here, or undefined. */
export function call(scope, test = () => true) {
  const target = scope.variable(({ pointer }) => pointer);
  const given = {
    value: () => value(scope, 0),
    uniform: () => uniform(scope),
    flag: () => condition(scope, 0),
    id: scope.id && (() => scope.id),
    cell: scope.cell && (() => scope.cell),
    local: target && (() => target.pointer),
    input: () => '&a',
    state: scope.state && (() => `&${scope.state}.count`),
  };
  const isCallable = (helper) =>
    test(helper) &&
    scope.cost.trips + scope.trips * helper.cost.trips <= MOST_TRIPS &&
    scope.cost.statements + helper.cost.statements <= scope.features.statements * 2 &&
    helper.takes.every((kind) => given[kind]);
  const helper = scope.random.pick(scope.helpers.filter(isCallable));
  if (!helper) return undefined;
  scope.cost.trips += scope.trips * helper.cost.trips;
  scope.cost.statements += helper.cost.statements;
  return `${helper.name}(${helper.takes.map((kind) => given[kind]()).join(', ')})`;
}

export function value(scope, depth = 1) {
  const leaf = () => scope.variable()?.read(scope) ?? uniform(scope);
  if (depth === 0) return scope.chance(0.85) ? leaf() : uniform(scope);
  const part = () => value(scope, depth - 1);
  return scope.oneOf(
    [2, leaf],
    [4, () => load(scope, scope.chance(0.5) ? part() : `(${part()} + ${uniform(scope)})`)],
    [4, () => `(${part()} ${scope.pick(...'+-*^')} ${part()})`],
    [1, () => `(${part()} ${scope.pick('* 2654435761u', '>> 1u', '<< 3u', '+ STEPS', '/* odd */ | 1')})`],
    [1, () => `(${part()} ${scope.pick(...'/%')} (${small(scope)} + 1u))`],
    [1, () => `select(${part()}, ${part()}, ${condition(scope, 0)})`],
    [3, () => call(scope, ({ hasResult }) => hasResult) ?? leaf()],
  );
}

/** Some hold in all of a thread's lanes or none, some in whole rows, and some by chance. */
export function condition(scope, depth = 1) {
  const position = () => (scope.id ? `${scope.id}.${scope.pick(...'xxyz')}` : value(scope, 0));
  return scope.oneOf(
    [2, () => `${uniform(scope)} % 3u ${scope.pick('==', '!=', '>')} ${scope.pick('0u', '1')}`],
    [3, () => `${position()} ${scope.pick('<', '>=', '!=', '==')} ${scope.pick(small(scope), 'params.size.x / 2u')}`],
    [2, () => `${value(scope, depth)} % ${scope.pick(2, 3, 16)}u ${scope.pick('==', '!=')} 0u`],
    [1, () => `${value(scope, 0)} > 9u || ${value(scope, 0)} < params.m`],
    [depth, () => `(${condition(scope, 0)}) ${scope.pick('&&', '||')} !(${condition(scope, depth)})`],
  );
}
