import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Alert, Note, PageTitle } from '../components/basics.js';
import { setKey } from '../state/access.js';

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
