import { Fragment, type VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { Note, PageTitle } from './components/basics.js';
import icon from './icon.svg';
import { AcrossPage } from './pages/across.js';
import { ComparePage } from './pages/compare.js';
import { JobPage } from './pages/job.js';
import { KeyCheck, KeyPage } from './pages/key.js';
import { NewJobPage } from './pages/new-job.js';
import { OverviewPage } from './pages/overview.js';
import { access, setKey } from './state/access.js';
import { useCell } from './state/cell.js';
import { stalledReads } from './state/retry.js';
import { type Route, route } from './state/route.js';
import { switchTheme, theme } from './state/theme.js';

const LINKS = { '/': 'Jobs', '/compare': 'Compare', '/across': 'Across devices', '/new': 'New job' };

function pageAt({ path, query }: Route): VNode {
  const id = /^\/jobs\/([\w-]+)$/.exec(path)?.[1];
  if (id) return <JobPage id={id} query={query} />;
  if (path === '/') return <OverviewPage query={query} />;
  if (path === '/compare') return <ComparePage query={query} />;
  if (path === '/across') return <AcrossPage query={query} />;
  if (path === '/new') return <NewJobPage />;
  return (
    <>
      <PageTitle title="No such page" />
      <Note>
        <a href="#/">See the jobs</a>.
      </Note>
    </>
  );
}

export function App(): VNode {
  const current = useCell(route);
  const { key, isRefused } = useCell(access);
  const isStalled = useCell(stalledReads) > 0;
  const otherTheme = useCell(theme) === 'dark' ? 'Light' : 'Dark';
  const main = useRef<HTMLElement>(null);
  const firstRoute = useRef(current);
  useEffect(() => {
    if (current === firstRoute.current) return;
    // As after a real navigation, the keyboard goes on from the top of the new page.
    main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [current.path]);
  return (
    <>
      <header class="top">
        <span class="brand">
          <img src={icon} alt="" width="18" height="18" />
          wgtune
        </span>
        <nav aria-label="Pages">
          {Object.entries(LINKS).map(([path, text]) => (
            <a key={path} href={`#${path}`} aria-current={path === current.path ? 'page' : undefined}>
              {text}
            </a>
          ))}
          <a href="docs">API</a>
        </nav>
        <div class="tools">
          {key && !isRefused && (
            <button type="button" onClick={() => setKey(undefined)}>
              Forget key
            </button>
          )}
          <button type="button" aria-label={`${otherTheme} theme`} onClick={switchTheme}>
            {otherTheme}
          </button>
        </div>
      </header>
      <div role="status" class="outage">
        {isStalled && (
          <p class="notice">The service is not answering, so this page may be out of date. Trying again…</p>
        )}
      </div>
      <main ref={main} class="stack" tabIndex={-1}>
        {isRefused ? (
          <KeyPage wasRefused={key !== undefined} />
        ) : (
          <KeyCheck key={key} hasKey={key !== undefined}>
            <Fragment key={current.path}>{pageAt(current)}</Fragment>
          </KeyCheck>
        )}
      </main>
    </>
  );
}
