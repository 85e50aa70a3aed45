import { readFile } from 'node:fs/promises';
import type { BrowserContext, Page } from 'playwright-core';
import { hasDisplay } from '../../util/display.js';
import { packagePath } from '../../util/package.js';
import { pause, unlessAborted } from '../../util/promises.js';
import { DataFolder } from '../data-folder.js';
import { DEFAULT_MAX_DATA_BYTES, type Observations } from '../observations.js';
import { adapterArguments } from './adapter-arguments.js';
import { BrowserProcess } from './browser-process.js';
import { Collector } from './collector.js';
import { Injector } from './inject.js';
import type { RealmSettings } from './messages.js';
import { pageUrl } from './page-url.js';
import { checkWebGpu, load } from './visit.js';

export interface PageCaptureOptions extends RealmSettings {
  /** Or the path of an HTML file. */
  url: string;
  /** Where a `DataFolder` finds the snapshots' data afterwards. */
  dataFolder: string;
  /** From when the page starts to load. Without it, the capture lasts until `signal` aborts or the last tab closes. */
  seconds?: number;
  /** Each runs in every frame and worker, just after the recorder, as the body of a function. */
  scripts?: string[];
  /** By default, only where there is no display. */
  headless?: boolean;
  browserArguments?: string[];
  signal?: AbortSignal;
}

const RECORDER_BUNDLE = 'dist/capture/page/realm/bundle.js';
const FINISH_SECONDS = 15;
const SHOWN_ERROR_LENGTH = 300;
const LONGEST_TIMER_MS = 2 ** 31 - 1;
const UNFINISHED = `The page was still busy ${FINISH_SECONDS} s after the capture ended, so its last dispatches may be missing.`;

/** Opens a page in the user's Chrome or Chromium, and records the kernels of its frames and workers. */
export async function capturePage(options: PageCaptureOptions): Promise<{ observations: Observations }> {
  const { maxDataBytes = DEFAULT_MAX_DATA_BYTES, snapshots } = options;
  const { scripts = [], headless = !hasDisplay(), browserArguments = [] } = options;
  const url = pageUrl(options.url);
  const collector = new Collector(new DataFolder(options.dataFolder), maxDataBytes);
  const recorder = await recorderScript({ maxDataBytes, snapshots });
  // Without this, a file can load no modules, workers or shaders from beside it.
  const forFiles = url.protocol === 'file:' ? ['--allow-file-access-from-files'] : [];
  const browserProcess = new BrowserProcess(headless, [
    ...(await adapterArguments(headless)),
    ...forFiles,
    ...browserArguments,
  ]);
  const injector = new Injector(browserProcess.pipe, [recorder, ...scripts], (json) => collector.receive(json));
  const browser = await browserProcess.connect();

  let firstError: string | undefined;
  browser.once('weberror', (error) => {
    firstError = error.error().message;
  });
  // With a listener, Playwright leaves dialogs for the user to answer.
  if (!headless) browser.on('dialog', () => {});
  try {
    const tab = browser.pages()[0] ?? (await browser.waitForEvent('page'));
    await visit(browser, tab, url, options, collector);
    await unlessAborted(injector.finish(), AbortSignal.timeout(FINISH_SECONDS * 1000)).catch(() =>
      collector.addGap(UNFINISHED),
    );
  } finally {
    await browserProcess.close();
  }

  const observations = collector.finish();
  if (observations.kernels.length === 0) observations.gaps.push(explainNoKernels(url, firstError));
  return { observations };
}

async function recorderScript(settings: RealmSettings): Promise<string> {
  const bundle = await readFile(packagePath(RECORDER_BUNDLE), 'utf8');
  return `${bundle}\nwgtune.recordRealm(${JSON.stringify(settings)});`;
}

/** Lasts until the capture is to end. */
async function visit(
  browser: BrowserContext,
  tab: Page,
  url: URL,
  { seconds = Infinity, signal }: PageCaptureOptions,
  collector: Collector,
): Promise<void> {
  const over = new AbortController();
  const ended = signal ? AbortSignal.any([over.signal, signal]) : over.signal;
  const endWithLastTab = (each: Page): void => {
    each.on('close', () => browser.pages().length === 0 && over.abort());
    each.on('crash', () => {
      collector.addGap('A tab crashed, so its last dispatches may be missing.');
      each.close().catch(() => over.abort());
    });
  };
  endWithLastTab(tab);
  browser.on('page', endWithLastTab).on('close', () => over.abort());

  try {
    await unlessAborted(load(tab, url), ended);
    pause(Math.min(seconds * 1000, LONGEST_TIMER_MS), ended).then(() => over.abort());
    await unlessAborted(checkWebGpu(tab), ended);
    await pause(LONGEST_TIMER_MS, ended);
  } catch (error) {
    if (!ended.aborted) throw error;
  } finally {
    over.abort();
  }
}

function explainNoKernels(url: URL, firstError: string | undefined): string {
  const cause = firstError && `Its first error was ${JSON.stringify(firstError.slice(0, SHOWN_ERROR_LENGTH))}.`;
  return `${url} ran no compute kernel while it was open. ${cause || 'It threw no error.'}`;
}
