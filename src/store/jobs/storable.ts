import { below, invalid, mapAll } from '../../spec/invalid.js';
import type { Spec } from '../../spec/job/job-spec.js';

/** These get columns of their own, and a text column cannot hold all that a JSON string can. */
export function assertStorable({ name, device = '', engines = [], parts = [], labels }: Spec): void {
  const texts = [
    { pointer: '/name', text: name },
    { pointer: '/device', text: device },
    ...engines.map((engine, index) => ({ pointer: below('/engines', index, 'name'), text: engine.name })),
    ...parts.map((part, index) => ({
      pointer: below('/parts', index),
      text: [part, ...part.engines].map((named) => named.name).join(),
    })),
    ...Object.entries(labels).map(([key, value]) => ({ pointer: below('/labels', key), text: `${key}=${value}` })),
  ];
  mapAll(texts, ({ pointer, text }) => {
    if (!text.includes('\0') && !/\p{Surrogate}/u.test(text)) return;
    throw invalid(pointer, 'This holds a NUL or half of a surrogate pair, which cannot be stored. Remove that.');
  });
}
