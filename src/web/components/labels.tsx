import type { VNode } from 'preact';
import type { Job } from '../api.js';
import { linkTo } from '../state/route.js';

/** Each label is a link to the jobs that have it. */
export function Labels({ job: { labels } }: { job: Job }): VNode {
  const texts = Array.isArray(labels) ? labels : Object.entries(labels).map(([key, value]) => `${key}=${value}`);
  return (
    <>
      {texts.map((label) => (
        <a key={label} class="label" href={linkTo('/', { label })}>
          {label}
        </a>
      ))}
    </>
  );
}
