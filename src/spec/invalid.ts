import { LIMITS } from './limits.js';

export interface FieldError {
  pointer: string;
  message: string;
}

export class InvalidJob extends Error {
  readonly errors: FieldError[];

  constructor(errors: FieldError[]) {
    const reported = errors.slice(0, LIMITS.reportedErrors);
    super(reported.map(({ pointer, message }) => (pointer ? `${pointer}: ${message}` : message)).join('\n'));
    this.errors = reported;
  }
}

export function invalid(pointer: string, message: string): InvalidJob {
  return new InvalidJob([{ pointer, message }]);
}

/** Extends a JSON Pointer. */
export function below(pointer: string, ...keys: (string | number)[]): string {
  return pointer + keys.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
}

/** The keys that a JSON Pointer is made of. */
export function keysOf(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

export function missingBlob(pointer: string, id: string): InvalidJob {
  return invalid(pointer, `There is no blob ${id}. Upload it with POST /v1/blobs first.`);
}

/** Maps every item even where some are invalid, so that one reply names all the faults. */
export function mapAll<T, R>(items: readonly T[], convert: (item: T, index: number) => R): R[] {
  const errors = new Map<string, FieldError>();
  const results: R[] = [];
  for (const [index, item] of items.entries()) {
    try {
      results.push(convert(item, index));
    } catch (error) {
      if (!(error instanceof InvalidJob)) throw error;
      for (const fault of error.errors) errors.set(fault.pointer + fault.message, fault);
      if (errors.size >= LIMITS.reportedErrors) break;
    }
  }
  if (errors.size > 0) throw new InvalidJob([...errors.values()]);
  return results;
}

export function checkAll(...checks: (() => unknown)[]): void {
  mapAll(checks, (check) => check());
}
