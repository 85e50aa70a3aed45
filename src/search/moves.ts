import type { Point, Space } from '../space/space.js';
import { at, clamp, range } from '../util/collections.js';
import type { Random } from '../util/random.js';

/** A parameter with more values than this has only some of them looked at in one neighbourhood. */
const MAX_VALUES = 32;
/** Bounds the neighbourhood in a space of very many parameters. */
const MAX_NEIGHBOURS = 160;
/** Half of the steps in a long list scale the index, by up to this factor, since sizes act by ratio. */
const MAX_STRETCH = 4;

/** Another index among `count`. Every length of step occurs, so a long list is both crossed and refined. */
function step(index: number, count: number, random: Random): number {
  if (count > MAX_VALUES && random.next() < 0.5) {
    const stretched = Math.round((index + 1) * MAX_STRETCH ** (2 * random.next() - 1)) - 1;
    if (stretched !== index && stretched >= 0 && stretched < count) return stretched;
  }
  const length = Math.floor(count ** random.next());
  const signed = random.next() < 0.5 ? length : -length;
  const reached = clamp(index + signed, 0, count - 1);
  return reached === index ? clamp(index - signed, 0, count - 1) : reached;
}

/** The allowed points that differ from `point` in one parameter. */
export function neighbours(space: Space, point: Point, random: Random): Point[] {
  const changes = space.parameters.flatMap(({ values: { length } }, axis) => {
    const own = at(point, axis);
    const indices = length <= MAX_VALUES ? range(length) : range(MAX_VALUES).map(() => step(own, length, random));
    return [...new Set(indices)].filter((index) => index !== own).map((index) => ({ axis, index }));
  });
  return (changes.length > MAX_NEIGHBOURS ? random.shuffled(changes).slice(0, MAX_NEIGHBOURS) : changes)
    .map(({ axis, index }) => point.with(axis, index))
    .filter((neighbour) => space.allows(neighbour));
}

/** Changes one parameter, and each time with the chance `more` another. The result may not be allowed. */
export function mutate({ parameters }: Space, point: Point, random: Random, more: number): Point {
  const axes = range(parameters.length).filter((axis) => at(parameters, axis).values.length > 1);
  if (axes.length === 0) return point;
  const mutant = [...point];
  do {
    const axis = random.pick(axes);
    mutant[axis] = step(at(mutant, axis), at(parameters, axis).values.length, random);
  } while (random.next() < more);
  return mutant;
}

/** Takes each parameter from either parent. The result may not be allowed. */
export function cross(mother: Point, father: Point, random: Random): Point {
  return mother.map((index, axis) => (random.next() < 0.5 ? index : at(father, axis)));
}
