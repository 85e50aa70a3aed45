import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { yaml } from '@codemirror/lang-yaml';
import { bracketMatching, defaultHighlightStyle, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { Compartment } from '@codemirror/state';
import { EditorView, keymap, lineNumbers } from '@codemirror/view';
import { formatOf, type Span, type TextFault } from './job-text.js';

const LANGUAGES = { JSON: json(), YAML: yaml() };

/** The library's colours are for a light page, and are lightened on a dark one. */
const HIGHLIGHTS = HighlightStyle.define(
  defaultHighlightStyle.specs.map((spec) =>
    spec.color ? { ...spec, color: `color-mix(in oklab, ${spec.color} var(--syntax-strength), white)` } : spec,
  ),
);

// The library draws its marks with data: images, which the Content-Security-Policy refuses.
const THEME = EditorView.theme({
  '&': { height: '100%' },
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { font: '12px / 1.5 var(--mono)' },
  '.cm-content': { caretColor: 'var(--text)' },
  '.cm-gutters': { border: '0', background: 'var(--raised)', color: 'var(--muted)' },
  '.cm-tooltip': { border: '1px solid var(--edge)', background: 'var(--panel)' },
  '.cm-lintRange-error': {
    backgroundImage: 'none',
    backgroundColor: 'var(--bad-wash)',
    textDecoration: 'underline wavy var(--bad)',
  },
  '.cm-lint-marker-error': { content: 'normal', borderRadius: '50%', background: 'var(--bad)', scale: '0.7' },
});

export class Editor {
  private readonly view: EditorView;
  private readonly language = new Compartment();

  constructor(host: HTMLElement, text: string, onChange: (text: string) => void) {
    let format = formatOf(text);
    const followChanges = EditorView.updateListener.of(({ docChanged, state, view }) => {
      if (!docChanged) return;
      const changed = state.doc.toString();
      onChange(changed);
      if (formatOf(changed) === format) return;
      format = formatOf(changed);
      view.dispatch({ effects: this.language.reconfigure(LANGUAGES[format]) });
    });
    const extensions = [
      lineNumbers(),
      lintGutter(),
      history(),
      bracketMatching(),
      syntaxHighlighting(HIGHLIGHTS),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      this.language.of(LANGUAGES[format]),
      EditorView.contentAttributes.of({ 'aria-label': 'Job as JSON or YAML' }),
      // The page opens a dropped file. The editor would paste it.
      EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
      EditorView.cspNonce.of(document.querySelector<HTMLElement>('meta[name=style-nonce]')?.nonce ?? ''),
      followChanges,
      THEME,
    ];
    this.view = new EditorView({ doc: text, extensions, parent: host });
  }

  show(text: string, faults: TextFault[]): void {
    const { view } = this;
    if (text !== view.state.doc.toString())
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
    const within = (offset: number): number => Math.min(offset, view.state.doc.length);
    const diagnostics = faults.map(({ from, to, message }) => ({
      from: within(from),
      to: within(to),
      message,
      severity: 'error' as const,
    }));
    view.dispatch(setDiagnostics(view.state, diagnostics));
  }

  reveal({ from }: Span): void {
    const anchor = Math.min(from, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
    this.view.focus();
  }

  destroy(): void {
    this.view.destroy();
  }
}
