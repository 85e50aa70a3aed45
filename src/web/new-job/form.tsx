import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { own } from '../../util/collections.js';
import { Alert, Note, Panel, Select } from '../components/basics.js';
import { EXAMPLES } from '../examples.js';
import { useCell } from '../state/cell.js';
import { jobLink, route } from '../state/route.js';
import { useLater } from '../state/use-later.js';
import { areDraftsKept, changeDrafts, discardDraft, drafts, textOf, writeDraft } from './drafts.js';
import { Editor } from './editor.js';
import { formatOf, placeOf, readJobText, type TextFault } from './job-text.js';
import { openFiles } from './open-files.js';
import { type Refusal, submitDraft } from './submit.js';

const TYPING_PAUSE_MS = 400;

/** Anywhere on the page, since a browser leaves the page for a file that is dropped beside its target. */
function useDrops(onFiles: (files: File[]) => void): void {
  useEffect(() => {
    const take = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') onFiles([...event.dataTransfer.files]);
    };
    const stop = new AbortController();
    for (const type of ['dragover', 'drop'] as const) addEventListener(type, take, { signal: stop.signal });
    return () => stop.abort();
  }, []);
}

export function JobForm(): VNode {
  const state = useCell(drafts);
  const { chosen, texts, shaders } = state;
  const text = textOf(state);
  const isKept = useCell(areDraftsKept);
  const [refusal, setRefusal] = useState<Refusal>();
  const [isSending, setSending] = useState(false);
  const [host, chooser, editor] = [
    useRef<HTMLDivElement>(null),
    useRef<HTMLInputElement>(null),
    useRef<Editor | null>(null),
  ];
  const settled = useLater(text, TYPING_PAUSE_MS);
  const syntaxFault = useMemo(() => readJobText(settled).fault, [settled]);
  const isRefused = refusal?.text === text;
  const faults = isRefused ? refusal.faults : syntaxFault && settled === text ? [syntaxFault] : [];

  useLayoutEffect(() => {
    const made = new Editor(host.current as HTMLElement, textOf(drafts.value), (changed) => {
      if (changed !== textOf(drafts.value)) writeDraft(changed);
    });
    editor.current = made;
    return () => made.destroy();
  }, [chosen]);
  useLayoutEffect(() => editor.current?.show(textOf(drafts.value), faults), [chosen, text, JSON.stringify(faults)]);

  const open = (files: File[]): void => {
    setRefusal(undefined);
    openFiles(files).catch(({ message }: Error) => setRefusal({ heading: message, faults: [] }));
  };
  useDrops(open);
  const submit = async (): Promise<void> => {
    if (isSending) return;
    setSending(true);
    setRefusal(undefined);
    const outcome = await submitDraft(textOf(drafts.value), drafts.value.shaders);
    setSending(false);
    if (typeof outcome === 'string') return void (route.value.path === '/new' && location.assign(jobLink(outcome)));
    setRefusal(outcome);
    if (outcome.faults[0]) editor.current?.reveal(outcome.faults[0]);
  };
  const choose = (name: string): void => {
    setRefusal(undefined);
    changeDrafts({ chosen: name });
  };
  const describe = (fault: TextFault, within: string): VNode => (
    <>
      <button type="button" class="place" onClick={() => editor.current?.reveal(fault)}>
        {placeOf(within, fault.from)}
      </button>{' '}
      <span class="message">{fault.message}</span>
    </>
  );
  const names = [...new Set([...Object.keys(EXAMPLES), ...Object.keys(texts), chosen])];
  const isEdited = (name: string): boolean => own(texts, name) !== undefined;
  const tools = (
    <>
      <Select
        label="Example"
        value={chosen}
        options={names.map((name) => [name, own(EXAMPLES, name) && isEdited(name) ? `${name} (edited)` : name])}
        onChange={choose}
        longest={48}
      />
      {isEdited(chosen) && (
        <button type="button" onClick={discardDraft}>
          Discard draft
        </button>
      )}
      <button type="button" onClick={() => chooser.current?.click()}>
        Open files
      </button>
      <input
        ref={chooser}
        type="file"
        accept=".wgsl,.wesl,.json,.yaml,.yml"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          open([...(currentTarget.files ?? [])]);
          currentTarget.value = '';
        }}
      />
      <button type="button" class="primary" aria-disabled={isSending} onClick={submit}>
        Submit job
      </button>
    </>
  );
  return (
    <>
      {refusal && (
        <Alert>
          <b class="message">{refusal.heading}</b> {refusal.detail}
          {refusal.faults.length > 0 && !isRefused && 'It has been edited since.'}
          <ul>
            {refusal.faults.map((fault) => (
              <li key={fault.from + fault.message}>{describe(fault, refusal.text ?? '')}</li>
            ))}
          </ul>
        </Alert>
      )}
      {!isKept && (
        <p class="notice">This browser has no room for the draft, so a reload would lose your latest changes.</p>
      )}
      <Panel title="Edit an example, paste a job, or drop a .wgsl file" tools={tools}>
        <ShaderList names={Object.keys(shaders)} />
        <div key={chosen} ref={host} class="editor" />
        <Note>
          Read as {formatOf(text)}. {!isRefused && faults[0] && describe(faults[0], text)}
        </Note>
      </Panel>
    </>
  );
}

function ShaderList({ names }: { names: string[] }): VNode | null {
  if (names.length === 0) return null;
  const remove = (name: string): void => {
    const { [name]: _removed, ...shaders } = drafts.value.shaders;
    changeDrafts({ shaders });
  };
  return (
    <p class="tools bar">
      Shaders that a source can name or include:
      {names.map((name) => (
        <button
          key={name}
          type="button"
          class="chooser breaks"
          aria-label={`Remove ${name}`}
          onClick={() => remove(name)}
        >
          {name} ×
        </button>
      ))}
    </p>
  );
}
