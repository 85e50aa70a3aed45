import { sum } from '../../util/collections.js';
import { type Config, charactersOf } from '../schema.js';

/** Each case repeats the job's whole problem. Past this many characters in all, that is left out. */
const MOST_CHARACTERS = 2 ** 20;
const MOST_TEXT_CHARACTERS = 100;

interface WithCases {
  cases?: { problem: Config; shortened?: boolean }[];
}

/** The same parts, where their cases' problems are of an ordinary size. Otherwise each case keeps only what tells it from the others. */
export function withShortenedCases<Part extends WithCases>(parts: Part[]): Part[] {
  if (sum(parts.flatMap(({ cases = [] }) => cases.map(({ problem }) => charactersOf(problem)))) <= MOST_CHARACTERS)
    return parts;
  return parts.map((part) => {
    const { cases } = part;
    const first = Object.entries(cases?.[0]?.problem ?? {});
    const shared = new Set(
      first.flatMap(([name, value]) => (cases?.every(({ problem }) => problem[name] === value) ? name : [])),
    );
    const shorten = (problem: Config): Config =>
      Object.fromEntries(
        Object.entries(problem)
          .filter(([name]) => !shared.has(name))
          .map(([name, value]) => [
            name,
            typeof value === 'string' && value.length > MOST_TEXT_CHARACTERS
              ? `${value.slice(0, MOST_TEXT_CHARACTERS)}…`
              : value,
          ]),
      );
    return cases
      ? { ...part, cases: cases.map((each) => ({ ...each, problem: shorten(each.problem), shortened: true })) }
      : part;
  });
}
