import { closest, distance } from 'fastest-levenshtein';

const MAX_LISTED = 12;
const MAX_QUOTED_CHARACTERS = 80;
const STEM = 3;

/** Users' text inside a message: quoted, and cut where it is long. */
export function quote(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTED_CHARACTERS ? `${text.slice(0, MAX_QUOTED_CHARACTERS)}…` : text);
}

/** The advice for a misspelt name: the nearest valid one, then the others where they are few. */
export function suggest(name: string, validNames: Iterable<string>): string {
  const names = [...validNames];
  if (names.length === 0) return 'None is defined here.';
  const lowerCased = names.map((valid) => valid.toLowerCase());
  const given = name.slice(0, MAX_QUOTED_CHARACTERS).toLowerCase();
  const byEdits = closest(given, lowerCased);
  // A short form, such as "params", is fewer edits from any short name than from the one that it stands for.
  const isFar = given.length > STEM && distance(given, byEdits) >= given.length / 2;
  const ofStem = isFar ? lowerCased.filter((valid) => valid.startsWith(given.slice(0, STEM))) : [];
  const nearest = names[lowerCased.indexOf(ofStem.length > 0 ? closest(given, ofStem) : byEdits)];
  const listed = names.length > 1 && names.length <= MAX_LISTED ? ` Valid here: ${names.join(', ')}.` : '';
  return `Did you mean ${quote(nearest as string)}?${listed}`;
}
