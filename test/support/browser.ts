import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from './chromium.mjs';
import { eventually } from './command.js';

const MAX_TABS = 200;

interface VisitOptions extends BrowserContextOptions {
  /** Chromium logs each failed request as an error. These are the ones that the test provokes. */
  provoked?: RegExp;
}

/** One Chromium for a file. A test fails where its page logs an error, opens a dialog, or asks for another origin. */
export function sharedBrowser({
  webgpu = false,
} = {}): (service: { url: string }, fragment: string, options?: VisitOptions) => Promise<Page> {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium({ webgpu });
  });
  afterAll(() => browser?.close());

  return async ({ url }, fragment, { provoked, ...options } = {}) => {
    const page = await browser.newPage(options);
    const faults: string[] = [];
    const isOwn = (address: string): boolean => address.startsWith(`${url}/`) || address.startsWith('blob:');
    page.on('pageerror', (error) => faults.push(String(error.stack)));
    page.on('dialog', (dialog) => faults.push(`dialog: ${dialog.message()}`));
    page.on('request', (request) => isOwn(request.url()) || faults.push(`request: ${request.url()}`));
    page.on('console', (message) => {
      if (['error', 'warning'].includes(message.type()) && !provoked?.test(message.text())) faults.push(message.text());
    });
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(`${url}/#${fragment}`);
    return page;
  };
}

export function panel(page: Page, name: string): Locator {
  return page.getByRole('region', { name, exact: true });
}

export const button = (page: Page | Locator, name: string): Locator => page.getByRole('button', { name, exact: true });

export const link = (page: Page, name: string): Locator => page.getByRole('link', { name, exact: true }).first();

export const jobStatus = (page: Page): Locator => page.locator('main').getByRole('status');

export async function rowCount(page: Page): Promise<number> {
  return Number(await panel(page, 'Trials').getByRole('table').getAttribute('aria-rowcount')) - 1;
}

export function shows(locator: Locator, text: string): Promise<void> {
  return eventually(async () => expect(await locator.textContent()).toContain(text));
}

/** The texts under one heading of a table, from the top. */
export async function column(table: Locator, heading: string): Promise<string[]> {
  const index = (await table.locator('thead th').allTextContents()).indexOf(heading);
  expect(index, heading).toBeGreaterThanOrEqual(0);
  return table.locator(`tbody tr > :nth-child(${index + 1})`).allTextContents();
}

/** Presses Tab until the control has the focus, and checks that this can be seen. */
export async function tabTo(control: Locator): Promise<void> {
  for (let tabs = 0; !(await control.evaluate((element) => element === document.activeElement)); tabs++) {
    expect(tabs).toBeLessThan(MAX_TABS);
    await control.page().keyboard.press('Tab');
  }
  expect(await control.evaluate((element) => getComputedStyle(element).outlineStyle)).toBe('solid');
}
