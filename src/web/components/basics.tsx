import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useId } from 'preact/hooks';
import type { Config, Job } from '../api.js';
import { formatCount } from '../format.js';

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

export function Values({ config }: { config: Config }): VNode {
  return (
    <span class="values">
      {Object.entries(config).map(([name, value]) => (
        <span key={name}>
          <span class="muted">{name}=</span>
          {String(value)}{' '}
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
}

export function Select({ label, value, options, onChange }: SelectProps): VNode {
  const id = useId();
  return (
    <span class="field">
      <label for={id}>{label}</label>
      <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map((option) => {
          const [key, text] = typeof option === 'string' ? [option, option] : option;
          return (
            <option key={key} value={key}>
              {text}
            </option>
          );
        })}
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
