import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { Note } from '../components/basics.js';
import { changesIn } from './sources.js';

function Scroller({ label, children }: { label: string; children: VNode | VNode[] }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard scrolls only what has the focus.
    <section class="code" aria-label={label} tabIndex={0}>
      {children}
    </section>
  );
}

/** Two texts side by side, so that a source of any length is two elements. */
export function Code({ text }: { text: string }): VNode {
  const numbers = useMemo(() => Array.from(text.trimEnd().split('\n'), (_, index) => index + 1).join('\n'), [text]);
  return (
    <Scroller label="WGSL">
      <pre class="line-numbers" aria-hidden="true">
        {numbers}
      </pre>
      <pre>
        <code>{text}</code>
      </pre>
    </Scroller>
  );
}

export function Changes({ submitted, text }: { submitted: string; text: string }): VNode {
  const hunks = useMemo(() => changesIn(submitted, text), [submitted, text]);
  if (!hunks)
    return <Note>The two differ in too many places to list. Download it, and compare it with a diff tool.</Note>;
  if (hunks.length === 0) return <Note>It is the source as submitted.</Note>;
  return (
    <Scroller label="Changes to the source">
      <pre class="changes">
        {hunks.flatMap(({ oldStart, newStart, lines }) => [
          <span key={oldStart} class="muted">
            Line {oldStart} of the source, line {newStart} here
          </span>,
          ...lines.map((line, index) => {
            const Line = line[0] === '+' ? 'ins' : line[0] === '-' ? 'del' : 'span';
            return <Line key={`${oldStart} ${index}`}>{line}</Line>;
          }),
        ])}
      </pre>
    </Scroller>
  );
}
