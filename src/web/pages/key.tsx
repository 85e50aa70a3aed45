import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { api } from '../api.js';
import { Alert, Note, PageTitle } from '../components/basics.js';
import { setKey } from '../state/access.js';
import { useRead } from '../state/use-read.js';

/** Holds a page back until the service has taken the key, since a page that reads nothing would seem to accept any. */
export function KeyCheck({ hasKey, children }: { hasKey: boolean; children: ComponentChildren }): VNode {
  const { value: isTaken, error } = useRead('key', async () => Boolean(await api.devices()));
  if (isTaken || !hasKey) return <>{children}</>;
  return error ? <Alert>{error.message}</Alert> : <Note>Checking the key…</Note>;
}

export function KeyPage({ wasRefused }: { wasRefused: boolean }): VNode {
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => input.current?.focus(), []);
  const submit = (event: Event): void => {
    event.preventDefault();
    setKey(input.current?.value.trim());
  };
  return (
    <form class="panel stack key" onSubmit={submit}>
      <PageTitle title="This service needs a key" />
      {wasRefused && <Alert>That key was refused.</Alert>}
      <div class="tools">
        <label class="field">
          API key
          <input
            ref={input}
            type="password"
            autocomplete="off"
            required
            pattern="\s*[!-~]+\s*"
            title="ASCII without spaces"
          />
        </label>
        <button type="submit" class="primary">
          Continue
        </button>
      </div>
      <Note>One of the service's WGTUNE_API_KEYS. It is kept until this tab closes.</Note>
    </form>
  );
}
