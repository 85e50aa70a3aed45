// Browsers trust loopback without HTTPS, so here the service has a name that only this Chromium can resolve.
import { expect, onTestFinished, test } from 'vitest';
import { shows } from '../support/browser.js';
import { writeCertificate } from '../support/certificate.js';
import { launchChromium } from '../support/chromium.mjs';
import { squares, variants } from '../support/jobs.js';
import { Project } from '../support/project.js';

const KEY = 'a-key-for-the-phone-test';

async function openInvitation(scheme: 'http' | 'https') {
  const folder = await Project.with({});
  const [cert, key] = [folder.path('cert.pem'), folder.path('key.pem')];
  const keyHash = writeCertificate(cert, key);
  const project = await Project.with(
    { 'job.json': JSON.stringify(squares({ engines: [variants(2)], verify: {} })) },
    {
      WGTUNE_WORKERS: '0',
      WGTUNE_API_KEYS: KEY,
      WGTUNE_API_KEY: KEY,
      WGTUNE_PUBLIC_URL: `${scheme}://wgtune.test`,
      ...(scheme === 'https' && { WGTUNE_TLS_CERT: cert, WGTUNE_TLS_KEY: key, NODE_EXTRA_CA_CERTS: cert }),
    },
  );
  const [, url] = await project.start('serve').says(/listening on ([^\s,]+),/);
  const [link] = (await project.run('invite', 'phone')).stdout.split('\n');
  const browser = await launchChromium({
    webgpu: true,
    args: [
      `--host-resolver-rules=MAP wgtune.test ${new URL(url).host}`,
      `--ignore-certificate-errors-spki-list=${keyHash}`,
      '--no-proxy-server',
    ],
  });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 700 }, isMobile: true, hasTouch: true });
  await page.goto(link);
  return { project, url, page, card: page.locator('#card') };
}

test('a phone joins over HTTPS with no API key, and runs a job', async () => {
  const { project, url, page, card } = await openInvitation('https');
  await shows(card, 'Nothing runs until you press Start');
  await page.tap('#start');
  await shows(card, 'Waiting');
  const { code, stdout, stderr } = await project.run('tune', './job.json', '--url', url, '--device', 'phone', '--json');
  expect(code, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    device: { name: expect.stringMatching(/^phone \(Chrome/) },
    progress: { done: 2, failed: 0 },
    best: { audit: { warnings: [] } },
  });
});

test('over plain HTTP, the page says that it needs HTTPS', async () => {
  const { page, card } = await openInvitation('http');
  await shows(card, 'needs HTTPS');
  expect(await page.isVisible('#start')).toBe(false);
});
