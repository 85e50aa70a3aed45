import { closest } from 'fastest-levenshtein';

const MAX_LISTED = 12;
const MAX_QUOTED_CHARACTERS = 80;

/** Users' text inside a message: quoted, and cut where it is long. */
export function quote(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTED_CHARACTERS ? `${text.slice(0, MAX_QUOTED_CHARACTERS)}…` : text);
}

/** The advice for a misspelt name: the nearest valid one, then the others where they are few. */
export function suggest(name: string, validNames: Iterable<string>): string {
  const names = [...validNames];
  if (names.length === 0) return 'None is defined here.';
  const lowerCased = names.map((valid) => valid.toLowerCase());
  const nearest = names[lowerCased.indexOf(closest(name.slice(0, MAX_QUOTED_CHARACTERS).toLowerCase(), lowerCased))];
  const listed = names.length > 1 && names.length <= MAX_LISTED ? ` Valid here: ${names.join(', ')}.` : '';
  return `Did you mean ${quote(nearest as string)}?${listed}`;
}
