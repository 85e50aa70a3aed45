import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useId } from 'preact/hooks';
import type { Mark } from '../analysis/marks.js';
import { shortNames } from '../analysis/names.js';
import type { Config, Job } from '../api.js';
import { formatCount } from '../format.js';

/** A value may be a whole piece of WGSL. */
const LONGEST_VALUE = 120;
const LONGEST_OPTION = 28;

interface Parent {
  children?: ComponentChildren;
}

export function PageTitle({ title, children }: { title: string } & Parent): VNode {
  useEffect(() => {
    document.title = `${title} · wgtune`;
  }, [title]);
  return (
    <div class="page-title">
      <h1>{title}</h1>
      {children}
    </div>
  );
}

export function Panel({ title, tools, children }: { title: string; tools?: ComponentChildren } & Parent): VNode {
  const id = useId();
  return (
    <section class="panel" aria-labelledby={id}>
      <header>
        <h2 id={id}>{title}</h2>
        {tools && <div class="tools">{tools}</div>}
      </header>
      {children}
    </section>
  );
}

export function Note({ children }: Parent): VNode {
  return <p class="note">{children}</p>;
}

export function Alert({ children }: Parent): VNode {
  return (
    <div class="notice bad" role="alert">
      {children}
    </div>
  );
}

export function Status({ status }: { status: string }): VNode {
  return (
    <span class="status" data-status={status}>
      {status}
    </span>
  );
}

export function Marks({ marks }: { marks: Mark[] }): VNode {
  return (
    <>
      {marks.map((mark) => (
        <span key={mark} class="label mark" data-mark={mark}>
          {mark}
        </span>
      ))}
    </>
  );
}

function LongText({ text }: { text: string }): VNode {
  if (text.length <= LONGEST_VALUE) return <>{text}</>;
  return (
    <details class="long">
      <summary>
        {text.slice(0, LONGEST_VALUE / 4)}…{text.slice(-LONGEST_VALUE / 4)}
      </summary>
      {text}
    </details>
  );
}

export function Values({ config }: { config: Config }): VNode {
  return (
    <span class="values">
      {Object.entries(config).map(([name, value]) => (
        <span key={name}>
          <span class="muted">{name}=</span>
          <LongText text={String(value)} />{' '}
        </span>
      ))}
    </span>
  );
}

export function JobProgress({ job: { progress } }: { job: Job }): VNode {
  return (
    <span class="progress">
      <progress aria-label="Trials done" value={progress.done} max={Math.max(1, progress.planned)} />
      {formatCount(progress.done)} of {formatCount(progress.planned)}
    </span>
  );
}

interface SelectProps {
  label: string;
  value: string;
  /** A value, or a value and its text. */
  options: readonly (string | [string, string])[];
  onChange: (value: string) => void;
  /** A text of more characters is cut, away from where it differs from the others. */
  longest?: number;
}

export function Select({ label, value, options, onChange, longest = LONGEST_OPTION }: SelectProps): VNode {
  const id = useId();
  const entries = options.map((option): [string, string] => (typeof option === 'string' ? [option, option] : option));
  const texts = shortNames(
    entries.map(([, text]) => text),
    longest,
  );
  return (
    <span class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {entries.map(([key, text]) => (
          <option key={key} value={key}>
            {texts.get(text)}
          </option>
        ))}
      </select>
    </span>
  );
}

/** A heading that begins with `#` is over numbers, and is set to the right. */
export function Table({ headings, children }: { headings: string[] } & Parent): VNode {
  return (
    <div class="scrolls">
      <table>
        <thead>
          <tr>
            {headings.map((heading) => (
              <th key={heading} scope="col" class={heading.startsWith('#') ? 'number' : undefined}>
                {heading.replace(/^#/, '')}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>{children}</tbody>
      </table>
    </div>
  );
}
