import type { Page } from 'playwright-core';
import { messageOf } from '../../util/errors.js';

const LOAD_SECONDS = 60;
const WHAT_IS_MISSING = `(async () => {
  if (!isSecureContext) return 'secureContext';
  if (!(await navigator.gpu?.requestAdapter())) return 'adapter';
})()`;

/** Resolves once the page's first bytes have come. */
export async function load(tab: Page, url: URL): Promise<void> {
  const response = await tab.goto(url.href, { waitUntil: 'commit', timeout: LOAD_SECONDS * 1000 }).catch((error) => {
    if (tab.isClosed()) return undefined;
    const reason = /net::\w+/.exec(messageOf(error))?.[0] ?? messageOf(error).replace(/^[\w.]+: |\.?\n.*/gs, '');
    const advice = url.protocol === 'file:' ? 'Check the path.' : 'Check the address, and that its server is running.';
    throw new Error(`${url} did not load: ${reason}. ${advice}`, { cause: error });
  });
  if (response && response.status() >= 400) {
    throw new Error(`${url} did not load: its server answered with status ${response.status()}.`);
  }
}

/** Throws where the page cannot have WebGPU. One that navigates meanwhile is given the benefit of the doubt. */
export async function checkWebGpu(tab: Page): Promise<void> {
  const missing = await tab.evaluate(WHAT_IS_MISSING).catch(() => undefined);
  if (missing === 'secureContext') {
    throw new Error(
      `${tab.url()} is not a secure context, so the browser gives it no WebGPU. Serve it over HTTPS, or from localhost.`,
    );
  }
  if (missing === 'adapter') {
    throw new Error(
      `The browser has no WebGPU adapter for ${tab.url()}. Its page chrome://gpu says why. ` +
        "Update the browser and your GPU's driver, or name another browser in WGTUNE_CHROMIUM.",
    );
  }
}
