import type { Point } from '../space/space.js';
import { at } from '../util/collections.js';
import { cross, mutate } from './moves.js';
import { randomSearch } from './random.js';
import { insertRanked, winnersOf } from './results.js';
import type { Result, Strategy, StrategyContext } from './strategy.js';

/** Small, since a whole search is a few hundred trials. */
const POPULATION = 16;
/** Breeding starts with so many configs that work. */
const MIN_PARENTS = 6;
/** High, since a population this small soon has few values left to cross. */
const MUTATION_CHANCE = 0.5;
const FURTHER_MUTATION_CHANCE = 0.3;
/** After so many children that are forbidden or known, a random config brings new values in. */
const MAX_BIRTHS = 100;

/** A steady-state genetic algorithm: it has no generations to wait for, so it takes results in any order. */
export function genetic(context: StrategyContext): Strategy {
  const { space, random, tried, priors } = context;
  const winners = winnersOf(priors, 1);
  const strangers = randomSearch(context);
  const population: Result[] = [];

  /** The fitter of two. */
  const parent = (): Point =>
    at(population, Math.min(random.below(population.length), random.below(population.length))).point;

  return {
    propose() {
      const winner = winners.find((point) => !tried.has(point));
      if (winner) return winner;
      for (let birth = 0; population.length >= MIN_PARENTS && birth < MAX_BIRTHS; birth++) {
        const crossed = cross(parent(), parent(), random);
        const isMutated = random.next() < MUTATION_CHANCE;
        const child = isMutated ? mutate(space, crossed, random, FURTHER_MUTATION_CHANCE) : crossed;
        if (!tried.has(child) && space.allows(child)) return child;
      }
      return strangers.propose();
    },
    observe(point, timeMs) {
      if (timeMs === undefined) return;
      insertRanked(population, { point, timeMs });
      population.splice(POPULATION);
    },
  };
}
