import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { api, type Fault, faultsOf } from '../api.js';
import { Alert, PageTitle, Panel, Select } from '../components/basics.js';
import { EXAMPLES } from '../examples.js';
import { Cell, useCell } from '../state/cell.js';
import { jobLink } from '../state/route.js';

const LIST_OF_NUMBERS = /\[\n[\d\s.,-]+\]/g;

function draftOf(example: string): { example: string; text: string } {
  const text = JSON.stringify(EXAMPLES[example], null, 2);
  return { example, text: text.replace(LIST_OF_NUMBERS, (list) => `[${JSON.parse(list).join(', ')}]`) };
}

/** Outlives the page, so that a look at a job, or a prompt for the key, loses no edit. */
const draft = new Cell(draftOf(Object.keys(EXAMPLES)[0] as string));

export function NewJobPage(): VNode {
  const { example, text } = useCell(draft);
  const [refusal, setRefusal] = useState<{ message: string; faults: Fault[] }>();
  const [isSending, setSending] = useState(false);
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (isSending) return;
    setSending(true);
    setRefusal(undefined);
    try {
      location.hash = jobLink((await api.submit(draft.value.text)).id);
    } catch (error) {
      setRefusal({ message: (error as Error).message, faults: faultsOf(error) });
    }
    setSending(false);
  };
  const tools = (
    <>
      <Select
        label="Example"
        value={example}
        options={Object.keys(EXAMPLES)}
        onChange={(name) => draft.set(draftOf(name))}
      />
      <button type="submit" class="primary" aria-disabled={isSending}>
        Submit job
      </button>
    </>
  );
  return (
    <form class="stack" onSubmit={submit}>
      <PageTitle title="New job" />
      {refusal && (
        <Alert>
          <b>The job was not accepted.</b> {refusal.faults.length === 0 && refusal.message}
          <ul>
            {refusal.faults.map(({ pointer, message }) => (
              <li key={pointer + message}>
                <code>{pointer}</code> {message}
              </li>
            ))}
          </ul>
        </Alert>
      )}
      <Panel title="Edit an example, or paste a job" tools={tools}>
        <textarea
          aria-label="Job as JSON"
          spellcheck={false}
          wrap="off"
          value={text}
          onInput={(event) => draft.set({ example, text: event.currentTarget.value })}
        />
      </Panel>
    </form>
  );
}
