import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

const OUTCOME_MS = 2500;
const DOWNLOAD_MS = 60_000;

/** A page that came over plain HTTP has no `navigator.clipboard`. */
function copyByCommand(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  document.addEventListener('copy', fill);
  const isDone = document.execCommand('copy');
  document.removeEventListener('copy', fill);
  return isDone;
}

async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyByCommand(text);
  }
}

export function CopyButton({ label, text }: { label: string; text: string }): VNode {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = setTimeout(() => setOutcome(undefined), OUTCOME_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  const onClick = async (): Promise<void> => setOutcome((await copy(text)) ? 'Copied' : 'The browser refused');
  return (
    <button type="button" aria-live="polite" onClick={onClick}>
      {outcome ?? label}
    </button>
  );
}

/** A link to the service could not carry the key, so the file is made here. */
export function DownloadButton({ label, name, text }: { label: string; name: string; text: () => string }): VNode {
  const onClick = (): void => {
    const href = URL.createObjectURL(new Blob([text()], { type: 'application/octet-stream' }));
    const download = name.replace(/[^\p{L}\p{N}._-]+/gu, '-');
    Object.assign(document.createElement('a'), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
  };
  return (
    <button type="button" onClick={onClick}>
      {label}
    </button>
  );
}
