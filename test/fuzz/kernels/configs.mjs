import { Scope } from '../../../dist/space/scope.js';

const MOST_DRAWS = 1000;

/** A config that a rewriter's offers allow. Small values are likelier, since they compile faster. */
export function randomConfig(random, offers) {
  const offered = offers.flatMap(({ choices }) => choices ?? []);
  for (let draw = 0; draw < MOST_DRAWS; draw++) {
    const config = {};
    for (const { parameters, unchanged } of offered) {
      const isLeft = random.next() < ('merge_x' in parameters || 'groups_x' in parameters ? 0.1 : 0.35);
      for (const [name, values] of Object.entries(parameters)) {
        const index = random.below(/^(?:merge|groups)/.test(name) && random.next() < 0.8 ? 2 : values.length);
        config[name] = isLeft ? unchanged[name] : values[index];
      }
    }
    const scope = Scope.ofProblem(config);
    const holds = (restriction) => {
      const text = restriction.replace(/\{(\w+)(?:=(\w+))?\}/g, (_, name, unset) => (name in config ? name : unset));
      return scope.compile(text, '').value(scope.slots);
    };
    if (offered.every(({ restrictions = [] }) => restrictions.every(holds))) return config;
  }
  throw new Error('The offers allow no config.');
}
