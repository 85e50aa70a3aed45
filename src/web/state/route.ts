import { Cell } from './cell.js';

/** Pages live in the fragment, so the service has one route for them all, under any path that a proxy gives it. */
export interface Route {
  path: string;
  query: URLSearchParams;
}

function readRoute(): Route {
  const [path, ...query] = location.hash.slice(1).split('?');
  return { path: path || '/', query: new URLSearchParams(query.join('?')) };
}

export const route = new Cell(readRoute());
addEventListener('hashchange', () => route.set(readRoute()));

export function linkTo(path: string, query: Record<string, string | undefined> = {}): string {
  const given = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
  return given.length > 0 ? `#${path}?${new URLSearchParams(given)}` : `#${path}`;
}

export const jobLink = (id: string): string => linkTo(`/jobs/${id}`);

/** Keeps a choice in the address, so that a link or a reload shows the same. The Back button undoes a step. */
export function changeQuery(changes: Record<string, string | undefined>, { isStep = false } = {}): void {
  const { path, query } = route.value;
  history[isStep ? 'pushState' : 'replaceState'](null, '', linkTo(path, { ...Object.fromEntries(query), ...changes }));
  route.set(readRoute());
}
