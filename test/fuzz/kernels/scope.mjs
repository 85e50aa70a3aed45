/** Few, so that they shadow one another. Most are names that a rewriter would like for itself. */
const NAMES = ['sum', 'sum_x0', 'value', 'holds', 'first', 'extent', 'x', 'last', 'count', 'k', 'row', 'params_n', 'é'];

/**
 * What a statement of a random kernel may use and do.
 * A variable has a `name`, a `read(scope)` that gives a u32, and a `write(scope, value)` if it may be changed.
 */
export class Scope {
  variables = [];
  declared = new Set();
  /** The statements that may leave this place. */
  jumps = [];
  /** The most times that an invocation gets here. */
  trips = 1;
  depth = 0;
  /** The place of the invocation's own elements, where it may store. */
  cell = undefined;
  /** What the function as a whole has used up. */
  cost = { trips: 0, statements: 0 };

  constructor(random, features, helpers) {
    Object.assign(this, { random, features, helpers });
  }

  inner(changes = {}) {
    const own = { variables: [...this.variables], declared: new Set(), depth: this.depth + 1 };
    return Object.assign(new Scope(), this, own, changes);
  }

  chance(share) {
    return this.random.next() < share;
  }

  pick(...items) {
    return this.random.pick(items);
  }

  between(least, most) {
    return least + this.random.below(most - least + 1);
  }

  /** Calls one of some `[weight, write]` pairs. */
  oneOf(...options) {
    let left = this.random.next() * options.reduce((total, [weight]) => total + Number(weight), 0);
    for (const [weight, write] of options) {
      left -= Number(weight);
      if (left < 0) return write();
    }
  }

  newName() {
    const free = NAMES.filter((name) => !this.declared.has(name));
    return free.length > 0 ? this.random.pick(free) : `more${this.declared.size}`;
  }

  declare(variable) {
    this.declared.add(variable.name);
    this.variables = [...this.variables.filter(({ name }) => name !== variable.name), variable];
  }

  /** Newer ones are likelier, so that values flow on. */
  variable(test = () => true) {
    const found = this.variables.filter(test);
    return found[Math.max(this.random.below(found.length), this.random.below(found.length))];
  }
}

export const constant = (name, more = {}) => ({ name, read: () => name, ...more });

export const number = (name, place = name) => ({
  name,
  read: () => place,
  write: (scope, value) =>
    scope.pick(
      `${place} += ${value}`,
      `${place} ^= ${value}`,
      `${place} = ${place} * 31u + ${value}`,
      `${place} = ${value}`,
    ),
  pointer: `&${place}`,
});
